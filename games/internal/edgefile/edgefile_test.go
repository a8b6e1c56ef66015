package edgefile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
)

// A sample is a file's text and the flags to read it with, as in "first-line=data graph=2".
type sample struct{ text, flags string }

func (s sample) read(moves bool) (*reader, error) {
	opts, err := parseOptions(ruletest.Args(s.flags).Params)
	if err != nil {
		return nil, err
	}
	r := &reader{want: Want{Moves: moves, MaxNames: 40, MaxEdges: 100}, options: opts}
	return r, r.read(s.text, "")
}

// content lists the edges in the file's order, and then the names without any.
func (r *reader) content() string {
	var items []string
	lone := slices.Clone(r.Names)
	for _, e := range r.Edges {
		item := r.Names[e.From] + ">" + r.Names[e.To]
		if r.Scored {
			item += fmt.Sprint("=", e.Points)
		}
		if e.Name != "" {
			item += "@" + e.Name
		}
		items, lone[e.From], lone[e.To] = append(items, item), "", ""
	}
	return strings.Join(append(items, slices.DeleteFunc(lone, func(name string) bool { return name == "" })...), "|")
}

type reading struct {
	sample
	want, notice string
}

func checkReadings(t *testing.T, moves bool, readings []reading) {
	t.Helper()
	for _, c := range readings {
		r, err := c.read(moves)
		if err != nil {
			t.Errorf("%q %s: %v", c.text, c.flags, err)
			continue
		}
		if got := r.content(); got != c.want {
			t.Errorf("%q %s: read %q, want %q", c.text, c.flags, got, c.want)
		}
		if notices := strings.Join(r.notices, "\n"); !strings.Contains(notices, c.notice) || c.notice == "" && notices != "" {
			t.Errorf("%q %s: notices %q, want %q", c.text, c.flags, notices, c.notice)
		}
	}
}

// Each layout has A, B, C and D for the vertices of a path.
var layouts = map[string]string{
	"A,B\nB,C\nC,D":      "",
	"A;B\nB;C\nC;D\n":    "",
	"A\tB\nB\tC\nC\tD\n": "",
	"A|B\nB|C\nC|D\n":    "",
	"| from | to |\n|---|---|\n| A | B |\n|B|C|\n|C|D|":          "",
	"  A , B  \n\n,\nB,\tC\nC,\u00a0D,,\n\x1a":                   "",
	"A,\tB\nB,\tC\nC,\tD\n":                                      "",
	"\"A\",\"B\"\n\"B\", \"C\"\n\"C\" ,D\n":                      "",
	"\"A\" \"B\"\n\"B\" \"C\"\n\"C\" \"D\"\n":                    "",
	"'A','B'\n“B”,“C”\n‘C’,‘D’\n":                                "",
	"A -- B\nB -- C\nC--D;\n":                                    "",
	"A - B\nB - C\nC - D\n":                                      "",
	"(A, B)\n(B, C),\n[C, D]\n":                                  "",
	"```csv\nA,B\nB,C\nC,D\n```\n":                               "",
	"from,to,km\n-,-,km\nA,B\nB,C\nC,D":                          "units",
	"sep=;\nA;B\nB;C\nC;D\n":                                     "",
	"# x, y\n% z\nA,B # one\n// w\nB,C #two\nC,D\n":              "",
	"From,To\nA,B\nB,C\nFrom,To\nC,D\n":                          "",
	"source_id;target_id\nA;B\nB;C\nC;D\n":                       "",
	"Target,Source\nB,A\nC,B\nD,C\n":                             "",
	",,\n,from,to\n,A,B\n,B,C\n,C,D\n":                           "",
	"u,v\nA,B\nB,C\nC,D\n":                                       "for a header",
	"My graph\nA,B\nB,C\nC,D\n":                                  "as a title",
	"My graph,,\nmade in May, 2024\n\nfrom,to\nA,B\nB,C\nC,D\n":  "as a title",
	"Roads, by Ann\nfrom\tto\nA\tB\nB\tC\nC\tD\n":                "as a title",
	"id,source,target\n7,A,B\n8,B,C\n9,C,D\n":                    `dropped column "id"`,
	",one,other\n0,A,B\n1,B,C\n2,C,D\n":                          "dropped column 1",
	"town,next town,km\nA,B,12\nB,C,3.5\nC,D,8\n":                `dropped column "km"`,
	"A;B;0,5\nB;C;1,5\nC;D;2,5\n":                                "dropped column 3",
	"A,B,x;y\nB,C,z\nC,D,y\n":                                    "dropped column 3",
	"from,to,note\nA,B,\"two\nlines, \"\"quoted\"\"\"\nB,C\nC,D": `dropped column "note"`,
}

