package forms

import (
	"bytes"
	"errors"
	"testing"

	"github.com/mexbase/mexbase/games/conway"
)

// encode returns the one blob of a form's dictionary, and the form's number there.
func encode(t testing.TB, f conway.Form) (blob []byte, number uint32) {
	w := NewWriter(func(_ uint64, b []byte) error { blob = bytes.Clone(b); return nil })
	number, err := w.Number(f)
	if err := errors.Join(err, w.Flush()); err != nil {
		t.Fatal(err)
	}
	return blob, number
}

var errDamage = errors.New("damage")

func decode(arena *conway.Arena, blob []byte, number uint64) (conway.Form, error) {
	return NewReader(arena, func(uint64) ([]byte, error) { return blob, nil }, errDamage).Form(number)
}

// Any blob is either refused or gives a form, whose dictionary does not depend on its arena's history.
func FuzzRead(f *testing.F) {
	for _, text := range []string{"+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}", "{1000000000000000000|-5/18446744073709551616v3*9}"} {
		g, err := conway.NewArena().Parse(text)
		if err != nil {
			f.Fatal(err)
		}
		blob, number := encode(f, g)
		if back, err := decode(conway.NewArena(), blob, uint64(number)); err != nil || back.String() != g.String() {
			f.Fatalf("%v is read back as %v (%v)", g, back, err)
		}
		f.Add(blob, uint8(number))
	}
	f.Fuzz(func(t *testing.T, blob []byte, number uint8) {
		arena := conway.NewArena()
		arena.Allow(100_000)
		g, err := decode(arena, blob, uint64(number%PerBlob))
		if err != nil {
			if !errors.Is(err, errDamage) && !errors.Is(err, conway.ErrTooLarge) {
				t.Fatal(err)
			}
			return
		}
		if fresh, err := conway.NewArena().Parse(g.String()); err == nil {
			got, _ := encode(t, g)
			if want, _ := encode(t, fresh); !bytes.Equal(got, want) {
				t.Errorf("%v has the dictionaries %v and %v", g, got, want)
			}
		}
	})
}
