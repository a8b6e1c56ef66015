package tablebase_test

import (
	"cmp"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestTheFormatPageIsEnough reads the golden tables with the reader of docs/format.md, and
// requires that between them they use every part of the format.
func TestTheFormatPageIsEnough(t *testing.T) {
	all, used, read := goldenTables(t), map[string]bool{}, 0
	for _, golden := range all {
		t.Run(golden.Name, func(t *testing.T) {
			defer func() {
				if fault := recover(); fault != nil {
					t.Errorf("the file is not as the page says: %v", fault)
				}
			}()
			table := docOpen(golden.path())
			checkByThePage(t, golden, table)
			for part := range table.uses {
				used[part] = true
			}
			read++
		})
	}
	if read < len(all) {
		return // some failed, or -run left them out
	}
	for _, part := range []string{
		"dense", "discovered", "recorded", "tiered", "scoring remoteness", "normal round", "recorded with cycles", "an infinite value",
		"values in mode 0", "values in mode 1", "values in mode 2", "bits in mode 0", "bits in mode 1", "keys in mode 0", "keys in mode 1",
		"several blocks of values", "several blocks of bits", "several blocks of keys", "several blocks of blobs",
		"several packs of values", "several packs of bits", "several packs of keys", "several packs of blobs",
		"128-bit keys", "several X blobs", "an empty blob",
		"normal outcome", "normal grundy", "normal remoteness", "normal distance", "misere outcome", "misere remoteness",
		"poisoned outcome", "poisoned grundy", "poisoned remoteness",
		"win-draw-loss outcome", "win-draw-loss remoteness", "win-draw-loss distance", "scoring score", "scoring distance",
		"recorded normal", "recorded misere", "recorded win-draw-loss", "recorded scoring",
		"flag 1 on", "flag 1 off", "flag 2 on", "flag 2 off", "flag 4 on", "flag 4 off", "flag 8 on", "flag 8 off",
		"the symmetry mirror", "the symmetry half-turn", "the symmetry rectangle", "the symmetry square",
		"the symmetry sorted", "the symmetry permutations", "parts",
		"a form in a regions table", "a form in a recorded table", "a product in a quotient",
		"an answer for Chomp", "an answer for a heap", "an answer through a period", "an answer by name", "a list of moves",
	} {
		if !used[part] {
			t.Errorf("no golden table has: %s", part)
		}
	}
}

func checkByThePage(t *testing.T, golden goldenTable, table *docTable) {
	if table.digest != golden.Digest || table.Digest != golden.Digest {
		t.Errorf("the content's digest is %s and the header's %s; want %s", table.digest, table.Digest, golden.Digest)
	}
	if counts, largest := table.summary(); counts != table.Counts || !reflect.DeepEqual(largest, table.Largest) {
		t.Errorf("the content has counts %v and largest %v; the header has %v and %v", counts, largest, table.Counts, table.Largest)
	}
	table.use(true, table.Index)
	for column := range strings.SplitSeq(table.Columns, ",") {
		table.use(true, table.Rules.Kind+" "+column)
	}
	var recorded *docGame
	if table.Index == "recorded" {
		recorded = table.recorded()
		checkRecordedByThePage(t, table, recorded)
	}
	checkAlgebraByThePage(t, golden, table, recorded)
	for _, want := range golden.Answers {
		want.Value = nil
		slot, ok := table.locate(want.At, recorded)
		if !ok {
			continue
		}
		got := table.answer(slot)
		switch {
		case recorded != nil:
			moves := recorded.moveList(slot)
			got.Distance, got.Moves = cmp.Or(got.Distance, &recorded.positions[slot].distance), &moves
			got.Infinite = table.infinite(recorded, slot)
			table.use(want.Moves != nil, "a list of moves")
		case got.Distance == nil:
			want.Distance = nil // only the game can tell it
		}
		want.compare(t, got)
	}
}

// checkRecordedByThePage checks the order of the slots, the turns and the end values, and finds a sample of the names.
func checkRecordedByThePage(t *testing.T, table *docTable, g *docGame) {
	table.use(true, "recorded "+table.Rules.Kind)
	if d := g.declared; d != nil {
		table.use(true, "the symmetry "+d.Symmetry)
		table.use(d.Parts, "parts")
	}
	table.use(len(g.index) > 1, "several X blobs")
	for _, flag := range []uint64{docLiterals, docTurns, docLabels, docTails} {
		table.use(g.flags&flag != 0, fmt.Sprintf("flag %d on", flag))
		table.use(g.flags&flag == 0, fmt.Sprintf("flag %d off", flag))
	}
	for i, p := range g.positions {
		slot := uint64(i)
		if i > 0 && g.positions[i-1].distance == p.distance && g.positions[i-1].name >= p.name {
			t.Fatalf("%s is out of order", p.name)
		}
		if g.declared.stored(p.name) != p.name {
			t.Fatalf("%s is not the least of its images", p.name)
		}
		var distance uint64
		for _, m := range p.moves {
			distance = max(distance, g.positions[m.to].distance+1)
		}
		if table.use(table.cyclic(), "recorded with cycles"); table.cyclic() {
			distance = 0
		}
		if p.distance != distance {
			t.Fatalf("%s has distance %d, but by its moves %d", p.name, p.distance, distance)
		}
		if p.second != strings.HasSuffix(p.name, "@2") {
			t.Fatalf("%s has the wrong player to move", p.name)
		}
		if len(p.moves) == 0 && !table.impartial() && table.result(slot) != []string{"loss", "draw", "win"}[1+max(-1, min(1, p.end))] {
			t.Fatalf("%s has the end value %d, but is a %s", p.name, p.end, table.result(slot))
		}
		if i%(1+len(g.positions)/100) == 0 {
			if found, ok := g.find(p.name); !ok || found != slot {
				t.Fatalf("%s is in slot %d, but the index says %d, %v", p.name, slot, found, ok)
			}
		}
	}
}

func (t *docTable) flag(name string) (string, bool) {
	for _, p := range slices.Concat(t.Rules.Params, t.Rules.Extent) {
		if p.Name == name {
			return p.Value, true
		}
	}
	return "", false
}

// locate finds a position's slot. It reports false where the page leaves that to the game.
func (t *docTable) locate(position string, recorded *docGame) (slot uint64, ok bool) {
	_, singleHeaps := t.flag("max")
	switch {
	case recorded != nil && recorded.declared != nil && recorded.declared.Parts && strings.Contains(position, "+"):
	case recorded != nil:
		slot, ok = recorded.find(recorded.declared.stored(position))
		insist(ok, "%s is not in the index", position)
		t.use(true, "an answer by name")
		return slot, true
	case t.Rules.Game == "chomp":
		text, _ := t.flag("rows")
		rows := must(strconv.ParseInt(text, 10, 64))
		for i, length := range strings.Split(position, ",") {
			n, above := must(strconv.ParseInt(length, 10, 64)), rows-int64(i)
			slot += new(big.Int).Binomial(n-1+above, above).Uint64()
		}
		t.use(true, "an answer for Chomp")
		return slot, true
	case singleHeaps && !strings.Contains(position, ","):
		heap := must(strconv.ParseUint(position, 10, 64))
		t.use(true, "an answer for a heap")
		t.use(heap >= t.Positions, "an answer through a period")
		return t.slot(heap), true
	}
	return 0, false
}

// answer returns the values that a slot's columns hold.
func (t *docTable) answer(slot uint64) (a goldenAnswer) {
	result := t.result(slot)
	a.Result = &result
	if g, ok := t.grundy(slot); ok {
		a.Grundy = &g
	}
	if column := t.columns['s']; column != nil {
		score := unzigzag(column[slot])
		a.Score = &score
	}
	if column := t.columns['r']; column != nil && column[slot] > 0 {
		remoteness := (column[slot] - 1) / 2
		a.Remoteness = &remoteness
	}
	if column := t.columns['d']; column != nil {
		a.Distance = &column[slot]
	}
	return a
}

// infinite spells a slot's Grundy value if that is infinite.
func (t *docTable) infinite(g *docGame, slot uint64) *string {
	if rounds := t.columns['n']; rounds == nil || rounds[slot] > 0 {
		return nil
	}
	var set []uint64
	for _, m := range g.positions[slot].moves {
		if value, ok := t.grundy(uint64(m.to)); ok {
			set = append(set, value)
		}
	}
	slices.Sort(set)
	spelt := "∞(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(slices.Compact(set)), "[]"), " ", ",") + ")"
	t.use(true, "an infinite value")
	return &spelt
}