func TestEveryLayoutOfAnyLabels(t *testing.T) {
	for _, labels := range [][4]string{{"1", "2", "3", "4"}, {"ant", "bee", "cat", "doe"}, {"New York", "São Paulo", "Côte d'Ivoire", "東京"}} {
		fill := strings.NewReplacer("Ann", "Ann", "A", labels[0], "B", labels[1], "C", labels[2], "D", labels[3])
		for layout, notice := range layouts {
			checkReadings(t, false, []reading{{sample{text: fill.Replace(layout)}, fill.Replace("A>B|B>C|C>D"), notice}})
		}
	}
}

func TestEdgeLists(t *testing.T) {
	const path = "1>2|2>3|3>4"
	checkReadings(t, false, []reading{
		{sample{"1 2\n 2   3\n3\t4\n", ""}, path, ""},
		{sample{"1\t2\n2\t3\n3 4\n", ""}, path, ""},
		{sample{"1, 2\n2,3\n3 4\n", ""}, path, ""},
		{sample{"1-2\n2-3\n3-4\n", ""}, path, ""},
		{sample{"1 -> 2\n2->3\n3 → 4\n", ""}, path, ""},
		{sample{"1.0,2.0\n2.0,3\n3,4.00\n", ""}, path, `"1.0" is 1`},
		{sample{"1.000000E+00,２\n2,3\n3,4\n", ""}, path, "whole numbers"},
		{sample{"1,2\n2,3\n3,x\n", ""}, "1>2|2>3|3>x", "only name that is not a number"},
		{sample{"New\u00a0York,b\nNew York,c\n", ""}, "New York>b|New York>c", ""},
		{sample{"Oslo,b\nＯslo.,c\n", ""}, "Oslo>b|Ｏslo.>c", "spell them alike"},
		{sample{"1 2 {}\n2 3 {}\n3 4 {} # end\n", ""}, path, ""},
		{sample{"1 2 {'w': 3, 'c': 'r'}\n2 3 {'w': 1, 'c': 'b'}\n3 4 {'w': 1, 'c': 'b'}\n", ""}, path, "dropped column 3"},
		{sample{"left right\n1 2\n2 3\n3 4\n", ""}, path, "for a header"},
		{sample{"Graph 7\n1 2\n2 3\n3 4\n", ""}, path, "as a title"},
		{sample{"My graph\nleft right\n1 2\n2 3\n3 4\n", ""}, path, "as a title"},
		{sample{"Flights from Oslo to Rome\n1 2\n2 3\n3 4\n", ""}, path, "as a title"},
		{sample{"# flights from Oslo to Rome\n1 2\n2 3\n3 4\n", ""}, path, ""},
		{sample{"A small example graph\na b\nb c\n", ""}, "a>b|b>c", "as a title"},
		{sample{"# Nodes: 5 Edges: 3\n1 2\n2 3\n3 4\n", ""}, path, "speaks of 5 vertices"},
		{sample{"%%MatrixMarket matrix coordinate pattern symmetric\n5 5 3\n1 2\n2 3\n3 4\n", ""}, path + "|5", ""},
		{sample{"5 3\n1 2\n2 3\n3 4\n", "first-line=counts"}, path + "|5", ""},
		{sample{"5\n3\n0 1\n1 2\n2 3\n", "first-line=counts"}, "0>1|1>2|2>3|4", ""},
		{sample{"5 3\n1 2\n2 3\n3 4\n", "first-line=data"}, "5>3|" + path, ""},
		{sample{"1 2\n2 3\n3 4\n9\n", ""}, path + "|9", "a vertex without edges"},
		{sample{"a,b\nb,c\nd,\n", ""}, "a>b|b>c|d", "a vertex without edges"},
		{sample{"u,v\nv,w\n", ""}, "u>v|v>w", ""},
		{sample{"root,1\n1,2\n", ""}, "root>1|1>2", ""},
		{sample{"a,b\n", ""}, "a>b", ""},
		{sample{"who,whom\na,b\nb,c\nc,a\n", ""}, "who>whom|a>b|b>c|c>a", "--first-line header"},
		{sample{"who,whom\na,b\n", "first-line=header"}, "a>b", "for a header"},
		{sample{"e\u0301,b\né,c\n", ""}, "é>b|é>c", ""},
		{sample{"Room #1,Room #2\nRoom #2,50 % off\n", ""}, "Room #1>Room #2|Room #2>50 % off", ""},
		{sample{"#a,#b\nc,#a\n", "comment=none"}, "#a>#b|c>#a", ""},
		{sample{"\"#a\",\"#b\"\n", ""}, "#a>#b", ""},
		{sample{"\"Lee, Ann\",\"5\"\" disk\"\n", ""}, `Lee, Ann>5" disk`, ""},
		{sample{"(0, 1) (0, 2) {}\n(0, 2) (1, 2) {}\n", ""}, "(0, 1)>(0, 2)|(0, 2)>(1, 2)", ""},
		{sample{"x 1 2\ny 2 3\n", "columns=skip,from,to"}, "1>2|2>3", "dropped column 1"},
		{sample{"1 2\n1/2\n2/3\n", "separator=/ skip-lines=1"}, "1>2|2>3", ""},
		{sample{"1 2 3\n2 3\n3\n4\n", "file-format=adjacency"}, "1>2|1>3|2>3|4", ""},
		{sample{"a: b, c\nb: c\nc:\n", ""}, "a>b|a>c|b>c", ""},
		{sample{"1: 2 3\n2: 3\n", ""}, "1>2|1>3|2>3", ""},
		{sample{"0 1 0\n1 0 1\n0 1 0\n", ""}, "1>2|2>3", "adjacency matrix"},
		{sample{",a,b,c\na,0,2,0\nb,2,0,\nc,,,\n", ""}, "a>b|c", "dropped the weights"},
		{sample{",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", ""}, "0>1|1>2", "adjacency matrix"},
		{sample{"a,b,c\n0,1,0\n1,0,1\n0,1,0\n", ""}, "a>b|b>c", "adjacency matrix"},
		{sample{"0,1,1\n0,1,1\n0,1,1\n0,1,1\n", "file-format=edges"}, "0>1|0>1|0>1|0>1", "dropped column 3"},
		{sample{"1 2 5\n2 3 5\n3 1 5\n", ""}, "1>2|2>3|3>1", "dropped column 3"},
	})
}

