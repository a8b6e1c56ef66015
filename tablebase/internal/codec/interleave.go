package codec

import "encoding/binary"

// ways is how many segments are decoded side by side. Each symbol must wait for
// the one before it, so a single segment leaves most of a processor idle.
const ways = 4

// readWays decodes whole segments of plain symbols, from that one on.
func readWays[T byte | uint64](s *stream, segment int, dst *[ways * segmentValues]T) error {
	var at [ways]uint
	for i := range at {
		at[i] = 8 * uint(s.offsets[segment+i])
	}
	table, body := s.table, s.body
	mask, last := uint64(len(table)-1), uint(len(body)-8)
	_ = table[mask]
	// The segments take turns to give four symbols, which one word always holds.
	for turn := range uint(segmentValues) {
		way := turn % ways
		bit, out := at[way], (*[4]T)(dst[way*segmentValues+turn/ways*4:])
		// Past the end a word holds anything: at only grows, so the check after the loop sees that.
		from := min(bit>>3, last)
		window := binary.LittleEndian.Uint64(body[from:from+8:from+8]) >> (bit & 7)
		entry := uint(table[window&mask])
		out[0], bit, window = T(entry>>4), bit+entry&15, window>>(entry&15)
		entry = uint(table[window&mask])
		out[1], bit, window = T(entry>>4), bit+entry&15, window>>(entry&15)
		entry = uint(table[window&mask])
		out[2], bit, window = T(entry>>4), bit+entry&15, window>>(entry&15)
		entry = uint(table[window&mask])
		out[3], at[way] = T(entry>>4), bit+entry&15
	}
	for i := range at {
		if at[i] > 8*uint(s.offsets[segment+i+1]) {
			return ErrCorrupt
		}
	}
	return nil
}
