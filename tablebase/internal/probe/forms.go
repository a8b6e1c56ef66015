package probe

import (
	"errors"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/forms"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A formCache keeps the forms that lookups have read and added. A position and its
// options share most of theirs.
type formCache struct {
	sync.Mutex
	reader *forms.Reader
}

// formRoom is the memory past which the next lookup starts afresh.
const formRoom = 8 << 20

// trim starts afresh if the forms have passed so many bytes.
func (c *formCache) trim(room int64) {
	c.Lock()
	defer c.Unlock()
	if c.reader != nil && c.reader.Bytes() > room {
		c.reader = nil
	}
}

// use runs one piece of arithmetic, with an allowance of its own.
func (c *formCache) use(f *store.File, do func(*forms.Reader) error) error {
	c.Lock()
	defer c.Unlock()
	if c.reader == nil {
		c.reader = forms.Open(f, conway.NewArena())
	}
	c.reader.Arena.Allow(conway.DefaultWork)
	return TooLarge(do(c.reader), "the value")
}

// formEntry is sum for a table of canonical values. It leaves the result to the
// caller, since keys need not have a turn.
func (t *Table) formEntry(keys []games.Key, distance bool) (value.Entry, error) {
	e := value.Entry{Held: games.Outcome | games.Canonical}
	err := t.forms.use(t.File, func(r *forms.Reader) error {
		f, err := t.addForms(r, keys)
		if err == nil {
			e.Form, err = value.Describe(f)
		}
		return err
	})
	if err != nil || !distance {
		return e, err
	}
	return t.withDistance(e, keys[0]) // an index that has parts has no distances
}

// TooLarge words an error from arithmetic on forms, and passes others on.
func TooLarge(err error, subject string) error {
	if errors.Is(err, conway.ErrTooLarge) && !errors.Is(err, fault.ErrUnsupported) {
		return fault.Errorf(fault.ErrUnsupported, "%s is %w; ask about fewer or simpler parts", subject, err)
	}
	return err
}

// Form returns the form of a position that the table holds, read into r's arena.
func (t *Table) Form(r *forms.Reader, p games.Position) (conway.Form, error) {
	keys, err := t.Index.Keys(p, nil)
	if err != nil {
		return conway.Form{}, err
	}
	return t.addForms(r, keys)
}

func (t *Table) addForms(r *forms.Reader, keys []games.Key) (conway.Form, error) {
	sum := r.Arena.Zero()
	for _, k := range keys {
		e, err := t.Entry(k)
		if err != nil {
			return sum, err
		}
		part, err := r.Form(uint64(e.FormNumber))
		if err != nil {
			return sum, err
		}
		if sum, err = sum.Add(part); err != nil {
			return sum, err
		}
	}
	return sum, nil
}

// scanRoom is formRoom for a scan, whose rows draw on the whole dictionary.
const scanRoom = 1 << 30

// ReadForm fills in a row's form, if keep says so, and reports whether it did.
// Most of the cost is in spelling a form, which keep can spare.
func (t *Table) ReadForm(r *Row, keep func(temperature conway.Number, class conway.Outcome) bool) (kept bool, err error) {
	t.scanned.trim(scanRoom)
	err = t.scanned.use(t.File, func(reader *forms.Reader) error {
		f, err := reader.Form(uint64(r.FormNumber))
		if err != nil {
			return err
		}
		graph, err := f.Thermograph()
		if kept = err == nil && keep(graph.Temperature, f.Outcome()); kept {
			r.Form, err = value.Describe(f)
		}
		return err
	})
	return kept && err == nil, err
}
