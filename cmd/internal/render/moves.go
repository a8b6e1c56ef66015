package render

import (
	"bytes"
	"io"
	"strconv"

	"github.com/mexbase/mexbase/tablebase"
)

// A Buffer lends its spare room, as a bytes.Buffer and a bufio.Writer do.
type Buffer interface {
	io.Writer
	AvailableBuffer() []byte
}

// Lookup writes whole, which is a or embeds it, as [Printer.JSON] does.
func (p *Printer) Lookup(whole any, a *tablebase.Answer) error { return WriteLookup(p.w, whole, a) }

// WriteLookup is [Printer.Lookup] for any buffer. It appends the moves by hand,
// since reflecting on each takes a quarter of a lookup's time, and one at a time,
// since each repeats the position and together they may run to gigabytes.
func WriteLookup(w Buffer, whole any, a *tablebase.Answer) error {
	moves := a.Moves
	a.Moves = []tablebase.Move{}
	frame, err := marshal(whole)
	if a.Moves = moves; err != nil {
		return err
	}
	const opening = `"moves":[` // no string holds this, since its quotes would be escaped
	inside := bytes.Index(frame, []byte(opening)) + len(opening)
	b := append(w.AvailableBuffer(), frame[:inside]...)
	for i := range moves {
		if i > 0 {
			b = append(b, ',')
		}
		if _, err := w.Write(appendMove(b, &moves[i])); err != nil {
			return err
		}
		b = w.AvailableBuffer()
	}
	for _, rest := range [][]byte{b, frame[inside:], {'\n'}} { // a line of play may make the frame large
		if _, err := w.Write(rest); err != nil {
			return err
		}
	}
	return nil
}

func appendMove(b []byte, m *tablebase.Move) []byte {
	b = appendString(append(b, `{"move":`...), m.Name)
	if b = append(b, `,"san":`...); m.SAN == nil {
		b = append(b, "null"...)
	} else {
		b = appendString(b, *m.SAN)
	}
	b = appendString(append(b, `,"to":`...), string(m.To))
	b = appendString(append(b, `,"result":`...), string(m.Result))
	b = strconv.AppendBool(append(b, `,"best":`...), m.Best)
	if b = append(b, `,"after":{"outcome":`...); m.After.Outcome == "" {
		b = append(b, "null"...)
	} else {
		b = appendString(b, string(m.After.Outcome))
	}
	b = appendOptional(append(b, `,"grundy":`...), m.After.Grundy, strconv.AppendUint)
	b = appendInfinite(b, m.After.Infinite)
	b = appendOptional(append(b, `,"score":`...), m.After.Score, strconv.AppendInt)
	b = appendOptional(append(b, `,"remoteness":`...), m.After.Remoteness, strconv.AppendUint)
	b = strconv.AppendInt(append(b, `,"to_move":`...), int64(m.After.ToMove), 10)
	if m.After.Points == nil {
		b = append(b, `,"points":null`...)
	} else {
		b = strconv.AppendInt(append(b, `,"points":[`...), m.After.Points[0], 10)
		b = append(strconv.AppendInt(append(b, ','), m.After.Points[1], 10), ']')
	}
	return append(appendCanonical(b, m.After.Canonical), "}}"...)
}

func appendOptional[T int64 | uint64](b []byte, n *T, appendNumber func([]byte, T, int) []byte) []byte {
	if n == nil {
		return append(b, "null"...)
	}
	return appendNumber(b, *n, 10)
}
