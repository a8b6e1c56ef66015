package heap

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/thousands"
)

// The limits of what is read.
const (
	maxHeap    = 1_000_000_000_000_000_000
	maxHeaps   = 100_000
	maxDigits  = 255
	maxMembers = 4096
)

// excerpt quotes a user's text for an error, cut short if it is long.
func excerpt(text string) string { return strconv.Quote(games.Excerpt(text, 40)) }

// parseSize reads a number of tokens.
func parseSize(text string) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange) || n > maxHeap:
		return 0, fmt.Errorf("%s is too large: the limit is 10^18", excerpt(text))
	case err == nil:
		return n, nil
	case len(text) > 1 && text[0] == '-' && strings.Trim(text[1:], "0123456789") == "":
		return 0, fmt.Errorf("%s is negative", excerpt(text))
	default:
		return 0, fmt.Errorf("%s is not a whole number", excerpt(text))
	}
}

// words splits a list at commas and spaces. A comma needs a word on each side.
func words(text string) ([]string, error) {
	var list []string
	for item := range strings.SplitSeq(text, ",") {
		before := len(list)
		list = slices.AppendSeq(list, strings.FieldsSeq(item))
		if len(list) == before {
			return nil, errors.New("a number is missing")
		}
	}
	return list, nil
}

// parseHeaps reads sizes or rows of pins, perhaps in brackets or as a sum as books
// print them, and drops the empty heaps.
func parseHeaps(text string) ([]uint64, error) {
	if text = strings.TrimSpace(text); len(text) > 2 && slices.Contains([]string{"()", "[]"}, text[:1]+text[len(text)-1:]) {
		text = text[1 : len(text)-1]
	}
	list, err := words(strings.ReplaceAll(text, "+", ","))
	if err != nil {
		return nil, err
	}
	var heaps []uint64
	for _, word := range list {
		if strings.Trim(word, "xX.") == "" {
			for row := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '.' }) {
				heaps = append(heaps, uint64(len(row)))
			}
		} else if n, err := parseSize(word); err != nil {
			return nil, fmt.Errorf("the heap %w", err)
		} else if n > 0 {
			heaps = append(heaps, n)
		}
		if len(heaps) > maxHeaps {
			return nil, fmt.Errorf("there are more than %d heaps", maxHeaps)
		}
	}
	return heaps, nil
}

// Notice warns that 1,000,000 is three heaps.
func (*game) Notice(text string) string { return thousands.Notice(text) }

// heapsOf returns the heaps of a position that is known to be well spelt.
func heapsOf(p games.Position) []uint64 {
	heaps := make([]uint64, 0, strings.Count(string(p), ",")+1)
	for word := range strings.SplitSeq(string(p), ",") {
		if n, _ := strconv.ParseUint(word, 10, 64); n > 0 {
			heaps = append(heaps, n)
		}
	}
	return heaps
}

// join writes the numbers but 0 with sep between them, or "0" if there are none.
func join(sep byte, numbers ...uint64) string {
	var text []byte
	for _, n := range numbers {
		if n > 0 {
			text = strconv.AppendUint(append(text, sep), n, 10)
		}
	}
	if text == nil {
		return "0"
	}
	return string(text[1:])
}

func positionOf(heaps ...uint64) games.Position { return games.Position(join(',', heaps...)) }

// name spells a move: 11:3+7, 11:9 or 2:0.
func (c cut) name() string {
	return strconv.FormatUint(c.heap, 10) + ":" + join('+', c.small, c.large)
}

// parseCut reads a move's name. The heaps left may come in either order.
func parseCut(name string) (cut, error) {
	from, left, ok := strings.Cut(name, ":")
	if !ok {
		return cut{}, errors.New("it has no colon")
	}
	first, second, ok := strings.Cut(left, "+")
	if !ok {
		second = "0"
	}
	var sizes [3]uint64
	for i, word := range [...]string{from, first, second} {
		var err error
		if sizes[i], err = parseSize(strings.TrimSpace(word)); err != nil {
			return cut{}, err
		}
	}
	return cut{sizes[0], min(sizes[1], sizes[2]), max(sizes[1], sizes[2])}, nil
}

// parseCode reads an octal code, and returns its one spelling and its rule.
func parseCode(text string) (string, rule, error) {
	fail := func(format string, args ...any) (string, rule, error) {
		return "", rule{}, fmt.Errorf("--code %s %s; a code looks like 0.77, .161 or 4.07", excerpt(text), fmt.Sprintf(format, args...))
	}
	code := strings.ReplaceAll(strings.TrimSpace(text), "·", ".") // as books print it
	head, tail, pointed := strings.Cut(code, ".")
	for _, r := range head + tail {
		if r < '0' || r > '7' {
			return fail("has %q, which is not an octal digit (0 to 7)", r)
		}
	}
	switch {
	case head+tail == "":
		return fail("has no digits")
	case !pointed && head != "4":
		return fail("has no point")
	case head == "":
		head = "0"
	case head != "0" && head != "4":
		return fail("has %s before the point, where only 0 or 4 can stand", excerpt(head))
	}
	tail = strings.TrimRight(tail, "0")
	if len(tail) > maxDigits {
		return fail("has more than %d digits after the point", maxDigits)
	}
	var r rule
	for count, d := range []byte(head + tail) {
		if d != '0' {
			r.listed = append(r.listed, take{uint64(count), digit(d - '0')})
		}
	}
	if tail == "" {
		tail = "0"
	}
	return head + "." + tail, r, nil
}

// parseSet reads a subtraction set, and returns its one spelling and its rule.
func parseSet(text string) (string, rule, error) {
	fail := func(cause error) (string, rule, error) {
		return "", rule{}, fmt.Errorf("--set %s: %w; a set looks like 1,3,4", excerpt(text), cause)
	}
	inner := strings.TrimFunc(text, func(r rune) bool { return r == '{' || r == '}' || unicode.IsSpace(r) })
	if inner == "" {
		return fail(errors.New("the set is empty"))
	}
	list, err := words(inner)
	if err != nil {
		return fail(err)
	}
	if len(list) > maxMembers {
		return fail(fmt.Errorf("there are more than %d members", maxMembers))
	}
	members := make([]uint64, len(list))
	for i, word := range list {
		if members[i], err = parseSize(word); err != nil {
			return fail(err)
		}
		if members[i] == 0 {
			return fail(errors.New("taking 0 tokens is no move"))
		}
	}
	slices.Sort(members)
	members = slices.Compact(members)
	var r rule
	for _, count := range members {
		r.listed = append(r.listed, take{count, shorten})
	}
	return join(',', members...), r, nil
}
