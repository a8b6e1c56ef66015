package conway

import (
	"errors"
	"math"
	"slices"
)

// An Arena holds forms, each once, and remembers their sums and comparisons.
// They last as long as it does. Neither an arena nor its forms are safe for
// concurrent use: give each goroutine its own.
type Arena struct {
	nodes []node
	// pool holds every node's options.
	pool []id
	// table finds a node by its options: open addressing, 0 for a free place.
	table []id
	// atoms holds the value of each node that is a NumberUpStar, and atomIDs finds it.
	atoms   []NumberUpStar
	atomIDs map[NumberUpStar]id

	order        orderCache
	sums         map[[2]id]id
	negatives    map[id]id
	thermographs map[id]*thermograph
	spellings    map[id]*spelling

	work int64
	// stack holds the options of the sums in progress.
	stack []id
	draft draft
}

// An id is a node's index. Node 0 is the game 0.
type id uint32

// maxNodes leaves an id's top bit to the order cache.
const maxNodes = 1 << 31

// A node is a canonical form.
type node struct {
	// rough holds the stops' rough values, which settle most comparisons.
	rough [2]int32
	// stop holds the numbers that play reaches with Left and with Right to begin.
	stop [2]id
	// The options are at first in the pool: Left's and then Right's, each in rising order.
	first uint32
	count [2]uint16
	// atom is 1 more than its index in atoms, or 0 if it is no NumberUpStar.
	// Such a node's options are made when they are first needed.
	atom uint32
	// depth is 0 for an atom, and otherwise 1 more than that of its deepest option.
	depth uint16
	// wins says whether each player wins by moving first.
	wins [2]bool
}

// A Form is a game in canonical form. It belongs to the arena that made it, and
// mixes only with that arena's forms. The zero Form is no game; see [Arena.Zero].
type Form struct {
	arena *Arena
	id    id
}

// NewArena returns an arena that may take [DefaultWork] steps.
func NewArena() *Arena {
	a := &Arena{
		table: make([]id, 64), order: orderCache{entries: make([]uint64, 256)}, work: DefaultWork,
		atomIDs: map[NumberUpStar]id{}, sums: map[[2]id]id{}, negatives: map[id]id{},
		thermographs: map[id]*thermograph{}, spellings: map[id]*spelling{},
	}
	a.atom(NumberUpStar{})
	return a
}

// Allow sets how many more steps the arena may take. A step is a look at one
// option, so steps bound both time and memory. An arena that has run out is
// sound, and goes on when it is allowed more.
func (a *Arena) Allow(steps int64) { a.work = steps }

func (a *Arena) spend(steps int) {
	if a.work -= int64(steps); a.work < 0 {
		panic(errNoWork)
	}
}

var errNoWork = tooLarge("the canonical form takes too long to work out")

// Bytes returns roughly the memory that the arena holds.
func (a *Arena) Bytes() int64 {
	return int64(32*cap(a.nodes) + 4*(cap(a.pool)+len(a.table)) + 8*(len(a.order.entries)+len(a.draft.marks)) +
		24*(len(a.sums)+len(a.negatives)) + 300*(len(a.thermographs)+len(a.spellings)))
}

// Zero returns the game in which neither player can move.
func (a *Arena) Zero() Form { return Form{a, 0} }

func (a *Arena) own(f Form) id {
	if f.arena != a {
		panic(failure{errors.New("conway: the form is not of this arena")})
	}
	return f.id
}

// Options returns what a player can move to, in no particular order.
func (f Form) Options(s Side) (forms []Form, err error) {
	defer f.arena.catch(&err)
	return f.arena.forms(f.arena.options(f.id, s)), nil
}

func (a *Arena) forms(ids []id) []Form {
	forms := make([]Form, len(ids))
	for i, g := range ids {
		forms[i] = Form{a, g}
	}
	return forms
}

// options returns a part of the pool. It stays right if the pool moves, since
// the pool is only appended to.
func (a *Arena) options(g id, s Side) []id {
	n := &a.nodes[g]
	if n.count == [2]uint16{} && g != 0 {
		a.expand(g)
		n = &a.nodes[g]
	}
	first := n.first + uint32(s)*uint32(n.count[Left])
	return a.pool[first : first+uint32(n.count[s])]
}

func (a *Arena) isNumber(g id) bool { return a.nodes[g].stop[Left] == g }

func (a *Arena) setOptions(n *node, options [2][]id) {
	if max(len(options[Left]), len(options[Right])) > math.MaxUint16 || uint64(len(a.pool)) > math.MaxUint32-2*math.MaxUint16 {
		panic(tooLarge("there are too many options"))
	}
	n.first, n.count = uint32(len(a.pool)), [2]uint16{uint16(len(options[Left])), uint16(len(options[Right]))}
	a.pool = append(append(a.pool, options[Left]...), options[Right]...)
}

func (a *Arena) push(n node) id {
	if uint64(len(a.nodes)) == maxNodes {
		panic(tooLarge("there are too many forms"))
	}
	a.nodes = append(a.nodes, n)
	return id(len(a.nodes) - 1)
}

// find returns the place in the table that has these sorted options, or the free one for them.
func (a *Arena) find(options [2][]id) *id {
	h := uint64(len(options[Left]))
	for _, list := range options {
		for _, o := range list {
			h = (h + uint64(o) + 1) * golden
			h ^= h >> 32
		}
	}
	for mask := uint64(len(a.table) - 1); ; h++ {
		place := &a.table[h&mask]
		if *place == 0 || slices.Equal(a.options(*place, Left), options[Left]) && slices.Equal(a.options(*place, Right), options[Right]) {
			return place
		}
	}
}

// golden is 2^64 over the golden ratio, which spreads a product's high bits well.
const golden = 0x9e3779b97f4a7c15

// intern returns the node with these options, which it sorts. They must be those
// of a canonical form that is no NumberUpStar.
func (a *Arena) intern(options [2][]id) id {
	slices.Sort(options[Left])
	slices.Sort(options[Right])
	place := a.find(options)
	if *place != 0 {
		return *place
	}
	var n node
	for _, s := range sides {
		n.stop[s] = a.bestStop(s, options[s])
		n.rough[s] = a.nodes[n.stop[s]].rough[s]
		for _, o := range options[s] {
			n.depth = max(n.depth, a.nodes[o].depth+1)
			n.wins[s] = n.wins[s] || !a.nodes[o].wins[s.Other()]
		}
	}
	if n.depth > MaxDepth {
		panic(errTooDeep)
	}
	a.setOptions(&n, options)
	g := a.push(n)
	*place = g
	if 2*(len(a.nodes)-len(a.atoms)) > len(a.table) {
		a.table = make([]id, 2*len(a.table))
		for h := range id(len(a.nodes)) {
			if a.nodes[h].atom == 0 {
				*a.find([2][]id{a.options(h, Left), a.options(h, Right)}) = h
			}
		}
	}
	return g
}

var errTooDeep = tooLarge("a game is nested more than %d deep", MaxDepth)

// bestStop returns the best number that s can reach by one of some options.
func (a *Arena) bestStop(s Side, options []id) id {
	best := a.nodes[options[0]].stop[s.Other()]
	for _, o := range options[1:] {
		if stop := a.nodes[o].stop[s.Other()]; a.noBetter(s, best, stop) {
			best = stop
		}
	}
	return best
}
