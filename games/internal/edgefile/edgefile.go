// Package edgefile reads graphs from files as people have them: edge lists and
// CSV, adjacency lists and matrices, Matrix Market, DIMACS, and the formats that
// package graphformat parses.
//
// It settles what the content settles, and says in a notice what it skipped or
// dropped. Where two readings are likely it never guesses: its error names the
// flag that chooses one.
package edgefile

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/graphformat"
	"github.com/mexbase/mexbase/games/textfile"
)

// Want says what a game takes from a file.
type Want struct {
	// Moves means that the edges are a game's moves, with a direction and
	// perhaps points and a name.
	Moves    bool
	MaxBytes int64
	// MaxEdges counts repeats too.
	MaxNames, MaxEdges int
}

// A List is a file's content, in the file's order, repeats and loops included.
type List struct {
	// Names are distinct, not empty, and as Clean leaves them.
	Names []string
	Edges []Edge
	// Directed means that the file says that its edges have directions.
	Directed bool
	// Scored means that the moves have points.
	Scored bool
	// Stem is the file's name reduced to what is safe in a table's; it may be empty.
	Stem string
}

// An Edge joins two of a List's Names.
type Edge struct {
	From, To int32
	Points   int32
	Name     string
}

// A reader fills a List from one file.
type reader struct {
	List
	want    Want
	options options
	index   map[string]int32
	notices []string
	// guessed means that no flag says how the rows are to be read, so they must bear the reading out.
	guessed bool
}

// Read reads the file that args name in --file, as the [Flags] among them say.
func Read(args games.Args, want Want) (*List, error) {
	opts, err := parseOptions(args.Params)
	if err != nil {
		return nil, err
	}
	path := args.Get("file")
	text, err := textfile.ReadFile(path, want.MaxBytes)
	if err != nil {
		return nil, err
	}
	r := &reader{want: want, options: opts}
	if err := r.read(text, strings.ToLower(filepath.Ext(path))); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, notice := range r.notices {
		args.Notice(path + ": " + notice)
	}
	list := r.List
	list.Stem = stem(path)
	return &list, nil
}

func (r *reader) read(text, extension string) (err error) {
	text = blankOut(text, r.options.skipLines)
	r.index = make(map[string]int32, min(r.want.MaxNames, strings.Count(text, "\n")/2))
	format := r.options.format
	if format == "" {
		if format, err = sniff(text, extension); err != nil {
			return err
		}
	}
	if trim(text) == "" {
		format = edgesFormat
	}
	switch format {
	case dimacsFormat:
		err = cmp.Or(r.pickOnly(), r.readDIMACS(text))
	case graph6Format, sparse6Format:
		err = r.readDeclared(text, graphformat.Graph6)
	case dotFormat:
		err = r.readDeclared(text, graphformat.DOT(r.want.MaxEdges))
	case graphMLFormat:
		err = r.readDeclared(text, graphformat.GraphML)
	case gmlFormat:
		err = r.readDeclared(text, graphformat.GML)
	case pajekFormat:
		err = r.readDeclared(text, graphformat.Pajek)
	case metisFormat:
		err = r.readDeclared(text, graphformat.METIS)
	default:
		if err = r.readRows(text, format); r.guessed && r.options.firstLine == "" {
			err = doubtMETIS(text, extension, err)
		}
	}
	if err != nil {
		return err
	}
	if len(r.Names) == 0 {
		return fmt.Errorf("the file holds no %s; write one on each line, such as a,b", r.term("edges", "moves"))
	}
	return r.checkNames()
}

// doubtMETIS refuses rows that may as well be METIS, which has no signature. If
// they were refused already and the extension is METIS's, it says why they are not.
func doubtMETIS(text, extension string, refusal error) error {
	switch line, err := graphformat.CheckMETIS(text); {
	case err == nil:
		return atLine(line, errors.New("the rows bear this line out as the counts of a METIS file; give --file-format metis, or --file-format edges if each row is one edge"))
	case refusal != nil && isMETISExtension(extension):
		return fmt.Errorf("%w (nor is it METIS: %w)", refusal, err)
	}
	return refusal
}

// blankOut empties the first skip lines, and the fences around a block copied
// from Markdown. The other lines keep their numbers.
func blankOut(text string, skip int) string {
	blank := 0
	for ; blank < skip && text != ""; blank++ {
		_, text, _ = strings.Cut(text, "\n")
	}
	if first, rest, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, "```") {
		if body, fenced := strings.CutSuffix(strings.TrimRight(rest, " \n"), "\n```"); fenced {
			text, blank = body, blank+1
		}
	}
	return strings.Repeat("\n", blank) + text
}

func (r *reader) notef(format string, args ...any) {
	r.notices = append(r.notices, fmt.Sprintf(format, args...))
}

// term picks the word for a graph or for a game's moves.
func (r *reader) term(graph, moves string) string {
	if r.want.Moves {
		return moves
	}
	return graph
}

func (r *reader) tooManyNames() error {
	return fmt.Errorf("there are more than %d %s, the limit for this game", r.want.MaxNames, r.term("vertices", "positions"))
}

func (r *reader) tooManyEdges() error {
	return fmt.Errorf("there are more than %d %s, the limit for a file", r.want.MaxEdges, r.term("edges", "moves"))
}

// vertex returns the number of a name, which it adds if it is new.
func (r *reader) vertex(name string) (int32, error) {
	name = Clean(name)
	if v, ok := r.index[name]; ok {
		return v, nil
	}
	switch {
	case name == "":
		return 0, errors.New("a name is empty")
	case len(name) > MaxName:
		return 0, fmt.Errorf("the name %s is longer than %d bytes; shorten it", Excerpt(name), MaxName)
	case len(r.Names) == r.want.MaxNames:
		return 0, r.tooManyNames()
	}
	v := int32(len(r.Names))
	r.index[name], r.Names = v, append(r.Names, name)
	return v, nil
}

func (r *reader) add(e Edge) error {
	switch {
	case len(r.Edges) == r.want.MaxEdges:
		return r.tooManyEdges()
	case len(e.Name) > MaxName:
		return fmt.Errorf("the move's name %s is longer than %d bytes; shorten it", Excerpt(e.Name), MaxName)
	}
	r.Edges = append(r.Edges, e)
	return nil
}

// link adds e between two names.
func (r *reader) link(from, to string, e Edge) (err error) {
	if e.From, err = r.vertex(from); err != nil {
		return err
	}
	if e.To, err = r.vertex(to); err != nil {
		return err
	}
	return r.add(e)
}

// pick returns the index of the graph that --graph chooses among count.
func (r *reader) pick(count int) (int, error) {
	switch n := r.options.graph; {
	case n == 0 && count > 1:
		return 0, fmt.Errorf("the file holds %d graphs; choose one with --graph N, from 1 to %d", count, count)
	case n > 1 && count == 1:
		return 0, errors.New("the file holds one graph; leave --graph out")
	case n > count:
		return 0, fmt.Errorf("there is no --graph %d: the file holds %d", n, count)
	default:
		return max(n, 1) - 1, nil
	}
}

// pickOnly is pick for a format that holds one graph.
func (r *reader) pickOnly() error {
	_, err := r.pick(1)
	return err
}
