package edgefile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
)

// readFile returns a file's edges, each once and in order, with the names from a as digits from 1.
func readFile(name, flags string) (string, error) {
	args := ruletest.Args("file=" + filepath.Join("testdata", name) + " " + flags)
	args.Notice = func(string) {}
	list, err := Read(args, Want{MaxBytes: 1 << 20, MaxNames: 40, MaxEdges: 100})
	if err != nil {
		return "", err
	}
	var edges []string
	for _, e := range list.Edges {
		u, v := list.Names[e.From], list.Names[e.To]
		edges = append(edges, min(u, v)+max(u, v))
	}
	slices.Sort(edges)
	return strings.NewReplacer("a", "1", "b", "2", "c", "3", "d", "4", "e", "5", "f", "6").Replace(strings.Join(slices.Compact(edges), " ")), nil
}

func TestFilesHoldTheSameGraphOrAreRefused(t *testing.T) {
	const graph = "12 15 23 24 34 45 56"
	refused := map[string]string{
		"dict.txt": "line 1", "showg.txt": "line 2", "trivial.tgf": "line 8", "large.lgl": "line 2", "pmr.csv": "--columns from,skip,to",
		"two-graphs.lst": "--graph N", "two-matrices.mat": "--graph N",
	}
	files, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		got, err := readFile(f.Name(), "")
		if want, ok := refused[f.Name()]; ok && (err == nil || !strings.Contains(err.Error(), want)) || !ok && got != graph {
			t.Errorf("%s: %q, %v", f.Name(), got, err)
		}
	}
	for _, c := range [][3]string{
		{"two-graphs.lst", "graph=1", graph}, {"two-graphs.lst", "graph=2", "12 13 23"},
		{"two-matrices.mat", "graph=1", "12 13 23"}, {"two-matrices.mat", "graph=2", "12 23"},
		{"trivial.tgf", "skip-lines=7", graph}, {"zero-entry.mtx", "file-format=edges", graph},
	} {
		if got, err := readFile(c[0], c[1]); got != c[2] {
			t.Errorf("%s %s: %q, %v", c[0], c[1], got, err)
		}
	}
}

