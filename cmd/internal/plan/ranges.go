package plan

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// A pattern is a flag's text, in which each range such as 3..7 stands for its numbers in turn.
type pattern struct {
	// texts stand before, between and after the ranges.
	texts  []string
	ranges []span
}

// A span includes both ends. Its numbers are padded to width, since the codes 0.07 and 0.7 differ.
type span struct {
	first, count int64
	width        int
}

var (
	numberRange = regexp.MustCompile(`^\s*(-?\d+)\s*\.\.\s*(-?\d+)\s*$`)
	textRange   = regexp.MustCompile(`(\d+)\.\.(\d+)`)
	// A parameter's value may be a position, where dots are empty cells.
	endingRange = regexp.MustCompile(`^.{1,200}[:=](\d+)\.\.(\d+)$`)
)

var errTooMany = fmt.Errorf("the plan asks for more than %d builds; narrow its ranges", MaxBuilds)

// parsePattern finds the ranges in a value of f, which may stand for most values
// at most. It never looks in a path or a position.
func parsePattern(f games.Flag, text string, most int) (pattern, error) {
	var found [][]int
	// Only a range that is the whole text has signs: within a text, a dash may be a separator.
	switch free := f.Type == games.TextFlag && f.Name != games.StartFlag().Name; {
	case f.Type == games.IntFlag, free && numberRange.MatchString(text):
		found = numberRange.FindAllStringSubmatchIndex(text, 1)
	case f.Type == games.ListFlag:
		found = endingRange.FindAllStringSubmatchIndex(text, 1)
	case free:
		found = textRange.FindAllStringSubmatchIndex(text, -1)
	}
	var p pattern
	at, room := 0, int64(most)
	for _, m := range found {
		digits := text[m[2]:m[3]]
		first, err1 := strconv.ParseInt(digits, 10, 64)
		last, err2 := strconv.ParseInt(text[m[4]:m[5]], 10, 64)
		switch {
		case err1 == nil && err2 == nil && last < first:
			return pattern{}, fmt.Errorf("the range %d..%d is empty; put the smaller number first", first, last)
		case err1 != nil || err2 != nil || uint64(last-first) >= uint64(room):
			return pattern{}, errTooMany
		}
		s := span{first: first, count: last - first + 1}
		if f.Type == games.TextFlag && digits[0] == '0' {
			s.width = len(digits)
		}
		p.texts, p.ranges = append(p.texts, text[at:m[2]]), append(p.ranges, s)
		at, room = m[5], room/s.count
	}
	p.texts = append(p.texts, text[at:])
	return p, nil
}

// len returns how many values p stands for.
func (p pattern) len() int {
	n := 1
	for _, s := range p.ranges {
		n *= int(s.count)
	}
	return n
}

// at returns the i-th value, and the number that each range has in it. The last range changes fastest.
func (p pattern) at(i int) (value string, numbers []int64) {
	var b strings.Builder
	b.WriteString(p.texts[0])
	step := p.len()
	for j, s := range p.ranges {
		step /= int(s.count)
		numbers = append(numbers, s.first+int64(i/step)%s.count)
		fmt.Fprintf(&b, "%0*d%s", s.width, numbers[j], p.texts[j+1])
	}
	return b.String(), numbers
}
