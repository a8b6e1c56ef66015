package tablebase_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"strings"
)

// The flags of the I blob.
const (
	docLiterals = 1 << iota
	docTurns
	docLabels
	docTails
)

type docLabel struct {
	name             string
	points, conceded int64
	again            bool
}

type docMove struct {
	docLabel
	docTail
	to int64
}

type docPosition struct {
	name     string
	second   bool
	distance uint64
	end      int64
	moves    []docMove
}

// A docGame is a recorded game, decoded.
type docGame struct {
	flags, perBlob uint64
	positions      []docPosition // by slot
	index          [][]byte
	declared       *docDeclared
}

func (t *docTable) recorded() *docGame {
	info := docBytes(t.blobs['I'][0])
	g := &docGame{flags: info.u(), perBlob: info.u(), positions: make([]docPosition, t.slots), index: t.blobs['X'], declared: t.Rules.Declared}
	info.end()
	insist(uint64(len(g.index)) == t.slots/2048|1, "%d X blobs for %d positions", len(g.index), t.slots)
	insist((g.flags&docLabels != 0) == (t.blobs['L'] != nil), "the flags are wrong about L blobs")
	for i, n := range pieces(t.slots, 512) {
		docNames(t.blobs['N'][i], g.positions[i*512:][:n])
	}
	for i, n := range pieces(t.slots, g.perBlob) {
		positions := g.positions[uint64(i)*g.perBlob:][:n]
		docMoves(t.blobs['M'][i], positions)
		if g.flags&docLabels != 0 {
			docMoveLabels(t.blobs['L'][i], positions, g.flags&docTails != 0)
		}
	}
	return g
}

func docNames(b docBytes, positions []docPosition) {
	before := ""
	for i := range positions {
		head := b.u()
		before = before[:head/2] + string(b.take(b.u()))
		positions[i].name, positions[i].second = before, head%2 == 1
	}
	b.end()
}

func docMoves(b docBytes, positions []docPosition) {
	distance := b.u()
	for i := range positions {
		head := b.u()
		distance += head % 2
		positions[i].distance, positions[i].moves = distance, make([]docMove, head/2)
		if head/2 == 0 {
			positions[i].end = b.s()
		}
	}
	var before []docMove
	for _, p := range positions {
		var guess int64
		for i := range p.moves {
			if i < len(before) {
				guess = before[i].to
			}
			guess += b.s()
			p.moves[i].to = guess
		}
		before = p.moves
	}
	b.end()
}

func docMoveLabels(b docBytes, positions []docPosition, tails bool) {
	var labels []docMove
	for _, p := range positions {
		for i := range p.moves {
			k := b.u()
			if k == 0 {
				head := b.u()
				label := docMove{docLabel: docLabel{string(b.take(head / 2)), b.s(), b.s(), head%2 == 1}}
				if tails {
					label.docTail = b.tail()
				}
				labels = append(labels, label)
				k = uint64(len(labels))
			}
			p.moves[i].docLabel, p.moves[i].docTail = labels[k-1].docLabel, labels[k-1].docTail
		}
	}
	b.end()
}

// find returns the slot of a name, by way of the X blobs.
func (g *docGame) find(name string) (slot uint64, ok bool) {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	h, blobs := hash.Sum64(), uint64(len(g.index))
	b := docBytes(g.index[h%blobs])
	for tags := b.take(2 * b.u()); len(tags) > 0; tags = tags[2:] {
		slot += b.u()
		if binary.LittleEndian.Uint16(tags) == uint16(h/blobs) && g.positions[slot].name == name {
			return slot, true
		}
	}
	b.end()
	return 0, false
}

// moveList spells a slot's moves as the golden answers do.
func (g *docGame) moveList(slot uint64) string {
	var words []string
	for moves := g.positions[slot].moves; len(moves) > 0; moves = moves[1:] {
		m := moves[0]
		target := g.declared.turned(g.positions[m.to].name, m.turn)
		for moves[0].more {
			moves = moves[1:]
			target = strings.TrimSuffix(target, "@2") + "+" + g.declared.turned(g.positions[moves[0].to].name, moves[0].turn)
		}
		if m.name == "" {
			m.name = target
			if g.flags&docLiterals != 0 && g.flags&docTurns != 0 {
				m.name = strings.TrimSuffix(target, "@2")
			}
		}
		words = append(words, m.spell(target))
	}
	return strings.Join(words, " ")
}

func (l docLabel) spell(target string) string {
	word := l.name + ">" + target
	if l.points != 0 || l.conceded != 0 {
		word += fmt.Sprintf(":%d:%d", l.points, l.conceded)
	}
	if l.again {
		word += "+"
	}
	return word
}
