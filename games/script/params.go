package script

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

const paramFlag = "param"

// parameters serve the builtin param while a script loads. Once settled they
// never change, so goroutines may share them.
type parameters struct {
	given   map[string]string
	asked   map[string]parameter
	settled bool
}

// A parameter is a value and its default, as literals. The default may be absent.
type parameter struct{ value, usual games.Position }

// A usageError is the command line's fault, though the script's run finds it.
type usageError struct{ error }

func newParameters(flags games.Params) (*parameters, error) {
	ps := &parameters{given: map[string]string{}, asked: map[string]parameter{}}
	for _, flag := range flags {
		if flag.Name != paramFlag {
			continue
		}
		name, value, ok := strings.Cut(flag.Value, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			return nil, fmt.Errorf("--param %.60q is not name=value, such as --param n=12", flag.Value)
		}
		if _, twice := ps.given[name]; twice {
			return nil, fmt.Errorf("--param %.60q is given twice; give it once", name)
		}
		ps.given[name] = strings.TrimSpace(value)
	}
	return ps, nil
}

// read is param(name, default).
func (ps *parameters) read(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name string
	var usual starlark.Value
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "name", &name, "default?", &usual); err != nil {
		return nil, err
	}
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || r == '=' }) {
		return nil, fmt.Errorf("param: %.60q is no name for --param name=value; use a plain word", name)
	}
	if ps.settled {
		return nil, fmt.Errorf("param: call it at the top of the script, as in %s = param(%q, ...)", name, name)
	}
	var p parameter
	if usual != nil {
		text, err := appendPosition(nil, usual)
		if err != nil {
			return nil, fmt.Errorf("param: the default of %s %w", name, err)
		}
		p.usual = games.Position(text)
	}
	if earlier, ok := ps.asked[name]; ok && earlier.usual != p.usual {
		return nil, fmt.Errorf("param: %s is read twice with different defaults; read it once", name)
	}
	text, given := ps.given[name]
	var err error
	if given {
		p.value, err = readParameter(text, usual)
	} else if p.value = p.usual; usual == nil {
		return nil, usageError{fmt.Errorf("the script needs --param %s=VALUE", name)}
	}
	if err != nil {
		return nil, usageError{fmt.Errorf("--param %s=%.60q: %w", name, text, err)}
	}
	ps.asked[name] = p
	return decode(p.value), nil
}

// readParameter reads text as a literal of the default's type, if there is one.
func readParameter(text string, usual starlark.Value) (games.Position, error) {
	switch usual.(type) {
	case starlark.Int:
		if n, ok := new(big.Int).SetString(text, 10); ok && len(text) <= maxLiteral {
			return games.Position(n.String()), nil
		}
		return "", fmt.Errorf("give a whole number, like its default, %s", usual)
	case starlark.Bool:
		for _, b := range []string{"True", "False"} {
			if strings.EqualFold(text, b) {
				return games.Position(b), nil
			}
		}
		return "", errors.New("give true or false")
	case starlark.String:
		// Only a string in quotes is read as a literal; any other text is itself.
		if readings, err := games.ReadLiteral(text, false); err == nil && strings.ContainsAny(text[:1], `"'`) {
			return ofType(readings, "string", decode), nil
		}
		literal, err := appendPosition(nil, starlark.String(text))
		if err != nil {
			return "", fmt.Errorf("it is longer than the limit of %d bytes", maxLiteral)
		}
		return games.Position(literal), nil
	}
	readings, err := games.ReadLiteral(text, false)
	if err != nil {
		return "", err
	}
	if _, isTuple := usual.(starlark.Tuple); isTuple {
		return ofType(readings, "tuple", decode), nil
	}
	return readings[0], nil
}

// settle ends the reading. It returns a flag for every parameter, by name, so that
// a query can pick a table by any value, and those that differ from their defaults.
func (ps *parameters) settle(file string) (all, changed games.Params, err error) {
	ps.settled = true
	names := slices.Sorted(maps.Keys(ps.asked))
	for _, name := range slices.Sorted(maps.Keys(ps.given)) {
		if _, ok := ps.asked[name]; ok {
			continue
		}
		if len(names) == 0 {
			return nil, nil, fmt.Errorf("%s has no parameters; to take one, write x = param(%.60q, DEFAULT) at its top", file, name)
		}
		return nil, nil, fmt.Errorf("%s has no parameter %.60q; it has %s", file, name, strings.Join(names, ", "))
	}
	for _, name := range names {
		p := ps.asked[name]
		flag := games.Param{Name: paramFlag, Value: name + "=" + string(p.value)}
		if all = append(all, flag); p.value != p.usual {
			changed = append(changed, flag)
		}
	}
	return all, changed, nil
}