func TestNamedFormats(t *testing.T) {
	checkReadings(t, false, []reading{
		{sample{"c a path\nc\np edge 4 2\ne 1 2\nE 2 3\n", ""}, "1>2|2>3|4", ""},
		{sample{"p sp 2 1\na 1 2 7\ns 4\n", ""}, "1>2", "dropped the weights"},
		{sample{"p edge 2 2\ne 1 2\n", ""}, "1>2", "declares 2 edges"},
		{sample{"Title\ngraph { a -- b }", "skip-lines=1"}, "a>b", ""},
		{sample{"p tw 3 2\n1 2\n2 3\n", ""}, "1>2|2>3", ""},
		{sample{"e 1 2\ne 2 3\n", ""}, "1>2|2>3", "no p line"},
		// The example of nauty's formats.txt.
		{sample{">>graph6<<DQc\n", ""}, "0>2|0>4|1>3|3>4", ""},
		{sample{"A_\n\nBg\n", "graph=2"}, "0>1|1>2", ""},
		{sample{"/***/ strict graph \"my graph\" { a -- b -- \"c \\\"d\\\"\"; e:n [label=<<b>}</b>>] } // end", ""}, `a>b|b>c "d"|e`, ""},
		{sample{"graph { {a b} -- subgraph s {c; d -- e} [weight=2] }", ""}, "d>e|a>c|a>d|a>e|b>c|b>d|b>e", "dropped the weights"},
		{sample{"graph { subgraph s {a} b -- subgraph s {c} }", ""}, "b>a|b>c", ""},
		{sample{"graph { a -- b } digraph { \"1\" -> 2; 1 -> -3.5 }", "graph=2"}, "1>2|1>-3.5", ""},
	})
}

