// Package work is what every engine shares: a checked request, the work arrays
// within a memory budget, the journal with its checkpoints, progress, and the
// sealing of finished values into a table.
//
// An engine is a [Solver]. [Request.Run] gives it a [Build], which it fills.
package work

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// Settings are how the work is to be done, as solve.Options describes them. None changes the table.
type Settings struct {
	Workers         int
	Memory          int64
	General         bool
	CheckpointEvery time.Duration
	MaxPositions    uint64
	Progress        func(Progress)
	Notice          func(string)
	// Fault is called before each write and sync, and its error takes their place.
	Fault func(operation string) error
}

// WithDefaults checks the settings, and fills in those that are zero.
func (s Settings) WithDefaults() (Settings, error) {
	if s.Workers < 0 || s.Memory < 0 || s.CheckpointEvery < 0 {
		return s, fault.Errorf(fault.ErrOptions, "workers, memory and the time between checkpoints cannot be negative")
	}
	if s.Memory == 0 {
		s.Memory = DefaultMemory()
	}
	if s.Memory < leastMemory {
		return s, fault.Errorf(fault.ErrMemory, "no job can work within %s of memory; allow %s or more", Size(s.Memory), Size(MinMemory))
	}
	if s.Workers == 0 {
		s.Workers = runtime.GOMAXPROCS(0)
	}
	s.Workers = int(min(int64(s.Workers), HeapShare(s.Memory)/workerHeap, maxWorkers))
	if s.CheckpointEvery == 0 {
		s.CheckpointEvery = 30 * time.Second
	}
	if s.Notice == nil {
		s.Notice = func(string) {}
	}
	if s.Fault == nil {
		s.Fault = func(string) error { return nil }
	}
	return s, nil
}

// A Request is a checked request for a table.
type Request struct {
	Settings
	Game  games.Game
	Kind  *index.Kind
	Shape games.Shape
	Path  string
	// Header has what is known beforehand. The engine adds what it finds.
	Header *store.Header
	// From, unless nil, is a table to take solved values from.
	From *store.File
	// Lend, unless nil, gets the finished table in place of Path, and no work is kept.
	Lend func(*store.File) error
}

// NewRequest asks for these values of g, or with none the usual ones, at path.
func NewRequest(g games.Game, path string, asked games.Values, s Settings) (*Request, error) {
	s, err := s.WithDefaults()
	if err != nil {
		return nil, err
	}
	values, err := HeldValues(g, asked)
	if err != nil {
		return nil, err
	}
	g = index.GameFor(g, values)
	kind, shape := index.Of(g)
	h := &store.Header{Rules: g.Rules(), Values: values, Columns: index.Describe(g).Columns(values),
		Index: kind.Name, Start: g.Start(), Positions: shape.Size}
	h.Require(kind.Since)
	if !h.Rules.Declared.IsZero() {
		h.Require(index.DeclaredSince)
	}
	if h.Rules.Cyclic() {
		h.Require(store.CyclesSince)
	}
	for k := range value.Each(values) {
		h.Require(k.Since)
	}
	texts := []string{h.Rules.Game, h.Rules.Text, string(h.Start), h.Rules.Declared.Name, h.Rules.Declared.About}
	for _, p := range slices.Concat(h.Rules.Params, h.Rules.Extent) {
		texts = append(texts, p.Name, p.Value)
	}
	switch {
	case h.Rules.Game == "" || !utf8.ValidString(strings.Join(texts, " ")):
		return nil, fmt.Errorf("%w: a game needs a name, and its rules and start must be UTF-8 text", games.ErrRules)
	case shape.Size > store.MaxPositions:
		return nil, fault.Errorf(fault.ErrNoSpace, "%d positions are more than a table can hold", shape.Size)
	}
	return &Request{Settings: s, Game: g, Kind: kind, Shape: shape, Path: path, Header: h}, nil
}

// HeldValues returns the values that a table of g holds when these are asked for.
func HeldValues(g games.Game, asked games.Values) (games.Values, error) {
	name, d := g.Rules().Game, index.Describe(g)
	_, misere := g.(games.MisereHeaps)
	for k := range value.Each(asked & d.Applicable()) {
		if held := k.Value | d.Required(); k.Alone && !held.Has(asked) {
			return 0, fault.Errorf(fault.ErrOptions, "a table of %v values cannot hold %v too; build one of each", k.Value, asked&^held)
		} else if k.Alone {
			return held, nil
		}
	}
	switch all := d.Applicable(); {
	case g.Rules().Declared.Parts && d.Kind == games.WinDrawLoss && !asked.Has(games.Canonical):
		return 0, fmt.Errorf("%w: parts add up in impartial normal play; where the players' moves differ they need --values canonical", games.ErrRules)
	case d.Parts && d.Cycles:
		return 0, fmt.Errorf("%w: %s has both parts and cycles; keep the parts in one position", games.ErrRules, name)
	case !d.Kind.Valid() || d.Parts && d.Kind != games.Normal && !misere && !asked.Has(games.Canonical):
		return 0, fmt.Errorf("%w: %s has the kind %q, which is unknown or cannot have parts", games.ErrRules, name, d.Kind)
	case asked == 0:
		return d.Usual(), nil
	case !all.Has(asked):
		return 0, fault.Errorf(fault.ErrOptions, "this %s table cannot hold %v; choose --values from %v", name, asked&^all, all)
	}
	return asked | d.Required(), nil
}

// Close releases the table to take values from.
func (r *Request) Close() {
	if r.From != nil {
		_ = r.From.Close() // it was only read
	}
}
