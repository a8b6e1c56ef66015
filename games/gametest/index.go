package gametest

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// A keyNode is what the index says of one key.
type keyNode struct {
	position games.Position
	layer    uint64
	options  []games.Option
	end      int32
	// represented means that position's moves have been held against options.
	represented bool
	// first is the first valued position that has just this key.
	first  *node
	valued bool
	value  value
}

func keyText(k games.Key) string {
	if k.Hi == 0 {
		return strconv.FormatUint(k.Lo, 10)
	}
	return fmt.Sprintf("%#x%016x", k.Hi, k.Lo)
}

func (c *check) checkShape() {
	s := c.shape
	if s.Size == 0 && (s.KeyBits < 0 || s.KeyBits > 128) {
		c.fail("Shape.KeyBits is %d; a key has 128 bits at most", s.KeyBits)
	}
	if _, misere := c.game.(games.MisereHeaps); s.Parts && c.rules.Kind != games.Normal && !misere {
		c.fail("Shape.Parts is set in a %s game, but only normal play splits into parts", c.rules.Kind)
	}
	if s.Grows != "" && (s.Size == 0 || !c.rules.Extent.Has(s.Grows)) {
		c.fail("Shape.Grows is %q, which is not an extent of a dense index", s.Grows)
	}
	if _, ok := c.game.(games.Heaps); ok && (s.Size == 0 || !s.Parts) {
		c.fail("a game on Heaps needs a dense index with Parts")
	}
}

// inRange reports whether the shape allows k.
func (c *check) inRange(k games.Key) bool {
	switch {
	case c.shape.Size > 0:
		return k.Hi == 0 && k.Lo < c.shape.Size
	case k.Hi > 0:
		return 64+bits.Len64(k.Hi) <= c.shape.KeyBits
	default:
		return bits.Len64(k.Lo) <= c.shape.KeyBits
	}
}

// keysOf returns the keys of a position that the table should hold, or nil if
// they break the contract.
func (c *check) keysOf(p games.Position) []games.Key {
	marker := games.Key{Hi: 1<<64 - 1, Lo: 1<<64 - 1}
	keys, ok := c.index.Keys(p, append(make([]games.Key, 0, 2), marker))
	switch {
	case !ok:
		c.fail("Keys says that %s is beyond the extent, but the table's own positions lead to it", quote(p))
	case len(keys) == 0 || keys[0] != marker:
		c.fail("Keys(%s) does not append to dst", quote(p))
	case len(keys) == 1 || len(keys) > 2 && !c.shape.Parts:
		c.fail("%s has %d keys; a position has one, or more with Shape.Parts", quote(p), len(keys)-1)
	case slices.ContainsFunc(keys[1:], func(k games.Key) bool { return !c.inRange(k) }):
		c.fail("a key of %s is outside Shape.Size or Shape.KeyBits", quote(p))
	default:
		return keys[1:]
	}
	return nil
}

// keyNode returns what the index says of k, checking it the first time.
func (c *check) keyNode(k games.Key) *keyNode {
	if n := c.keys[k]; n != nil {
		return n
	}
	n := &keyNode{position: c.index.Position(k), layer: c.index.Layer(k)}
	marker := games.Option{Key: games.Key{Hi: 1<<64 - 1}, Points: -1}
	n.options, n.end = c.index.Options(k, []games.Option{marker})
	c.keys[k] = n
	if len(n.options) == 0 || n.options[0] != marker {
		c.fail("Options(%s) does not append to dst", keyText(k))
	} else {
		n.options = slices.Clone(n.options[1:])
	}
	if keys := c.keysOf(n.position); keys != nil && !slices.Equal(keys, []games.Key{k}) {
		c.fail("Position(%s) is %s, which does not have just that key", keyText(k), quote(n.position))
	}
	if c.shape.Size == 0 && n.layer >= games.MaxLayers {
		c.fail("the layer of %s is %d, not below MaxLayers", quote(n.position), n.layer)
	}
	if n.end != 0 && c.rules.Kind.Impartial() {
		c.fail("Options gives %s the end value %d in an impartial game", quote(n.position), n.end)
	}
	for i, o := range n.options {
		switch {
		case o.More && (!c.shape.Parts || i == len(n.options)-1):
			c.fail("an option of %s sets More, but no part can follow", quote(n.position))
		case !c.inRange(o.Key):
			c.fail("option %s of %s is outside Shape.Size or Shape.KeyBits", keyText(o.Key), quote(n.position))
		case c.cyclic:
		case c.shape.Size > 0 && o.Key.Lo >= k.Lo:
			c.fail("the rank does not fall from %s (%d) to its option %d", quote(n.position), k.Lo, o.Key.Lo)
		case c.index.Layer(o.Key) >= n.layer:
			c.fail("the layer does not fall from %s (%d) to its option %s", quote(n.position), n.layer, quote(c.index.Position(o.Key)))
		}
	}
	return n
}

