package web

import (
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

// thermograph returns that of a value, or nil if there is none or it is too large to work out again.
func thermograph(c *tablebase.Canonical) *conway.Thermograph {
	if c == nil {
		return nil
	}
	form, err := conway.NewArena().Parse(c.Value)
	if err != nil {
		return nil
	}
	t, err := form.Thermograph()
	if err != nil {
		return nil
	}
	return &t
}
