package tablebase

// heapText is the most that a move changes the length of a position of heaps.
const heapText = 21

// bestWithin is bestOptions cut to about maxText bytes of positions, unless that is 0.
// The best move always stays.
func (t *Table) bestWithin(v *Value, limit, maxText int) (options []*option, truncated bool, err error) {
	if maxText <= 0 {
		return t.bestOptions(v, limit)
	}
	if t.probe.Heaps != nil || t.probe.Quotient != nil { // their moves are spelt only as far as the limit
		limit = min(limit, 1+maxText/max(len(v.Position)-heapText, 1))
	}
	if options, truncated, err = t.bestOptions(v, limit); err != nil {
		return nil, false, err
	}
	for i, o := range options {
		if maxText -= len(o.To); maxText < 0 && i > 0 {
			return options[:i], true, nil
		}
	}
	return options, truncated, nil
}