func TestMoves(t *testing.T) {
	checkReadings(t, true, []reading{
		{sample{"from,to\na,b\nb,b\n", ""}, "a>b|b>b", ""},
		{sample{"Move;Points;To;From\nup;3,0;b;a\n;−2;c;b\nx;;c;a\n;2E+01;d;a\n", ""}, "a>b=3@up|b>c=-2|a>c=0@x|a>d=20", "as 0, first on line 4"},
		{sample{"# from to points\na b +3\n", ""}, "a>b=3", ""},
		{sample{"a,b,3\n", "columns=from,to,points"}, "a>b=3", ""},
		{sample{"from,to,score\na,b,3\n", ""}, "a>b", `dropped column "score"`},
		{sample{"from,to,points\na,b,1\nb,,\nc,,0\n", ""}, "a>b=1|c", "a position without moves"},
		{sample{"1.0,01\n01,1\n1,1.1\n", ""}, "1.0>01|01>1|1>1.1", ""},
		{sample{"(2,1),(1,1)\n(1,1),(0,1)\n", ""}, "(2,1)>(1,1)|(1,1)>(0,1)", ""},
		{sample{"2,1 -> 1,1\n1,1 -> 1\n", ""}, "2,1>1,1|1,1>1", ""},
		{sample{"2,1;1,1\n1,1;1\n", ""}, "2,1>1,1|1,1>1", ""},
		{sample{"from,to\nx--,---\n---,----\n#.#,..#\n", "comment=none"}, "x-->---|--->----|#.#>..#", ""},
		{sample{"3,2,1 -> 3,2\n3,2 -> 2,2\n", ""}, "3,2,1>3,2|3,2>2,2", ""},
		{sample{"#a,b\nb,c\n", ""}, "b>c", "--comment none"},
		{sample{"(1,1),(0,1)\n(0,1),\n(0,1)\n", ""}, "(1,1)>(0,1)", ""},
		{sample{"a,left,b\nb,left,c\n", "columns=from,move,to"}, "a>b@left|b>c@left", ""},
		{sample{"(2,1),(1,1)\n", "columns=from,to"}, "(2,1)>(1,1)", ""},
		{sample{"from,to,winner\na,b,a\n", ""}, "a>b", `dropped column "winner"`},
		{sample{"start,a\na,end\n", ""}, "start>a|a>end", ""},
		{sample{"digraph { edge [points=1]; a -> b; { edge [points=5] a -> c } b -> c [move=\"go on\"] }", ""}, "a>b=1|a>c=5|b>c=1@go on", ""},
	})
}

func TestDirections(t *testing.T) {
	for text, want := range map[string]bool{
		"a -> b": true, "a -- b": false, "a <-> b": false, "from,to\na,b": false, "digraph {a -> b}": true, "graph {a -- b}": false,
		"# Directed graph\n1 2": true, "# Undirected graph\n1 2": false, "p sp 2 1\na 1 2": true,
		"Source,Target,Type\na,b,Directed": true, "0 1 0\n0 0 1\n0 0 0": true,
	} {
		if r, err := (sample{text: text}).read(false); err != nil || r.Directed != want {
			t.Errorf("%q: directed is %v, %v", text, r.Directed, err)
		}
	}
}

