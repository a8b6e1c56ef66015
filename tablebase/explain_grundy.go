package tablebase

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/choose"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// grundyStep works out v's Grundy value: by xor if it has several parts, else by mex.
func (t *Table) grundyStep(v *Value) (Step, error) {
	parts, err := t.parts(v.Position)
	if err != nil {
		return Step{}, err
	}
	if len(parts) > 1 {
		return xorStep("part", parts, v.Grundy), nil
	}
	var options []*option
	if t.probe.Heaps != nil {
		options, err = t.appraise(v, t.probe.Heaps.FirstMoves(v.Position, maxRows+1))
	} else {
		options, err = t.allOptions(v)
	}
	if err != nil {
		return Step{}, err
	}
	if slices.ContainsFunc(options, func(o *option) bool { return o.left.Infinite != nil }) {
		return infiniteStep(v, options), nil
	}
	options = slices.DeleteFunc(options, func(o *option) bool { return !o.left.Held.Has(games.Grundy) })

	s := newStep(StepMex, "The Grundy value is the mex of the options' values: the least number that none of them has.", "move", "leaves", "value")
	if t.probe.Kind == games.Poisoned {
		s.Text += " Taking the poison does not count as an option."
	}
	if p := t.probe.Header.Period; p != nil && len(parts) == 1 && parts[0].key.Lo != p.Reduce(parts[0].key.Lo) {
		s.Text += fmt.Sprintf(" The values have the proved period %d from heap %d on, so this heap has the value of heap %d.", p.Period, p.Preperiod, p.Reduce(parts[0].key.Lo))
	}
	if len(options) <= maxRows {
		s.Conclusion = fmt.Sprintf("mex{%s} = %d, so the value is %s.", valueSet(options), v.Grundy, nimber(v.Grundy))
	} else if options, err = t.witnesses(v, options, &s); err != nil {
		return Step{}, err
	}
	for _, o := range options {
		value, err := t.valueByParts(o)
		if err != nil {
			return Step{}, err
		}
		s.add(fault.Brief(referee.MoveName(o.Move)), fault.Brief(o.To), value)
	}
	return s, nil
}

// witnesses stands in for options that are too many to show, with one for each
// value below v's own. For heaps, known holds only the first of them.
func (t *Table) witnesses(v *Value, known []*option, s *Step) ([]*option, error) {
	find := func(value uint64) ([]*option, error) {
		if i := slices.IndexFunc(known, func(o *option) bool { return o.left.Grundy == value }); i >= 0 {
			return known[i : i+1], nil
		}
		if t.probe.Heaps == nil {
			return nil, nil
		}
		return t.optionsTo(v, value, 1)
	}
	var shown []*option
	for value := range min(v.Grundy, maxRows) {
		found, err := find(value)
		if err != nil {
			return nil, err
		}
		shown = append(shown, found...)
	}
	if same, err := find(v.Grundy); err != nil {
		return nil, err
	} else if len(same) > 0 {
		return nil, t.contradiction(v)
	}
	s.Truncated = true
	if v.Grundy == 0 {
		s.Text += " The options are many; these are the first."
		s.Conclusion = "No option has the value *0, so the mex is 0 and the value is *0."
		return known[:maxRows/4], nil
	}
	s.Text += " The options are many; here is one for each value below the mex."
	s.Conclusion = fmt.Sprintf("Every value below %d occurs and %[1]d does not, so the mex is %[1]d and the value is *%[1]d.", v.Grundy)
	return shown, nil
}

func valueSet(options []*option) string {
	values := make([]uint64, len(options))
	for i, o := range options {
		values[i] = o.left.Grundy
	}
	slices.Sort(values)
	var words []string
	for _, value := range slices.Compact(values) {
		words = append(words, strconv.FormatUint(value, 10))
	}
	return strings.Join(words, ", ")
}

// valueByParts spells an option's value, as "*1 xor *2 = *3" if it has a few parts.
func (t *Table) valueByParts(o *option) (string, error) {
	parts, err := t.parts(o.To)
	if err != nil || len(parts) < 2 || len(parts) > 6 {
		return nimber(o.left.Grundy), err
	}
	words := make([]string, len(parts))
	for i, p := range parts {
		words[i] = nimber(p.grundy)
	}
	return strings.Join(words, " xor ") + " = " + nimber(o.left.Grundy), nil
}

// A part is one of the independent games of a sum.
type part struct {
	name   string
	key    games.Key
	grundy uint64
}

// parts returns none for a game that does not fall apart.
func (t *Table) parts(p games.Position) ([]part, error) {
	if !t.probe.Shape.Parts {
		return nil, nil
	}
	keys, err := t.probe.Index.Keys(p, nil)
	if err != nil {
		return nil, err
	}
	parts := make([]part, len(keys))
	for i, k := range keys {
		e, err := t.probe.Entry(k)
		if err != nil {
			return nil, err
		}
		name, err := t.probe.Index.Position(k)
		if err != nil {
			return nil, err
		}
		parts[i] = part{fault.Brief(name), k, e.Grundy}
	}
	return parts, nil
}

// Explain shows the xor of the terms, and the value that each must be moved to.
func (a *SumAnswer) Explain() *Explanation {
	parts := make([]part, len(a.Terms))
	for i, term := range a.Terms {
		parts[i] = part{name: termName(term.Table, term.Position), grundy: term.Grundy}
	}
	return &Explanation{Steps: []Step{xorStep("term", parts, a.Grundy)}}
}

func termName(table *string, p games.Position) string {
	if table == nil {
		return fault.Brief(p)
	}
	return strings.TrimSuffix(*table, choose.Extension) + ":" + fault.Brief(p)
}

func xorStep(noun string, parts []part, total uint64) Step {
	s := newStep(StepXor, fmt.Sprintf("A move is made in just one %s, so the value is the xor of the %[1]ss' values: add them in binary, without carrying.", noun),
		noun, "value", "binary", "must go to")
	width := 1
	for _, p := range parts {
		width = max(width, bits.Len64(p.grundy))
	}
	binary := func(n uint64) string { return fmt.Sprintf("%0*b", width, n) }
	if total == 0 {
		s.Columns = s.Columns[:3]
		s.Conclusion = fmt.Sprintf("The xor is 0. Any move changes the value of one %s, and so leaves a value other than *0.", noun)
	} else {
		s.Conclusion = fmt.Sprintf("The xor is %d. A winning move makes it 0, by taking one %s from its value g to g xor %[1]d. "+
			"A lower value is always within reach; a higher one only if the %[2]s has such an option.", total, noun)
	}
	for _, p := range parts[:min(len(parts), maxRows+1)] {
		target := nimber(p.grundy^total) + " (higher)"
		if p.grundy^total < p.grundy {
			target = nimber(p.grundy^total) + " (lower)"
		}
		s.add([]string{p.name, nimber(p.grundy), binary(p.grundy), target}[:len(s.Columns)]...)
	}
	label := "xor"
	if s.Truncated {
		label = fmt.Sprintf("xor of all %d", len(parts))
	}
	s.Rows = append(s.Rows, []string{label, nimber(total), binary(total), ""}[:len(s.Columns)])
	return s
}