// checkRepresentative checks the position that stands for k, which play may
// never reach, unless it is the one just checked.
func (c *check) checkRepresentative(k games.Key, checked games.Position) {
	n := c.keyNode(k)
	if !n.represented && n.position != checked {
		c.checkSpelling(n.position)
		if other := (&node{position: n.position}); c.list(other) {
			c.checkOptions(other, []games.Key{k})
		}
	}
	n.represented = true
}

// A result is what a move leaves, in a form in which moves and options can be compared.
type result struct {
	keys   string
	points int64
	again  bool
}

// resultOf sorts parts and drops those that add nothing to a sum: the ones
// without options, and equal pairs. It leaves out the points of a Tallied game,
// whose keys keep score in a unit of their own; its values are compared instead.
func (c *check) resultOf(keys []games.Key, points int64, again bool) result {
	var parts []string
	for _, k := range keys {
		if c.shape.Parts && c.inRange(k) && len(c.keyNode(k).options) == 0 {
			continue
		}
		if at, twice := slices.BinarySearch(parts, keyText(k)); twice {
			parts = slices.Delete(parts, at, at+1)
		} else {
			parts = slices.Insert(parts, at, keyText(k))
		}
	}
	if c.tally() != nil {
		points = 0
	}
	return result{strings.Join(parts, " "), points, again}
}

// splitMoves groups options into moves, each the parts that it leaves.
func splitMoves(options []games.Option) (moves [][]games.Option) {
	first := 0
	for i, o := range options {
		if !o.More {
			moves = append(moves, options[first:i+1])
			first = i + 1
		}
	}
	return moves
}

// checkOptions checks that n's moves and its keys' options lead to the same places.
func (c *check) checkOptions(n *node, keys []games.Key) {
	if keys == nil {
		return
	}
	var options []result
	isMove := map[result]bool{}
	for i, k := range keys {
		for _, parts := range splitMoves(c.keyNode(k).options) {
			left := slices.Concat(keys[:i], keys[i+1:])
			for _, o := range parts {
				left = append(left, o.Key)
			}
			r := c.resultOf(left, int64(parts[0].Points), parts[0].Again)
			options, isMove[r] = append(options, r), false
		}
	}
	for _, m := range n.moves {
		left := c.keysOf(m.To)
		if left == nil {
			return
		}
		r := c.resultOf(left, m.Points-m.Conceded, m.Again)
		if _, isOption := isMove[r]; !isOption {
			c.fail("Options lacks move %q of %s (keys %s, points %d, again %t)", moveName(m), quote(n.position), r.keys, r.points, r.again)
		}
		isMove[r] = true
	}
	for _, r := range options {
		if !isMove[r] {
			c.fail("Options gives %s an option that is none of its moves (keys %s, points %d, again %t)", quote(n.position), r.keys, r.points, r.again)
		}
	}
	if end := c.keyNode(keys[0]).end; len(n.moves) == 0 && c.tally() == nil && int64(end) != n.end {
		c.fail("the end value of %s is %d, but Options says %d", quote(n.position), n.end, end)
	}
}
