package export

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/klauspost/compress/gzip"

	"github.com/mexbase/mexbase/games"
)

// chunkSize is how many nodes a page unpacks at a time.
const chunkSize = 4096

// A chunk is consecutive nodes, as api.js reads them. Each piece of an answer or
// a drawing is JSON, kept once in Words and named by its place there, so the
// page gets whatever fields a lookup has. The other lists have an entry a node.
type chunk struct {
	Words     []json.RawMessage `json:"words"`
	Positions []games.Position  `json:"positions"`
	// Answers lack their position and moves, and Moves their "to".
	Answers []int   `json:"answers"`
	Moves   [][]int `json:"moves"`
	// Steps lead to the node that each move leaves, from that of the move before it in the chunk.
	Steps [][]int32 `json:"steps"`
	// Drawings lack their cells and clicks.
	Drawings []int   `json:"drawings"`
	Cells    [][]int `json:"cells"`
	Clicks   [][]int `json:"clicks"`
	// Placed has the node that each click with a spelling of its own leaves.
	Placed []map[string]int32 `json:"placed"`

	places map[string]int
	// cells spares most cells their encoding.
	cells      map[games.Cell]int
	lastTarget int32
	err        error
}

func newChunk() *chunk { return &chunk{places: map[string]int{}, cells: map[games.Cell]int{}} }

func (c *chunk) word(piece any) int {
	text, err := json.Marshal(piece)
	c.err = errors.Join(c.err, err)
	place, known := c.places[string(text)]
	if !known {
		place = len(c.Words)
		c.places[string(text)], c.Words = place, append(c.Words, text)
	}
	return place
}

func (c *chunk) add(g *graph, s *stop) error {
	answer := *s.Answer
	answer.Position, answer.Moves = "", nil
	c.Positions, c.Answers = append(c.Positions, s.Position), append(c.Answers, c.word(answer))

	moves, steps := make([]int, len(s.Moves)), make([]int32, len(s.Moves))
	for i, m := range s.Moves {
		target := g.target(m)
		m.To = ""
		moves[i], steps[i], c.lastTarget = c.word(m), target-c.lastTarget, target
	}
	c.Moves, c.Steps = append(c.Moves, moves), append(c.Steps, steps)

	placed := map[string]int32{}
	for _, click := range s.placedClicks() {
		placed[click.As] = g.ids[g.placedNode(s, click)]
	}
	c.Placed = append(c.Placed, placed)
	c.addDrawing(s.drawing)
	return c.err
}

func (c *chunk) addDrawing(d *games.Drawing) {
	cells, clicks := []int{}, []int{}
	if d != nil {
		for _, cell := range d.Cells {
			if _, known := c.cells[cell]; !known {
				c.cells[cell] = c.word(cell)
			}
			cells = append(cells, c.cells[cell])
		}
		for _, click := range d.Clicks {
			clicks = append(clicks, c.word(click))
		}
		d.Cells, d.Clicks = nil, nil
	}
	c.Drawings, c.Cells, c.Clicks = append(c.Drawings, c.word(d)), append(c.Cells, cells), append(c.Clicks, clicks)
}

func (c *chunk) pack() ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(w).Encode(c), w.Close())
	return packed.Bytes(), err
}
