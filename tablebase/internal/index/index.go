// Package index turns positions into slots of a table, and back. Each kind of
// index is one implementation of [Index], in a file of its own, with a [Kind]
// that describes it. Nothing else asks which kind it has.
package index

import (
	"context"
	"errors"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// kinds is in the order in which they are offered a game. The last takes any.
var kinds = []*Kind{Tiered, Quotient, Regions, Dense, Discovered, Recorded}

// An Index is that of one open table. It is safe for goroutines.
type Index interface {
	// Game returns the rules that the table answers by.
	Game() games.Game
	Shape() games.Shape

	// Keys appends the key of p, or those of its parts.
	Keys(p games.Position, dst []games.Key) ([]games.Key, error)
	// Slot returns where a key's values are.
	Slot(k games.Key) (uint64, error)
	// Miss returns what an error from Keys, Slot or the game means for p, which was
	// asked for with that player to move, or 0: a *Beyond, if another table could hold it.
	Miss(err error, p games.Position, toMove games.Player) error

	// Void returns those of the 64 slots from 64 times word on that are no position.
	Void(word uint64) uint64
	// KeysAt fills dst with the keys of the slots from first on.
	KeysAt(first uint64, dst []games.Key) error
	// Position returns a position whose only key is k.
	Position(k games.Key) (games.Position, error)
	// Distance is for an index with Shape.LayerIsDistance.
	Distance(k games.Key) (uint64, error)

	// CheckRoots proves that the table holds the positions from which its game is found.
	CheckRoots() error
	// Options appends a slot's options by the game's plain rules, with slots for
	// keys. It proves that they are in the table, and that the slot is rightly indexed.
	Options(slot uint64, dst []games.Option) (options []games.Option, end int32, err error)
	// Sweep cuts the slots into runs, from the end positions up, and visits each
	// with an index whose Options is quick for it.
	Sweep(ctx context.Context, arena *memory.Arena, workers int, visit func(x Index, first, end uint64) error) error
}

// A Kind describes one implementation of Index.
type Kind struct {
	// Name is what a header calls it, and Since the first format version that has it.
	Name  string
	Since int
	// SelfContained means that the table holds the moves too, so it needs no game
	// to answer, and its rules cannot be made again from their flags.
	SelfContained bool
	// ByDistance means that the slots are in order of distance from the end.
	ByDistance bool
	// tiers means that the slots are in groups, that some are no position, and that moves may go round.
	tiers bool
	// exact means that a table with no period lacks whatever holds does not report.
	exact bool

	// takes returns the shape of a game that has this kind of index.
	takes func(g games.Game) (games.Shape, bool)
	// suits reports whether a header has the series and facts of this kind, and no other's.
	suits func(h *store.Header) bool
	// holds reports whether a table of g is sure to hold p.
	holds func(g games.Game, p games.Position) bool
	open  func(f *store.File, g games.Game) (Index, error)
	// quotient reads the monoid in which positions add. It is nil if their stored values do.
	quotient func(f *store.File) (*monoid.Quotient, error)
}

// Of returns the kind of index that a game has, and its shape.
func Of(g games.Game) (kind *Kind, shape games.Shape) {
	for _, kind = range kinds {
		var ok bool
		if shape, ok = kind.takes(g); ok {
			break
		}
	}
	return kind, shape
}

// Describe returns all about g that decides which values it has.
func Describe(g games.Game) value.Game {
	kind, shape := Of(g)
	_, heaps := g.(games.Heaps)
	return value.Game{Kind: g.Rules().Kind, Parts: shape.Parts, LayerIsDistance: shape.LayerIsDistance, Heaps: heaps, Partisan: mayBePartisan(g),
		Cycles: kind.tiers || g.Rules().Cyclic(), Tiered: kind.tiers}
}

// Holds reports whether a table of g is sure to hold p, before it is built.
func Holds(g games.Game, p games.Position) bool {
	kind, _ := Of(g)
	return kind.holds(g, p)
}

// Lacks reports whether a table of g is sure not to hold p, given only the name
// of its kind of index and whether it has a period.
func Lacks(name string, periodic bool, g games.Game, p games.Position) bool {
	kind, _ := Of(g)
	return kind.exact && name == kind.Name && !periodic && !kind.holds(g, p)
}

// OpenFile opens a table, and returns the kind of its index too.
func OpenFile(path string) (*store.File, *Kind, error) {
	f, err := store.Open(path)
	if err != nil {
		return nil, nil, err
	}
	h := f.Header()
	switch i := slices.IndexFunc(kinds, func(k *Kind) bool { return k.Name == h.Index && k.Since <= h.Version }); {
	case i < 0:
		err = f.Damaged("%q is no kind of index", h.Index)
	case !kinds[i].suits(&h) || kinds[i].tiers != (h.TieredSlots > 0):
		err = f.Damaged("its header does not suit a %s index", h.Index)
	default:
		return f, kinds[i], nil
	}
	return nil, nil, errors.Join(err, f.Close())
}

// Open returns the index of a table of g. A SelfContained kind takes no game.
func (k *Kind) Open(f *store.File, g games.Game) (Index, error) {
	if !k.SelfContained {
		if own, _ := Of(g); own != k {
			return nil, f.Damaged("its kind of index is not that of its game")
		}
	}
	return k.open(f, g)
}

// Quotient reads a table's misère quotient, which takes no game. It is nil if this kind has none.
func (k *Kind) Quotient(f *store.File) (*monoid.Quotient, error) {
	if k.quotient == nil {
		return nil, nil
	}
	return k.quotient(f)
}

// ErrAbsent marks a position or a key that the table has no slot for.
var ErrAbsent = errors.New("beyond the table")

// A Beyond is a legal position that lies outside a table.
type Beyond struct {
	Position games.Position
	// Detail is a remark on it, if the index has one.
	Detail string
	// Suggest, unless nil, searches for what may have been meant, and words it or returns "".
	Suggest func(games.Position) string
}

func (b *Beyond) Error() string { return ErrAbsent.Error() }

// PositionAt returns the position that a slot stands for.
func PositionAt(x Index, slot uint64) (games.Position, error) {
	var key [1]games.Key
	if err := x.KeysAt(slot, key[:]); err != nil {
		return "", err
	}
	return x.Position(key[0])
}
