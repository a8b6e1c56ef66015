package edgefile

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/mexbase/mexbase/games"
)

// MaxName is the most bytes in the name of a vertex, a position or a move.
const MaxName = 1000

// Clean returns the one spelling of a name: nothing invisible at its ends, and
// its accents composed.
func Clean(name string) string { return norm.NFC.String(trim(name)) }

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
func Excerpt(text string) string {
	if short := fmt.Sprintf("%.60s", text); short != text {
		return strconv.Quote(short) + "..."
	}
	return strconv.Quote(text)
}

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

// count reads a whole number without a sign.
func count(text string) (int, bool) {
	n, err := strconv.ParseUint(text, 10, 31)
	return int(n), err == nil
}

// isNumber reports whether text is a number, with a decimal point or comma.
func isNumber(text string) bool {
	text = strings.TrimLeft(text, "+-−")
	if text == "" || text[0] > '9' {
		return false
	}
	_, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return err == nil
}

// withoutZeroFraction turns 3.0 or 3,00, as programs export whole numbers, into
// 3. It leaves 3.000, which may be three thousand.
func withoutZeroFraction(text string) string {
	point := strings.IndexAny(text, ".,")
	if point < 1 {
		return text
	}
	if zeros := text[point+1:]; zeros == "" || len(zeros) == 3 || strings.Trim(zeros, "0") != "" {
		return text
	}
	return text[:point]
}

// parsePoints reads a move's points. An empty cell is none.
func parsePoints(text string) (int32, error) {
	if text == "" {
		return 0, nil
	}
	n, err := strconv.ParseInt(withoutZeroFraction(strings.Replace(text, "−", "-", 1)), 10, 32)
	if err != nil || n < -games.MaxPoints || n > games.MaxPoints {
		return 0, fmt.Errorf("the points %s are not a plain whole number within ±%d; write them like 1500 or -2", Excerpt(text), games.MaxPoints)
	}
	return int32(n), nil
}
