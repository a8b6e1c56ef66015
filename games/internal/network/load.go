package network

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/edgefile"
)

// The limits on a graph file, whose edges may repeat.
const (
	maxFileBytes = 16 << 20
	maxFileEdges = 1_000_000
)

// Flags returns the flags that choose a graph of at most limit vertices,
// with a game's own flags before those that say how to read a file.
func Flags(limit int, own ...games.Flag) []games.Flag {
	flags := []games.Flag{
		{Name: "family", Type: games.TextFlag, Usage: fmt.Sprintf("a graph of up to %d vertices: %s", limit, familyExamples)},
		{Name: "file", Type: games.FileFlag, Usage: "a graph file: an edge list, CSV, DOT, GraphML, GML, DIMACS, graph6 and others"},
	}
	return append(append(flags, own...), edgefile.Flags()...)
}

// Load returns the graph that args ask for. Flags laid over a stored table's
// rules win: a file over its family, and either over its text.
func Load(args games.Args, limit int) (*Graph, error) {
	switch {
	case args.Has("file") && args.Has("family") && args.Text == "":
		return nil, errors.New("--file and --family both name a graph; give one of them")
	case args.Has("file"):
		return loadFile(args, limit)
	}
	for _, f := range edgefile.Flags() {
		if args.Has(f.Name) {
			return nil, fmt.Errorf("--%s says how to read a file; give --file too, or leave it out", f.Name)
		}
	}
	switch {
	case args.Has("family"):
		f, err := parseFamily(args.Get("family"), limit)
		if err != nil {
			return nil, err
		}
		return f.graph(), nil
	case args.Text != "":
		return parseText(args.Text, limit)
	}
	return nil, errors.New("no graph is named; give --file FILE, or a --family such as " + familyExamples)
}

func loadFile(args games.Args, limit int) (*Graph, error) {
	list, err := edgefile.Read(args, edgefile.Want{MaxBytes: maxFileBytes, MaxNames: limit, MaxEdges: maxFileEdges})
	if err != nil {
		return nil, err
	}
	g := sortedGraph(list.Names)
	g.name = list.Stem
	var loops Set
	repeats := 0
	for _, e := range list.Edges {
		u, v := g.index[list.Names[e.From]], g.index[list.Names[e.To]]
		if u == v {
			loops = loops.Or(Single(u))
		} else if g.neighbours[u].Has(v) {
			repeats++
		}
		g.join(u, v)
	}
	notef := func(format string, a ...any) { args.Notice(args.Get("file") + ": " + fmt.Sprintf(format, a...)) }
	if list.Directed {
		notef("dropped the directions of the edges; this game is played on an undirected graph")
	}
	if !loops.Empty() {
		notef("dropped the %s at %s", english.PluralWord(loops.Len(), "loop", ""), g.Format(loops.Members()))
	}
	if repeats > 0 {
		notef("merged %s", english.Plural(repeats, "repeated edge", ""))
	}
	notef("read %s and %s", english.Plural(g.Len(), "vertex", "vertices"), english.Plural(len(g.edges()), "edge", ""))
	return g, nil
}

// Rules returns the rules of a game on g that has these parameters of its own.
// The variant, if any, is a word for the table's file name.
func (g *Graph) Rules(game string, kind games.Kind, variant string, params ...games.Param) games.Rules {
	r := games.Rules{Game: game, Kind: kind, Params: params, Text: g.text(), Label: game}
	for _, word := range []string{variant, g.name} {
		if word != "" {
			r.Label += "-" + word
		}
	}
	if g.family == nil {
		return r.Stamped() // a file's name does not settle its graph
	}
	r.Params = append(games.Params{{Name: "family", Value: g.family.String()}}, params...)
	return r
}