func TestRowsThatAreNoEdgeList(t *testing.T) {
	for text, want := range map[string]string{
		"4 3\n2\n1 3\n2 4\n3\n":                                  "line 1: the rows bear",
		"% cycle\n4 4\n2 4\n1 3\n2 4\n1 3\n":                     "line 2: the rows bear",
		"4 6 0\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n":                    "--file-format metis",
		"2 5\n1 3 4\n2 4\n2 3 5\n1 4 6\n5\n":                     "line 2",
		"7 9 1\n1 2\n2 3\n1 3\n":                                 "line 1",
		"a b c\nb d e\nd f\n":                                    "--file-format adjacency",
		"0 1 2 3\n1\n2\n3\n":                                     "--file-format adjacency",
		"0 1 2 3\n1 0\n2 0\n3 0\n":                               "--file-format adjacency",
		"1 2 3 4\n2 1\n3 1\n4 1\n":                               "--file-format adjacency",
		"hub a b c\na\nb\nc\n":                                   "--file-format adjacency",
		"3 3\n0\n1\n0\n1\n0\n1\n0\n1\n0\n":                       "column of values",
		"0,1,2,3\n1,0,,\n2,0,,\n3,0,,\n":                         "--file-format adjacency",
		"0,0,1,1,2\n1,2,2,3,3\n":                                 "many edges",
		"1 2 2 5\n2 2 1 3\n3 2 2 4\n4 2 3 5\n5 2 1 4\n":          "goes on with names",
		"0.0 1.0 1.0 0.0\n1.0 0.0 1.0 0.0\n1.0 1.0 0.0 1.0\n":    "matrix",
		"\"V1\" \"V2\"\n\"1\" 10 30\n\"2\" 10 60\n\"3\" 30 70\n": "--columns skip,from,to",
		"Bath Ely\nEly St Ives\nBath Hull\n":                     "line 2",
		"0 1 1 0\n1 0 1 0\n1 1 0 1\n":                            "matrix",
		"0 1 1\n1 0 1\n1 1 0\n0 1 0\n1 0 1\n0 1 0\n":             "matrix",
		"a 1 0 0 1\nb 1 1 0 0\nc 0 1 1 0\n":                      "matrix",
		"0 3 9\n2 0 4\n7 5 0\n":                                  "matrix",
		"x 3 9 2\n3 x 4 6\n9 4 x 8\n2 6 8 x\n":                   "matrix",
		"0\n1 0\n1 1 0\n0 0 1 0\n":                               "line",
		"0 1 1\n1 0 1\n1 1 0\nend\n1 2\n":                        "line",
		"{1: [2, 3], 2: [3]}\n":                                  "bracket",
		"1: [2, 3]\n2: [3]\n":                                    "brackets",
		"a: {b, c}\nb: {c}\n":                                    "brackets",
		"edges = [(1, 2),\n(2, 3),\n(3, 4)]\n":                   "line",
		"edge(a,b).\nedge(b,c).\n":                               "unclosed bracket",
		"G.add_edge(1, 2)\nG.add_edge(2, 3)\n":                   "unclosed bracket",
		"a <- b\nb <- c\n":                                       "arrow",
		"a --- b\nb --- c\n":                                     "arrow",
		"a ==> b\nb ==> c\n":                                     "arrow",
		"a -.-> b\nb -.-> c\n":                                   "arrow",
		"a -->|x| b\nb --> c\n":                                  "arrow",
		"a,b\nb,c\nc->d,e\n":                                     "arrow",
		"1 to 2\n2 to 3\n":                                       "--columns from,skip,to",
		"1 ~ 2\n3 ~ 4\n":                                         "--columns from,skip,to",
		"a -> b [color=red]\nb -> c\n":                           "more than a name",
		"a -> b: 5\nb -> c: 2\n":                                 "more than a name",
		"a -> {b c}\nb -> c\n":                                   "several names",
		"a\tb,c\nb\tc,d\n":                                       "several names",
		"node,near\na,\"b c\"\nb,c\n":                            "several names",
		"a Ann\nb Bob\n#\na b\n":                                 "line 4",
		"1 0.5 0.1\n2 0.2 0.7\n3 0.9 0.4\n1 2 8\n2 3 9\n":        "line 4",
		"1 2\n2 3\n3 1\n-1\n":                                    "line 4",
		"1 2\n2 3\n3 1\nnext graph\n1 2\n":                       "line 4",
		"Graph 1\n1 2\n2 3\n1 3\n\nGraph 2\n1 2\n":               "line 1",
		"Part one\na b\nb c\nPart 2 of 2\nc d\n":                 "line",
		"0 2\n1 {}\n2 {}\n1 0\n":                                 "line 2",
		"1 2\n2 3\n1 3\nEdges 3\n":                               "line 4",
		"a,b\nb,c\n[more]\nc,d\n":                                "line 3",
		"id,name\na,Ann\nb,Bob\nsource,target\na,b\n":            "line 4",
		"# a\nb 1.5\nc 2.5\n# b\nc 0.5\n":                        "line 4",
		"nodedef>name,label\na,Ann\nedgedef>node1,node2\na,a\n":  "GDF",
	} {
		r, err := sample{text: text}.read(false)
		if err == nil {
			t.Errorf("%q: read %q", text, r.content())
		} else if !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "--") {
			t.Errorf("%q: %v, want %q and a flag", text, err, want)
		}
	}
}

// NetworkX gives the same extension to a list in which each neighbour has a line and attributes.
func TestAnExtensionDoesNotForceAReading(t *testing.T) {
	r := &reader{want: Want{MaxNames: 40, MaxEdges: 100}}
	if err := r.read("0 2\n1 {}\n2 {}\n1 0\n2 0\n", ".adjlist"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("read %q, %v", r.content(), err)
	}
}