func TestRefusalsNameTheCauseOrTheFlag(t *testing.T) {
	var chain strings.Builder
	for i := range 41 {
		fmt.Fprintf(&chain, "%d %d\n", i, i+1)
	}
	for moves, refusals := range map[bool]map[sample]string{
		false: {
			{"", ""}:                     "no edges",
			{"# nothing\nfrom,to\n", ""}: "no edges",
			{"1 2 3 4\n2 1 3 4\n3 1 2 4\n4 1 2 3\n", ""}:                       "--file-format adjacency",
			{"1 2 5\n2 1 3\n3 2 4\n4 3 5\n5 4 1\n", ""}:                        "--file-format adjacency",
			{"1-2, 2-3, 3-4\n", ""}:                                            "list of pairs",
			{"1-2,2-3\n3-4,4-5\n", ""}:                                         "list of pairs",
			{"[(1, 2), (2, 3)]\n", ""}:                                         "list of pairs",
			{"{a,b},{b,c}\n", ""}:                                              "list of pairs",
			{"a -- b -- c\n", ""}:                                              "chain",
			{"1-2-3\n3-4\n", ""}:                                               "chain",
			{"ann,knows,bob\nbob,knows,cy\n", ""}:                              "column 3",
			{"hello\nworld\n", ""}:                                             "line 1",
			{"3 2\n1 2\n2 3\n", ""}:                                            "--first-line counts",
			{"My graph\n3 2\n1 2\n2 3\n", ""}:                                  "--first-line counts",
			{"2 1\n1 2\n2 1\n", ""}:                                            "--first-line counts",
			{"4\n1 2\n2 3\n", ""}:                                              "--first-line counts",
			{"3 9\n1 2\n2 3\n", "first-line=counts"}:                           "cut short",
			{"3 1\na b\n", "first-line=counts"}:                                "not a number from 1 to 3",
			{"a b\nb c\n", "first-line=counts"}:                                "not a count",
			{"source,target\nsource,a\na,target\n", ""}:                        "--first-line",
			{"x y 3\na b\nb c\n", ""}:                                          "--skip-lines 1",
			{"1 2 3\n2 3\n3 4\n4\n", ""}:                                       "--file-format adjacency",
			{"1 2 0,5\n2 3 1,5\n", ""}:                                         "--separator",
			{"from to\n1 a b\n2 b c\n", ""}:                                    "--columns skip,from,to",
			{"from,to,to\na,b,c\n", ""}:                                        "--columns",
			{"#a,b\nb,#a\n", ""}:                                               "--comment",
			{"1,2\n2,3\nTotal\n", ""}:                                          "line 3",
			{"a,b\nb,c\nc x\n", ""}:                                            "line 3",
			{"1,2\n2,3\nNaN,1\n", ""}:                                          "missing number",
			{"#N/A,2\n2,3\n", ""}:                                              "spreadsheet's error",
			{"1,#REF!\n", ""}:                                                  "spreadsheet's error",
			{"from,to,km\na,b,2\nTotal,,2\n", ""}:                              "a total",
			{"from,to\nNew York,\nNew Delhi,\n", ""}:                           "no row has two names",
			{"Title\np edge 2 1\ne 1 2\n", ""}:                                 "line 1",
			{"Title\ngraph {\na -- b\n}", ""}:                                  "line 1",
			{"a,b\n,c\n", ""}:                                                  "line 2",
			{"a,b\nb,\"c\nc,d\n", ""}:                                          "line 2: a quote",
			{"a," + strings.Repeat("b", MaxName+1), ""}:                        "longer than",
			{chain.String(), ""}:                                               "more than 40 vertices",
			{strings.Repeat("a b\n", 101), ""}:                                 "more than 100 edges",
			{"a b", "columns=from,skip,to"}:                                    "column 3",
			{"a b", "columns=from"}:                                            "both from and to",
			{"a b", "separator=ab"}:                                            "--separator",
			{"a b", "file-format=xls"}:                                         "--file-format takes",
			{"a b", "graph=2"}:                                                 "one graph",
			{"1 2\n3", "file-format=matrix"}:                                   "square",
			{"<?xml version=\"1.0\"?>\n<graphml>", ""}:                         "XML",
			{"[[1, 2], [2, 3]]", ""}:                                           "JSON",
			{"p edge 2000000000 1\n", ""}:                                      "more than 40 vertices",
			{"p edge 3 3\ne 1 2\ne 2 3\n", ""}:                                 "cut short",
			{"p edge 2 1\ne 1 3\n", ""}:                                        "line 2",
			{"p cnf 3 1\n1 2 0\n", ""}:                                         "not a graph",
			{"A_\nBg\n", ""}:                                                   "--graph N",
			{"A_\nBg\n", "graph=3"}:                                            "no --graph 3",
			{">>graph6<<DQ", ""}:                                               "cut short",
			{">>graph6<<~", ""}:                                                "cut short",
			{">>graph6<<~~~~~~~~", ""}:                                         "cut short",
			{"&DI?AO?\n", ""}:                                                  "digraph6",
			{"graph {\n a -- \n}", ""}:                                         "line 3",
			{"graph { a -> b }", ""}:                                           "digraph",
			{"graph { 3_2 -- 2_2 }", ""}:                                       "double quotes",
			{"graph {} graph {}", ""}:                                          "--graph N",
			{"graph " + strings.Repeat(`{"}"`, 200), ""}:                       "nest",
			{"graph { {a b c d e f g h i j k} -- {l m n o p q r s t u} }", ""}: "more than 100 edges",
		},
		true: {
			{"a -> b -> c\nc -> d\n", ""}:                      "chain",
			{"a -> b, c\nb -> c, d\n", ""}:                     "piece of an arrow",
			{"a -> b, c\nb -> c\nc -> d\n", ""}:                "several names",
			{"a,left,b\na,right,c\nb,left,c\n", ""}:            "column 3",
			{"position,move,result\na,left,b\nb,left,c\n", ""}: "column 3",
			{"3,2,1 3,2\n3,2 2,2\n", ""}:                       "--separator",
			{"#..,.#.\n.#.,...\n", ""}:                         "--comment none",
			{"from,to,points\na,b,1,500\n", ""}:                "1500",
			{"a,b,3\nb,c,4\n", ""}:                             "--columns from,to,points",
			{"from,to,points\na,b,1.5\n", ""}:                  "line 2",
			{"from;to;points\na;b;1.000\n", ""}:                "whole number",
			{"from,to,points\na,b,1000000001\n", ""}:           "within",
			{"from,to,points\na,b,1\nb,,4\n", ""}:              "leads nowhere",
			{"graph { a -- b }", ""}:                           "digraph",
			{"digraph { a -- b }", ""}:                         "->",
			{"digraph { a -> b [points=many] }", ""}:           "whole number",
			{"DQc", ""}:                                        "no directions",
			{"p edge 2 1\ne 1 2", ""}:                          "no direction",
		},
	} {
		for s, want := range refusals {
			if r, err := s.read(moves); err == nil {
				t.Errorf("%q %s: read %q, want an error with %q", s.text, s.flags, r.content(), want)
			} else if !strings.Contains(err.Error(), want) {
				t.Errorf("%q %s: %v, want %q", s.text, s.flags, err, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for layout := range layouts {
		f.Add(layout, uint8(0))
	}
	for _, text := range []string{"p edge 3 1\ne 1 2", ">>graph6<<DQc", "digraph { a -> {b c} [points=1] }", ",a,b\na,0,1\nb,1,0", "3 1\n1 2", "a: b c", ",,0A\nB,B,0",
		"graph [ node [ id 1 ] edge [ source 1 target 1 ] ]", "*Vertices 2 1\n1 \"a\"\n*Matrix\n1", ":Fa@x^", "2 1 1\n2 5\n1 5", "graph { a, b -- \"c\" + \"d\" }",
		"<graphml><graph><node id='n0'/></graph></graphml>", "%%MatrixMarket matrix array real general\n1 1\n1"} {
		f.Add(text, uint8(0))
		f.Add(text, uint8(1))
	}
	flags := []string{"", "first-line=counts", "first-line=header", "file-format=matrix", "file-format=adjacency", "file-format=dimacs",
		"file-format=graph6", "file-format=dot", "file-format=metis", "file-format=gml", "file-format=pajek", "file-format=graphml", "graph=2",
		"columns=move,to,from,points", "separator=arrow", "comment=none"}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		r, err := sample{strings.ToValidUTF8(text, ""), flags[int(choice/2)%len(flags)]}.read(choice%2 == 1)
		if err != nil {
			return
		}
		for i, name := range r.Names {
			if name == "" || Clean(name) != name || slices.Index(r.Names, name) != i {
				t.Errorf("bad name %q", name)
			}
		}
		for _, e := range r.Edges {
			if min(e.From, e.To) < 0 || int(max(e.From, e.To)) >= len(r.Names) {
				t.Errorf("bad edge %v", e)
			}
		}
	})
}
