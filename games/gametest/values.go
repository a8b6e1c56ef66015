package gametest

import (
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A value is all that a table can say of a position, for the player to move.
type value struct {
	// score is the margin in a Scoring game, and otherwise +1, 0 or -1.
	score int64
	// grundy is the plain mex, which in a Poisoned game is the Grundy value plus 1.
	grundy               uint64
	remoteness, distance uint64
}

func (v value) String() string {
	return fmt.Sprintf("{score %d, mex %d, remoteness %d, distance %d}", v.score, v.grundy, v.remoteness, v.distance)
}

// A step is a move, with the value of what it leaves.
type step struct {
	to     value
	points int64
	again  bool
}

// evaluate applies the definitions of the values to one position.
func (c *check) evaluate(steps []step, end int64) value {
	kind := c.rules.Kind
	v := value{score: end}
	switch kind {
	case games.Normal:
		v.score = -1
	case games.Misere, games.Poisoned:
		v.score = +1
	default:
	}
	seen := make([]bool, len(steps)+1)
	for i, s := range steps {
		score, remoteness := s.points-s.to.score, s.to.remoteness+1
		if s.again {
			score = s.points + s.to.score
		}
		hurries := score > 0
		if i == 0 || score > v.score || score == v.score && hurries == (remoteness < v.remoteness) {
			v.score, v.remoteness = score, remoteness
		}
		v.distance = max(v.distance, s.to.distance+1)
		if s.to.grundy < uint64(len(seen)) {
			seen[s.to.grundy] = true
		}
	}
	if kind == games.Normal || kind == games.Poisoned {
		v.grundy = uint64(slices.Index(seen, false))
	}
	if kind == games.Scoring || v.score == 0 || c.shape.Parts {
		v.remoteness = 0
	}
	return v
}

// add returns the value of a sum in normal play.
func add(a, b value) value {
	sum := value{score: -1, grundy: a.grundy ^ b.grundy, distance: a.distance + b.distance}
	if sum.grundy != 0 {
		sum.score = +1
	}
	return sum
}

// evaluateOptions values a key from its options, if they are all known.
func (c *check) evaluateOptions(options []games.Option, end int32, known func(games.Key) (value, bool)) (value, bool) {
	steps := make([]step, 0, len(options))
	for i, o := range options {
		v, ok := known(o.Key)
		switch {
		case !ok:
			return value{}, false
		case i > 0 && options[i-1].More:
			steps[len(steps)-1].to = add(steps[len(steps)-1].to, v)
		default:
			steps = append(steps, step{v, int64(o.Points), o.Again})
		}
	}
	return c.evaluate(steps, int64(end)), true
}

// checkValue values n from its moves alone, and holds the index against that.
func (c *check) checkValue(n *node) {
	if !n.listed {
		return
	}
	steps := make([]step, len(n.moves))
	for i, m := range n.moves {
		to := c.nodes[m.To]
		if to == nil || !to.valued {
			return
		}
		steps[i] = step{to.value, m.Points - m.Conceded, m.Again}
	}
	n.value, n.valued = c.evaluate(steps, n.end), true
	if n.keys == nil {
		return
	}
	var layers uint64
	for _, k := range n.keys {
		layers += c.keyNode(k).layer
	}
	if c.shape.LayerIsDistance && layers != n.value.distance {
		c.fail("Shape.LayerIsDistance is set, but %s has layer %d and distance %d", quote(n.position), layers, n.value.distance)
	}
	if len(n.keys) == 1 && c.tally() == nil {
		k := c.keyNode(n.keys[0])
		if k.first == nil {
			k.first = n
		}
		if !c.agree(k.first.value, n.value) {
			c.fail("%s and %s share a key but not their values: %v and %v", quote(k.first.position), quote(n.position), k.first.value, n.value)
		}
	}
	if stored, ok := c.storedValue(n); ok && !c.agree(stored, n.value) {
		c.fail("%s is worth %v by its moves, but %v by its keys", quote(n.position), n.value, stored)
	}
}

// agree compares values. Where parts may cancel, keys need not keep the distance.
func (c *check) agree(a, b value) bool {
	if c.shape.Parts && !c.shape.LayerIsDistance {
		a.distance = b.distance
	}
	return a == b
}

// storedValue returns what a table would say of n. The search values the
// options' keys first, so one step of the recursion is enough.
func (c *check) storedValue(n *node) (v value, ok bool) {
	for i, key := range n.keys {
		k := c.keyNode(key)
		if !k.valued {
			if k.value, k.valued = c.evaluateOptions(k.options, k.end, c.knownKey); !k.valued {
				return value{}, false
			}
		}
		if i == 0 {
			v = k.value
		} else {
			v = add(v, k.value)
		}
	}
	if t := c.tally(); t != nil {
		v.score = t.Score(n.position, v.score)
	}
	return v, true
}

func (c *check) knownKey(k games.Key) (value, bool) {
	if n := c.keys[k]; n != nil {
		return n.value, n.valued
	}
	return value{}, false
}

// solveRanks extends c.ranks to the first count keys of a dense index. It
// reports false if they are too many, or if an option's rank does not fall.
func (c *check) solveRanks(count uint64) bool {
	if count > min(c.shape.Size, uint64(c.limit)) {
		return false
	}
	known := func(k games.Key) (value, bool) {
		if k.Hi != 0 || k.Lo >= uint64(len(c.ranks)) {
			return value{}, false
		}
		return c.ranks[k.Lo], true
	}
	for rank := uint64(len(c.ranks)); rank < count; rank++ {
		options, end := c.index.Options(games.Key{Lo: rank}, nil)
		v, ok := c.evaluateOptions(options, end, known)
		if !ok {
			return false
		}
		c.ranks = append(c.ranks, v)
	}
	return true
}
