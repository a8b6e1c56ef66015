package edgefile

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A separator stands between the fields of a row.
type separator string

const (
	tab   separator = "\t"
	comma separator = ","
	// space is any run of white space.
	space separator = " "
	// arrow is a drawn edge: any of the arrows below.
	arrow separator = "->"
)

// separators are those that a file is tried with, the most telling first.
var separators = []separator{tab, ";", comma, arrow, "|", space, "-", ":"}

var arrows = []string{"<->", "-->", "->", "=>", "→", "--", "- ", "– ", "— "}

func (s separator) name() string {
	if name, ok := map[separator]string{tab: "tab", ";": "semicolon", comma: "comma", space: "space", arrow: "arrow"}[s]; ok {
		return name
	}
	return string(s)
}

// isDrawn reports whether s is a picture of an edge.
func (s separator) isDrawn() bool { return s == arrow || s == "-" }

// at returns the length of the separator at text[i], or 0.
func (s separator) at(text string, i int) int {
	switch s {
	case space:
		if r, size := utf8.DecodeRuneInString(text[i:]); unicode.IsSpace(r) {
			return size
		}
	case arrow:
		for _, a := range arrows {
			// A dash with a space after it needs one before it too.
			if text[i] == a[0] && strings.HasPrefix(text[i:], a) && (a[len(a)-1] != ' ' || i > 0 && text[i-1] == ' ') {
				return len(a)
			}
		}
	default:
		if text[i] == s[0] && strings.HasPrefix(text[i:], string(s)) {
			return len(s)
		}
	}
	return 0
}

// A splitter cuts rows into fields. It is not encoding/csv because it must also
// take runs of spaces, arrows, other quotes, tuples and comments after a row.
type splitter struct {
	separator separator
	comments  []string
	// wrapped means that the rows stand in brackets.
	wrapped bool
	// directed is set once an arrow has had one head.
	directed bool
	// width and inQuotes describe the last row, as its own fields do.
	width    int
	inQuotes bool
}

// maxFields bounds a row, and maxSpan a field in double quotes.
const (
	maxFields = 1 << 16
	maxSpan   = 1 << 14
)

var (
	errQuote = errors.New(`a quote is not closed at the end of its field; close it, and write a quote inside a name as ""`)
	errWide  = errors.New("the row has more than 65536 fields; write one edge on each line")
)

// commentMark returns the mark that makes text a comment, or "".
func (s *splitter) commentMark(text string) string {
	for _, mark := range s.comments {
		if text != "" && text[0] == mark[0] && strings.HasPrefix(text, mark) {
			return mark
		}
	}
	return ""
}

// split appends the fields of the row that text starts with, and returns the
// text after it. A row is a line, unless a field in double quotes goes on.
func (s *splitter) split(fields []string, text string) (_ []string, rest string, err error) {
	first := len(fields)
	s.inQuotes = false
	if s.wrapped {
		line, rest, _ := strings.Cut(text, "\n")
		if inner, ok := unwrap(line); ok {
			s.wrapped = false
			fields, _, err = s.split(fields, inner)
			s.wrapped = true
			return fields, rest, err
		}
	}
	for i := 0; ; {
		for i < len(text) && text[i] != '\n' && space.at(text, i) > 0 && (s.separator == space || s.separator.at(text, i) == 0) {
			i += space.at(text, i)
		}
		var field string
		if field, i, err = s.field(text, i, len(fields)-first); err != nil {
			return fields[:first], "", err
		}
		if fields = append(fields, trim(field)); len(fields)-first > maxFields {
			return fields[:first], "", errWide
		}
		if s.separator == "" || i == len(text) || text[i] == '\n' || s.separator.at(text, i) == 0 {
			_, rest, _ = strings.Cut(text[i:], "\n")
			break
		}
		size := s.separator.at(text, i)
		if mark := text[i : i+size]; s.separator == arrow && mark != "<->" && strings.ContainsAny(mark, ">→") {
			s.directed = true
		}
		i += size
	}
	// Spaces at the end of a line hold no empty field.
	s.width = len(fields) - first
	for len(fields) > first && fields[len(fields)-1] == "" {
		if fields = fields[:len(fields)-1]; s.separator == space {
			s.width--
		}
	}
	return fields, rest, nil
}

