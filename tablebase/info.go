package tablebase

import (
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
)

// Info is what a table says of itself.
type Info struct {
	// Table is the name of the file, without its folder.
	Table string     `json:"table"`
	Game  string     `json:"game"`
	Kind  games.Kind `json:"kind"`
	// Params are the game's flags. The values of a repeated one are joined by spaces.
	Params map[string]string `json:"params"`
	Start  games.Position    `json:"start"`
	// Index is "dense", "discovered", "tiered", "recorded", "regions" or "quotient".
	Index     string   `json:"index"`
	Positions uint64   `json:"positions"`
	Values    []string `json:"values"`
	Bytes     int64    `json:"bytes"`
	// Digest is a SHA-256 of the rules and the values, whatever their encoding.
	Digest        string `json:"digest"`
	FormatVersion int    `json:"format_version"`
	Counts        Counts `json:"counts"`
	// Period is nil unless one is proved.
	Period *games.Period `json:"period"`
	// SearchedTo is, in a table of single heaps, the last heap that the proof of
	// the period needed, or with no period the last that was searched for one.
	SearchedTo *uint64 `json:"searched_to"`
	// Largest is nil in a table without Grundy values.
	Largest *Largest `json:"largest"`
	// Groups are the parts of a tiered table, such as the endings of chess. Any other has none.
	Groups []Group `json:"groups"`
	// Name, About and Symmetry are nil unless the game declares them, as a script may.
	Name     *string         `json:"name"`
	About    *string         `json:"about"`
	Symmetry *games.Symmetry `json:"symmetry"`
	// Quotient is nil unless the table holds a misère quotient.
	Quotient *Quotient `json:"quotient"`
	// Rules include any stored text, such as a script or a graph's edges.
	Rules games.Rules `json:"-"`
	// Err, unless nil, says why SearchedTo and Largest.Position are missing: the
	// game is unknown, or the file is damaged. The other facts hold all the same.
	Err error `json:"-"`
}

// Counts are numbers of positions by their result for the player to move. In a
// scoring game that is the sign of the stored score, so it leaves out the points so
// far and may differ from [Value.Result].
type Counts struct {
	Win  uint64 `json:"win"`
	Loss uint64 `json:"loss"`
	Draw uint64 `json:"draw"`
}

// Largest is a table's largest Grundy value.
type Largest struct {
	Grundy uint64 `json:"grundy"`
	// Position is the first with that value in the table's order.
	Position games.Position `json:"position"`
}

// Info returns the table's facts. It needs no resolver.
func (t *Table) Info() Info {
	h := &t.probe.Header
	info := Info{
		Table: t.probe.Name, Game: h.Rules.Game, Kind: h.Rules.Kind, Params: map[string]string{}, Start: h.Start,
		Index:     h.Index,
		Positions: h.Positions, Values: h.Values.Names(), Bytes: t.probe.File.Size(),
		Digest: h.Digest, FormatVersion: h.Version, Counts: Counts(h.Counts), Rules: h.Rules,
	}
	d := h.Rules.Declared
	info.Name, info.About, info.Symmetry = unlessEmpty(d.Name), unlessEmpty(d.About), unlessEmpty(d.Symmetry)
	info.Rules.Params, info.Rules.Extent = slices.Clone(h.Rules.Params), slices.Clone(h.Rules.Extent)
	for _, p := range slices.Concat(h.Rules.Params, h.Rules.Extent) {
		if earlier, ok := info.Params[p.Name]; ok {
			p.Value = earlier + " " + p.Value
		}
		info.Params[p.Name] = p.Value
	}
	for _, g := range h.Groups {
		info.Groups = append(info.Groups, groupOf(g))
	}
	if h.Period != nil {
		info.Period = pointerTo(*h.Period)
	}
	info.Err = t.probe.Load()
	info.Quotient = describeQuotient(t.probe.Quotient)
	if h.Largest != nil {
		info.Largest = &Largest{Grundy: h.Largest.Grundy}
		if info.Err == nil {
			info.Largest.Position, info.Err = t.positionAt(h.Largest.Slot)
		}
	}
	if info.Err == nil && t.probe.Heaps != nil {
		last := h.Positions - 1
		if h.Period != nil {
			last, _ = t.probe.Heaps.ProofBound(*h.Period)
		}
		info.SearchedTo = &last
	}
	return info
}

func (t *Table) positionAt(slot uint64) (p games.Position, err error) {
	defer fault.GuardReading(&err)
	return index.PositionAt(t.probe.Index, slot)
}

func pointerTo[T any](v T) *T { return &v }

func unlessEmpty[T ~string](text T) *T {
	if text == "" {
		return nil
	}
	return &text
}
