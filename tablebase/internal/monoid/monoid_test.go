package monoid

import (
	"bytes"
	"testing"
)

// Whatever decodes is a commutative monoid, has one encoding, and can be presented.
func FuzzDecode(f *testing.F) {
	// The quotient of Nim to heap 3: <a,b | a^2=1, b^3=b>.
	m, err := New([][]Element{{1, 0, 3, 2, 5, 4}, {2, 3, 4, 5, 2, 3}}, []bool{false, true, false, false, true, false})
	if err != nil {
		f.Fatal(err)
	}
	f.Add((&Quotient{Monoid: m, Phi: []Element{0, 1, 2, 3}}).Encode())
	f.Fuzz(func(t *testing.T, blob []byte) {
		q, err := Decode(blob)
		if err != nil {
			return
		}
		if !bytes.Equal(q.Encode(), blob) || len(q.Relations()) < len(q.Products) || len(q.GeneratorHeaps()) != len(q.Products) {
			t.Fatalf("%+v has the relations %v", q, q.Relations())
		}
		for _, x := range q.Phi {
			for y := range Element(q.Order()) {
				if q.Times(x, y) != q.Times(y, x) {
					t.Fatalf("%d and %d do not commute", x, y)
				}
			}
		}
	})
}
