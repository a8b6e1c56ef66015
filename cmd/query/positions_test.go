package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/tablebase"
)

var testNotation = regexp.MustCompile(`^(\d+(,\d+)*|[#.+/]+)$`)

// readAll returns the position of each line that is answered, and "!" for each that fails.
func readAll(text string) (answers []string) {
	var list positionList
	for line := range strings.SplitSeq(text, "\n") {
		var last string
		found, err := list.read(line, func(position string) error {
			if last = position; !testNotation.MatchString(position) {
				return tablebase.ErrIllegal
			}
			return nil
		})
		if err != nil {
			answers = append(answers, "!")
		} else if found {
			answers = append(answers, last)
		}
	}
	return answers
}

func TestPositionList(t *testing.T) {
	for text, want := range map[string]string{
		"3,2\n\n# a comment\n7":                       "3,2 7",
		"\"3,2\"\n7,,\n,,\n3;2;\n3\t2":                "3,2 7 3,2 3,2",
		"Position\n3,2\nposition":                     "3,2 !",
		"sep=;\nid;position\n1;3,2\n;\n2;'+.+":        "3,2 +.+",
		"note\tposition\n\t3,2\nb\t7":                 "3,2 7",
		"position,note\n\"3,2\",a\n7,7,5,b\n,c\n7,d,": "3,2 ! ! 7",
		"#./..\n#x/..\nnonsense":                      "#./.. ! !",
	} {
		if got := strings.Join(readAll(text), " "); got != want {
			t.Errorf("%q reads as %q; want %q", text, got, want)
		}
	}
}

// With no header before it, a line that is a position is read as it stands.
func FuzzPositionList(f *testing.F) {
	f.Add("position;a\n\"3,2\";b\n")
	f.Add("3,2")
	f.Fuzz(func(t *testing.T, text string) {
		got := readAll(text)
		if len(got) > strings.Count(text, "\n")+1 || testNotation.MatchString(text) && (len(got) != 1 || got[0] != text) {
			t.Errorf("%q reads as %q", text, got)
		}
	})
}
