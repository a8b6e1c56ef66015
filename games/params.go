package games

import "strconv"

// A Param is a game's flag with its value, as on a command line.
type Param struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// IntParam returns a parameter with a whole number as its value.
func IntParam[T int | int64 | uint64](name string, value T) Param {
	if value < 0 {
		return Param{name, strconv.FormatInt(int64(value), 10)}
	}
	return Param{name, strconv.FormatUint(uint64(value), 10)}
}

// Params is an ordered list of parameters. Only a ListFlag's name repeats.
type Params []Param

// Lookup returns the value of the first parameter of that name.
func (ps Params) Lookup(name string) (string, bool) {
	for _, p := range ps {
		if p.Name == name {
			return p.Value, true
		}
	}
	return "", false
}

// Has reports whether the parameter is there.
func (ps Params) Has(name string) bool {
	_, ok := ps.Lookup(name)
	return ok
}

// Get returns a parameter's value, or "" if it is absent.
func (ps Params) Get(name string) string {
	value, _ := ps.Lookup(name)
	return value
}

// Int returns the value of an IntFlag that a Spec has checked, or 0 if it is absent.
func (ps Params) Int(name string) int64 {
	n, _ := strconv.ParseInt(ps.Get(name), 10, 64)
	return n
}

// Bool returns the value of a BoolFlag that a Spec has checked.
func (ps Params) Bool(name string) bool { return ps.Get(name) == "true" }

// With returns a copy of ps in which p replaces the parameter of its name, or comes last.
func (ps Params) With(p Param) Params {
	out := append(Params{}, ps...)
	for i := range out {
		if out[i].Name == p.Name {
			out[i] = p
			return out
		}
	}
	return append(out, p)
}