func TestRowsThatAreAccountedFor(t *testing.T) {
	checkReadings(t, false, []reading{
		{sample{"GO:1 GO:2\nGO:2 GO:3\n", ""}, "GO:1>GO:2|GO:2>GO:3", ""},
		{sample{"(1,2) (1,3)\n(1,3) (2,3)\n", ""}, "(1,2)>(1,3)|(1,3)>(2,3)", ""},
		{sample{"1 (1,2)\n2 (1,2)\n", ""}, "1>(1,2)|2>(1,2)", ""},
		{sample{"a[1],f(x)\nf(x),C++\nC++,x<y\n", ""}, "a[1]>f(x)|f(x)>C++|C++>x<y", ""},
		{sample{"Paris - Nord,Lyon\nLyon,:)\n", ""}, "Paris - Nord>Lyon|Lyon>:)", ""},
		{sample{"\"a)\",\"b->c\"\n", ""}, "a)>b->c", ""},
		{sample{"from,to\na),b)\n", ""}, "a)>b)", ""},
		{sample{"a),b)\n", "file-format=edges"}, "a)>b)", ""},
		{sample{"-1 -> -2\n-2 -> 3\n", ""}, "-1>-2|-2>3", ""},
		{sample{"a b 3\nb c\n", ""}, "a>b|b>c", "dropped column 3"},
		{sample{"1,2,7\n2,3,\n", ""}, "1>2|2>3", "dropped column 3"},
		{sample{"1 2 7\n1 3\n", "file-format=edges"}, "1>2|1>3", "dropped column 3"},
		{sample{"1 0 5\n2 0 7\n", ""}, "1>0|2>0", "dropped column 3"},
		{sample{"1 4\n2 5\n3 6\n\n1 2\n2 3\n", ""}, "1>4|2>5|3>6|1>2|2>3", ""},
		{sample{"a: b\nb: c\na: c\n", ""}, "a>b|b>c|a>c", ""},
		{sample{"0 : 1 2;\n1 : 2;\n", ""}, "0>1|0>2|1>2", ""},
		{sample{"x a b c\na 0\nb 1 0\nc 0 1 0\n", ""}, "b>a|c>b", "adjacency matrix"},
		{sample{"0,1,2,3\n1,,1,\n2,1,,1\n3,,1,\n", ""}, "1>2|2>3", "adjacency matrix"},
		{sample{"0.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 0.0e+00\n", ""}, "1>2|1>3|2>3", "adjacency matrix"},
		{sample{"FALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\n", ""}, "1>2|2>3", "adjacency matrix"},
		{sample{"1 2 1 1\n2 3 1 2\n3 4 1 2\n", ""}, "1>2|2>3|3>4", "dropped columns 3, 4"},
		{sample{"0 3 9 2\n3 0 4 0\n9 4 0 8\n2 0 8 0\n", ""}, "1>2|1>3|1>4|2>3|3>4", "dropped the weights"},
		{sample{"1 0.5 0\n0.5 1 0.25\n0 0.25 1\n", "file-format=matrix"}, "1>1|1>2|2>2|2>3|3>3", "dropped the weights"},
		{sample{"0 2 2\n2 0 1\n2 1 0\n", ""}, "1>2|1>3|2>3", "dropped the weights"},
		{sample{"0 1 2 3\n1 0 5 0\n2 5 0 7\n3 0 7 0\n", ""}, "1>2|2>3", "dropped the weights"},
		{sample{"0 7 8 9\n7 0 1 0\n8 1 0 1\n9 0 1 0\n", ""}, "7>8|8>9", "adjacency matrix"},
		{sample{"0 1 0\n\n1 0 1\n\n0 1 0\n", ""}, "1>2|2>3", "adjacency matrix"},
		{sample{"Graph 1, order 3.\n0 1 1\n1 0 1\n1 1 0\nGraph 2, order 3.\n0 1 0\n1 0 1\n0 1 0\n", "graph=2"}, "1>2|2>3", "as a title"},
	})
	checkReadings(t, true, []reading{
		{sample{"position,move,result\nhill,left,wood\nwood,out,home\n", "columns=from,move,to"}, "hill>wood@left|wood>home@out", "for a header"},
		{sample{">_< -> _><\n_>< -> <>_\n", ""}, ">_<>_><|_><><>_", ""},
	})
}

