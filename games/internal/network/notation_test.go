package network

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var awkward = []string{
	"1", "2", "3", "4", "5", "1-3", "007", "-1", "v9", "v10", "v11", "none", "All", "start", "New York", "New", "York",
	"a,b", "a/b", `say "hi"`, `back\slash`, "=SUM(A1)", "\x1b[31m", "two\nlines", "Jean-Luc", "é", "東京", "a: b",
}

func TestLists(t *testing.T) {
	g := sortedGraph(awkward)
	for typed, want := range map[string]string{
		"2 3, 4 ,5":            "2-5",
		"1,2,3":                "1,2,3", // 1-3 is a label
		"1-3":                  "1-3",
		"1-4":                  "1-4",
		"v9-v11,007,-1":        `v9-v11,007,"-1"`,
		"New York,York New":    `"New York",York,New`,
		"Jean-Luc e\u0301 東京":  "Jean-Luc,é,東京",
		`"a,b" "a/b"/"none"`:   `"a,b","a/b"/"none"`,
		"NONE/All/":            `none/"All"/none`,
		`=SUM(A1),"\x1b[31m"`:  `"=SUM(A1)","\x1b[31m"`,
		"6":                    `error: no vertex "6"`,
		"jean-luc":             `error: there is "Jean-Luc"`,
		"2/2":                  "error: twice",
		"5-2":                  "error: smaller first",
		"2-999999999999999999": `error: no vertex "6"`,
		`"New`:                 "error: not closed",
		" ":                    "error: empty",
	} {
		lists, err := g.ParseLists(typed)
		if cause, bad := strings.CutPrefix(want, "error: "); bad {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q: %v, want %s", typed, err, want)
			}
			continue
		}
		var spelt []string
		for _, list := range lists {
			spelt = append(spelt, g.Format(list))
		}
		if got := strings.Join(spelt, "/"); got != want || err != nil {
			t.Errorf("%q is spelt %s, want %s (%v)", typed, got, want, err)
		}
	}
}

func TestOnlyAFamilyIgnoresCase(t *testing.T) {
	g := ofFamily(t, "grid:3x3")
	if lists, err := g.ParseLists("A1-A3 C2"); err != nil || !slices.Equal(lists[0], []int{0, 1, 2, 7}) {
		t.Errorf("got %v, %v", lists, err)
	}
}

// Stored tables depend on this text and on the order of its lines.
func TestText(t *testing.T) {
	const want = "2: 10 \"New York\"\n10:\n\"New York\": v2\nv2:\nv10:\n"
	g := sortedGraph([]string{"v10", "10", "New York", "v2", "2"})
	for _, e := range [][2]string{{"v2", "New York"}, {"10", "2"}, {"2", "New York"}} {
		g.join(g.index[e[0]], g.index[e[1]])
	}
	if g.text() != want {
		t.Errorf("got %q, want %q", g.text(), want)
	}
	for _, bad := range []string{"", "a:", "a: b\n", "a: a\n", "b:\na:\n", "a:\na:\n", "a:\nb: a\n", "\"a\":\n", "\"\":\n", "a:\nb:\nc:\nd:\n"} {
		if _, err := parseText(bad, 3); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

// Whatever the labels, a list and a stored graph read back as they were written.
func FuzzLabels(f *testing.F) {
	f.Add(strings.Join(awkward, "|"), uint64(0xffffffff))
	f.Add(strings.Join(awkward, "|"), uint64(0x5a5a5a5e))
	f.Fuzz(func(t *testing.T, text string, members uint64) {
		labels := slices.Compact(slices.Sorted(strings.SplitSeq(strings.ToValidUTF8(text, ""), "|")))
		if labels[0] == "" || len(labels) > 64 || len(text) > 1000 {
			return
		}
		g := sortedGraph(labels)
		set := Set{Lo: members}.And(g.All())
		if lists, err := g.ParseLists(g.FormatSet(set)); err != nil || len(lists) != 1 || SetOf(lists[0]) != set {
			t.Errorf("%s reads back as %v, %v", g.FormatSet(set), lists, err)
		}
		for _, v := range set.Members() {
			g.join(0, v)
		}
		if again, err := parseText(g.text(), 64); err != nil || !slices.Equal(again.labels, g.labels) || !slices.Equal(again.neighbours, g.neighbours) {
			t.Errorf("%q does not read back: %v", g.text(), err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("1-4,New York/\"a,b\"")
	f.Add("a: b\nb:\n")
	f.Add("petersen:7,2")
	g := sortedGraph(awkward)
	f.Fuzz(func(t *testing.T, text string) {
		lists, _ := g.ParseLists(text)
		for _, list := range lists {
			if again, err := g.ParseLists(g.Format(list)); err != nil || fmt.Sprint(again[0]) != fmt.Sprint(list) {
				t.Errorf("%v reads back as %v, %v", list, again, err)
			}
		}
		if stored, err := parseText(text, 8); err == nil && stored.Len() > 8 {
			t.Errorf("%q passes the limit", text)
		}
		if family, err := parseFamily(text, 20); err == nil && family.graph().Len() > 20 {
			t.Errorf("%q passes the limit", text)
		}
	})
}
