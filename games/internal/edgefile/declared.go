package edgefile

import (
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games/internal/graphformat"
)

// declared builds a List from what a parser finds.
type declared struct {
	*reader
	labels   map[int32]string
	weighted bool
}

// readDeclared reads the graph that --graph chooses.
func (r *reader) readDeclared(text string, parse graphformat.Parser) error {
	d := declared{reader: r, labels: map[int32]string{}}
	graphs, err := parse(text, max(r.options.graph, 1)-1, &d)
	if err != nil {
		return err
	}
	if _, err := r.pick(graphs); err != nil {
		return err
	}
	if d.weighted {
		r.notef("dropped the weights%s", r.term("", "; a move's points are its attribute points"))
	}
	d.relabel()
	return nil
}

func (d *declared) Node(id, label string) error {
	v, err := d.vertex(id)
	if label = Clean(label); err == nil && label != "" {
		if other, ok := d.labels[v]; ok && other != label {
			return fmt.Errorf("two nodes have the ID %s; change one", Excerpt(id))
		}
		d.labels[v] = label
	}
	return err
}

func (d *declared) Edge(e graphformat.Edge) (err error) {
	var move Edge
	if d.want.Moves {
		if !e.Directed {
			return errors.New("the edges have no directions; give the moves as a directed graph, such as digraph { a -> b }, or as from,to rows")
		}
		d.Scored, move.Name = d.Scored || e.Points != "", Clean(e.Move)
		if move.Points, err = parsePoints(trim(e.Points)); err != nil {
			return err
		}
	}
	d.Directed = d.Directed || e.Directed
	d.weighted = d.weighted || e.Weight != "" && entry(e.Weight) != 1 || e.Points != "" && !d.want.Moves
	return d.link(e.From, e.To, move)
}

// relabel names the vertices by their labels, if these tell them all apart.
func (d *declared) relabel() {
	names, index := make([]string, len(d.Names)), map[string]int32{}
	for v, label := range d.labels {
		if len(label) <= MaxName {
			names[v], index[label] = label, v
		}
	}
	if len(index) == len(names) {
		d.Names, d.index = names, index
	} else if len(d.labels) > 0 {
		d.notef("named the %s by their IDs, since their labels do not tell them all apart", d.term("vertices", "positions"))
	}
}