func TestDeclaredFormats(t *testing.T) {
	const graphML = `<?xml version="1.0" encoding="ISO-8859-1"?><!-- x --><graphml><key id="k" for="node" attr.name="name"/>
		<key id="p" for="edge" attr.name="points"><default>1</default></key><graph edgedefault="undirected"><node id="z"/></graph>
		<graph edgedefault="directed"><edge source="n0" target="n1"/><node id="n0"><data key="k">é</data></node><node id="n1"><data key="k">a&amp;b</data></node>
		<edge source="n1" target="n0"><data key="p">3</data></edge></graph></graphml>`
	checkReadings(t, false, []reading{
		{sample{graphML, "graph=1"}, "z", ""},
		{sample{"Creator \"x [y\"\ngraph\n[ # c\n edge [ source 0 target 1 graphics [ id 9 ] ]\n node [ id 0 label \"&#233;\" ] node [ id 1 label \"b c\" ] node[id 2 label \"d\"]]", ""}, "é>b c|d", ""},
		{sample{"graph [ node [ id 0 label \"a\" ] node [ id 1 label \"a\" ] edge [ source 0 target 1 ] ]", ""}, "0>1", "by their IDs"},
		{sample{"*Network x\n*vertices 4\n*Edgeslist\n1 2 3\n*Arcs :1 \"r\"\n3 2 2.5 c Blue\n*Partition p\n*Vertices 4\n1\n1\n2\n2\n", ""}, "1>2|1>3|3>2|4", "weights"},
		{sample{"*Vertices 3 1\n1 \"a b\" 0.1 0.2\n2 c\n3 d\n*Matrix\n0 1\n", ""}, "a b>d|c", ""},
		{sample{"*Vertices 2\n*Edges\n1 2\n*Vertices 3\n*Edges\n2 3\n", "graph=2"}, "2>3|1", ""},
		{sample{"4 2 011 2\n5 5 3 7\n1 1\n% c\n2 2 1 7 4 1\n3 3 3 1\n", "file-format=metis"}, "1>3|3>4|2", "weights"},
		{sample{"4 1\n\n3\n2", "file-format=metis"}, "2>3|1|4", ""},
		// The example of nauty's formats.txt.
		{sample{">>sparse6<<:Fa@x^\n", ""}, "0>1|0>2|1>2|5>6|3|4", ""},
		{sample{"%%MatrixMarket matrix array real skew-symmetric\n3 3\n0\n1\n0\n", ""}, "3>1|2", "dropped column 3"},
		{sample{"%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n2 3\n3 3\n", ""}, "1>2|2>3|3>3", ""},
		{sample{"STRICT gRAPH { a, b:p:n -- -1,\"c\" + \n\"d\" [x=1, y=\"a\"+\"b\"]; e, f [x=1] {g} [x=1] };", ""}, "a>-1|a>cd|b>-1|b>cd|e|f|g", ""},
		{sample{"graph { subgraph s {a} subgraph t { b -- subgraph s {c} } }", ""}, "b>c|a", ""},
	})
	checkReadings(t, true, []reading{
		{sample{graphML, "graph=2"}, "é>a&b=1|a&b>é=3", ""},
		{sample{"graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 move \"go\" ] directed 1 ]", ""}, "1>2@go", ""},
		{sample{"%%MatrixMarket matrix array integer general\n2 2\n0\n0\n4\n0\n", "columns=from,to,points"}, "1>2=4", ""},
		{sample{"%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 0\n", "columns=from,to,points"}, "1>2=0", ""},
	})
	for s, want := range map[sample]string{
		{graphML, ""}:                                                       "--graph N",
		{"<graphml>\n<graph><node id='a'/>", ""}:                            "line 2: this is not valid XML",
		{"<graphml><graph><hyperedge/></graph></graphml>", ""}:              "hyperedge",
		{"<graphml><graph><node id='a'><graph/></node></graph>", ""}:        "ungroup",
		{"graph [\n node [ id 1 ]\n", ""}:                                   "cut short",
		{"graph [\n node [ id 1 ]\n edge [ source 1 target 2 ] ]", ""}:      "line 3",
		{"*Vertices 2\n*Edges\n1 3", ""}:                                    "line 3",
		{"*Vertices 2\n*Matrix\n0 1\n1", ""}:                                "cut short",
		{"*Vertices 2000000000\n", ""}:                                      "more than 40",
		{":~~~~~~~~", ""}:                                                   "more than 40",
		{"3 2\n2\n1 3\n", "file-format=metis"}:                              "cut short",
		{"3 1\n2\n3\n\n", "file-format=metis"}:                              "list it back",
		{"%%MatrixMarket matrix array real general\n2 2\n0\n1\n", ""}:       "cut short",
		{"%%MatrixMarket matrix coordinate real general\n2 3 0\n", ""}:      "square",
		{"%%MatrixMarket matrix coordinate real general\n2 2 3\n1 2 1", ""}: "cut short",
	} {
		if _, err := s.read(false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q %s: %v, want %q", s.text, s.flags, err, want)
		}
	}
}
