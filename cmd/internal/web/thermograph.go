package web

import "github.com/mexbase/mexbase/games/conway"

// thermograph returns that of a value, or nil if it is too large to work out again.
func thermograph(value string) *conway.Thermograph {
	form, err := conway.NewArena().Parse(value)
	if err != nil {
		return nil
	}
	t, err := form.Thermograph()
	if err != nil {
		return nil
	}
	return &t
}
