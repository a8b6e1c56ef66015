package web

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/mexbase/mexbase/tablebase"
)

// writeAnswer writes exactly what encoding/json would. The moves are appended by
// hand, since reflecting on each of them takes a quarter of a lookup's time.
func writeAnswer(out *bytes.Buffer, a *tablebase.Answer) error {
	bare := *a
	bare.Moves = []tablebase.Move{}
	frame, err := json.Marshal(&bare)
	if err != nil {
		return err
	}
	const opening = `"moves":[`
	inside := bytes.LastIndex(frame, []byte(opening)) + len(opening)
	out.Write(frame[:inside])
	for i := range a.Moves {
		if i > 0 {
			out.WriteByte(',')
		}
		out.Write(appendMove(out.AvailableBuffer(), &a.Moves[i]))
	}
	out.Write(frame[inside:])
	return out.WriteByte('\n')
}

func appendMove(b []byte, m *tablebase.Move) []byte {
	b = appendText(append(b, `{"move":`...), m.Name)
	b = appendText(append(b, `,"to":`...), string(m.To))
	b = appendText(append(b, `,"result":`...), string(m.Result))
	b = strconv.AppendBool(append(b, `,"best":`...), m.Best)
	if b = append(b, `,"after":{"outcome":`...); m.After.Outcome == "" {
		b = append(b, "null"...)
	} else {
		b = appendText(b, string(m.After.Outcome))
	}
	b = appendOptional(append(b, `,"grundy":`...), m.After.Grundy, strconv.AppendUint)
	b = appendOptional(append(b, `,"score":`...), m.After.Score, strconv.AppendInt)
	b = appendOptional(append(b, `,"remoteness":`...), m.After.Remoteness, strconv.AppendUint)
	b = strconv.AppendInt(append(b, `,"to_move":`...), int64(m.After.ToMove), 10)
	if m.After.Points == nil {
		return append(b, `,"points":null}}`...)
	}
	b = strconv.AppendInt(append(b, `,"points":[`...), m.After.Points[0], 10)
	b = strconv.AppendInt(append(b, ','), m.After.Points[1], 10)
	return append(b, "]}}"...)
}

func appendOptional[T int64 | uint64](b []byte, n *T, appendNumber func([]byte, T, int) []byte) []byte {
	if n == nil {
		return append(b, "null"...)
	}
	return appendNumber(b, *n, 10)
}

func appendText(b []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(text) // A string always encodes.
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), text...), '"')
}
