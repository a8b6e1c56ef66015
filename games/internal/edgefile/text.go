package edgefile

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/graphformat"
)

// MaxName is the most bytes in the name of a vertex, a position or a move.
const MaxName = 1000

// Clean returns the one spelling of a name: nothing invisible at its ends, its
// accents composed, and plain spaces for those that do not break.
func Clean(name string) string {
	if name = trim(name); isASCII(name) {
		return name
	}
	return norm.NFC.String(strings.ReplaceAll(strings.ReplaceAll(name, "\u00a0", " "), "\u202f", " "))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func trim(s string) string {
	if s != "" && s[0]-'!' <= '~'-'!' && s[len(s)-1]-'!' <= '~'-'!' {
		return s
	}
	return strings.TrimFunc(s, func(r rune) bool {
		const zeroWidthSpace, leftToRight, rightToLeft, endOfDOSFile = '\u200b', '\u200e', '\u200f', '\x1a'
		return unicode.IsSpace(r) || r == zeroWidthSpace || r == leftToRight || r == rightToLeft || r == endOfDOSFile
	})
}

// Excerpt quotes the start of a user's text for a message.
func Excerpt(text string) string { return strconv.Quote(games.Excerpt(text, 60)) }

func stem(path string) string {
	base := strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	words := strings.FieldsFunc(base, func(r rune) bool {
		return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	return strings.TrimRight(fmt.Sprintf("%.40s", strings.Join(words, "-")), "-")
}

// pattern compiles on first use, which keeps it out of every command's start.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var count, atLine = graphformat.Count, graphformat.AtLine

// isNumber reports whether text is a number, with a decimal point or comma.
func isNumber(text string) bool {
	text = strings.TrimLeft(text, "+-−")
	if text == "" || text[0] > '9' {
		return false
	}
	_, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return err == nil
}

// respell writes a whole number plainly where a program or a keyboard wrote 3.0,
// 3E+00 or wide digits. It leaves 3.000, which may be three thousand, and
// anything that is no whole number.
func respell(text string) string {
	if isInteger(text) {
		return text
	}
	plain := text
	if !isASCII(text) {
		plain = strings.Replace(width.Narrow.String(text), "−", "-", 1)
	}
	whole, zeros, _ := strings.Cut(plain, ".")
	if x, err := strconv.ParseFloat(plain, 64); err == nil && strings.Contains(strings.ToLower(plain), "e+") && math.Abs(x) < 1e15 {
		whole, zeros, _ = strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	}
	if !isInteger(whole) || len(zeros) == 3 || strings.Trim(zeros, "0") != "" {
		return text
	}
	return whole
}

func isInteger(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}

// parsePoints reads a move's points. An empty cell is none.
func parsePoints(text string) (int32, error) {
	if text == "" {
		return 0, nil
	}
	n, err := strconv.ParseInt(respell(strings.Replace(text, ",", ".", 1)), 10, 32)
	if err != nil || n < -games.MaxPoints || n > games.MaxPoints {
		return 0, fmt.Errorf("the points %s are not a plain whole number within ±%d; write them like 1500 or -2", Excerpt(text), games.MaxPoints)
	}
	return int32(n), nil
}