// unwrap returns the inside of a line such as (1, 2), as programs print pairs.
func unwrap(line string) (string, bool) {
	if line = trim(line); line == "" || !strings.Contains("([{", line[:1]) {
		return "", false
	}
	line = strings.TrimRight(line, ",; ")
	if bracketSize(line) != len(line) || !strings.Contains(line, ",") {
		return "", false
	}
	return line[1 : len(line)-1], true
}

// mostlyWrapped tells a file of such lines from one whose names are tuples.
func (s *splitter) mostlyWrapped(text string) bool {
	lead := 0
	for line := range strings.Lines(text[:min(len(text), 1<<14)]) {
		if _, ok := unwrap(line); ok {
			lead++
		} else if line = trim(line); line != "" && s.commentMark(line) == "" {
			if bracketSize(line) > 0 && strings.Contains("([{", line[:1]) {
				return false
			}
			lead--
		}
	}
	return lead > 0
}

// field reads the field at text[start], the column-th of its row. It ends at a
// separator, a comment or the end of the line.
func (s *splitter) field(text string, start, column int) (field string, end int, err error) {
	if field, end, ok := s.quoted(text, start); ok {
		s.inQuotes = true
		return field, end, nil
	} else if strings.HasPrefix(text[start:], `"`) {
		return "", 0, errQuote
	}
	if column >= 2 && s.commentMark(text[start:]) != "" && text[start-1] <= ' ' && s.separator == space {
		return "", start, nil
	}
	closable := true // false once a bracket has stayed open, so that the search is not repeated
	for end = start; end < len(text) && text[end] != '\n' && s.separator.at(text, end) == 0; end++ {
		switch c := text[end]; {
		case closable && (c == '{' || end == start && (c == '(' || c == '[')):
			size := bracketSize(text[end:])
			closable = size > 0
			end += max(size-1, 0)
		case end > 0 && text[end-1] <= ' ' && s.startsRemark(text[end:], text[start:end], column):
			return text[start:end], end, nil
		}
	}
	field = text[start:end]
	if s.separator == space || s.separator == arrow {
		field = strings.TrimRight(trim(field), ",;")
	}
	return field, end, nil
}

// startsRemark tells a comment after a row from part of a name: "Room #1" and
// "50 % off" are names.
func (s *splitter) startsRemark(text, before string, column int) bool {
	mark := s.commentMark(text)
	if mark == "" {
		return false
	}
	after, _ := utf8.DecodeRuneInString(text[len(mark):])
	if mark == "%" || column == 0 && s.separator != space {
		return mark != "%" && unicode.IsSpace(after) && isNumber(trim(before))
	}
	return unicode.IsSpace(after) || after == utf8.RuneError || before != "" && (!unicode.IsDigit(after) || isNumber(trim(before)))
}

// quoted reads a field in quotes, in which a doubled quote stands for one.
func (s *splitter) quoted(text string, start int) (field string, end int, ok bool) {
	opener, size := utf8.DecodeRuneInString(text[start:])
	var closer string
	switch opener {
	case '"', '\'':
		closer = string(opener)
	case '“':
		closer = "”"
	case '‘':
		closer = "’"
	default:
		return "", 0, false
	}
	body, span := start+size, maxSpan
	if opener != '"' {
		span = MaxName
	}
	for i := body; i < min(len(text), body+span) && (opener == '"' || text[i] != '\n'); i++ {
		if !strings.HasPrefix(text[i:], closer) {
			continue
		}
		end = i + len(closer)
		if strings.HasPrefix(text[end:], closer) {
			i = end + len(closer) - 1
			continue
		}
		for end < len(text) && (text[end] == ' ' || text[end] == '\t' || text[end] == ';' && s.separator == arrow) && s.separator.at(text, end) == 0 {
			end++
		}
		if end == len(text) || text[end] == '\n' || s.separator.at(text, end) > 0 || s.commentMark(text[end:]) != "" {
			return strings.ReplaceAll(text[body:i], closer+closer, closer), end, true
		}
		if text[i-1] != '\\' {
			break
		}
	}
	return "", 0, false
}

// bracketSize returns the length of the bracketed text that text starts with,
// or 0 if the bracket does not close on its line.
func bracketSize(text string) int {
	depth := 0
	for i := 0; i < min(len(text), MaxName) && text[i] != '\n'; i++ {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
