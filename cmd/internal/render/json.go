package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/tablebase"
)

// JSON writes a value as one line.
func (p *Printer) JSON(value any) error {
	line, err := marshal(value)
	if err == nil {
		_, err = p.w.Write(append(line, '\n'))
	}
	return err
}

// marshal also escapes the control codes beyond ASCII, which JSON allows as they are.
func marshal(value any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	text := bytes.TrimSuffix(b.Bytes(), []byte("\n"))
	if !slices.ContainsFunc(text, func(c byte) bool { return c > '~' }) {
		return text, nil
	}
	safe := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r > '~' && kit.Safe(string(r)) != string(r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return safe, nil
}

// appendString appends text as a JSON string, quickly when it needs no escapes.
func appendString(b []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := marshal(text) // a string cannot fail
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), text...), '"')
}

// appendInfinite appends the field that follows every "grundy".
func appendInfinite(b []byte, k *tablebase.Infinite) []byte {
	if b = append(b, `,"infinite_grundy":`...); k == nil || *k == nil {
		return append(b, "null"...)
	}
	set, _ := marshal(k) // numbers cannot fail
	return append(b, set...)
}

// appendCanonical appends the member "canonical" of a JSON object.
func appendCanonical(b []byte, c *tablebase.Canonical) []byte {
	if b = append(b, `,"canonical":`...); c == nil {
		return append(b, "null"...)
	}
	object, _ := marshal(c) // texts cannot fail
	return append(b, object...)
}
