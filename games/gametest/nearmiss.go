package gametest

import (
	"reflect"
	"slices"
	"strings"

	"github.com/xrash/smetrics"

	"github.com/mexbase/mexbase/games"
)

// optional lists the interfaces that a game is asked for by type assertion. One
// that it narrowly fails is passed over in silence, which can give wrong values.
var optional = []reflect.Type{
	reflect.TypeFor[games.Ender](),
	reflect.TypeFor[games.Sided](),
	reflect.TypeFor[games.Tallied](),
	reflect.TypeFor[games.Rooted](),
	reflect.TypeFor[games.MoveParser](),
	reflect.TypeFor[games.Noticer](),
	reflect.TypeFor[games.Literal](),
	reflect.TypeFor[games.Drawer](),
	reflect.TypeFor[games.Charter](),
	reflect.TypeFor[games.Chronicler](),
	reflect.TypeFor[games.Coverer](),
	reflect.TypeFor[games.FastSolver](),
	reflect.TypeFor[games.Indexed](),
	reflect.TypeFor[games.Heaps](),
	reflect.TypeFor[games.Tiered](),
	reflect.TypeFor[games.MisereHeaps](),
	reflect.TypeFor[games.Partisan](),
}

// checkNearMisses finds the optional interfaces that the game seems to mean, and does not implement.
func (c *check) checkNearMisses() {
	game := reflect.TypeOf(c.game)
	// A method is accounted for by an interface that the game has, or by the first near miss that names it.
	accounted := methodNames(reflect.TypeFor[games.Game]())
	for _, want := range optional {
		if game.Implements(want) {
			accounted = append(accounted, methodNames(want)...)
		}
	}
	for _, want := range optional {
		if game.Implements(want) {
			continue
		}
		var (
			meant  bool
			faults []string
		)
		for i := range want.NumMethod() {
			if m := want.Method(i); !slices.Contains(accounted, m.Name) {
				attempted, fault := compareMethod(reflect.ValueOf(c.game), m, accounted)
				if meant = meant || attempted; fault != "" {
					faults = append(faults, fault)
				}
			}
		}
		if meant && len(faults) > 0 {
			c.fail("the game is nearly a %v, so those methods would be ignored: %s; mend that, or rename them if they mean something else", want, strings.Join(faults, ", and "))
		}
		accounted = append(accounted, methodNames(want)...)
	}
}

// compareMethod reports whether the game has tried to supply a method, and what is wrong with it, if anything.
func compareMethod(game reflect.Value, want reflect.Method, accounted []string) (attempted bool, fault string) {
	if own := game.MethodByName(want.Name); own.IsValid() {
		if own.Type() == want.Type {
			return true, ""
		}
		return true, "it has " + signature(want.Name, own.Type()) + " for " + signature(want.Name, want.Type)
	}
	if _, ok := reflect.PointerTo(game.Type()).MethodByName(want.Name); ok {
		return true, want.Name + " has a pointer receiver, but the game is not a pointer"
	}
	for i, name := range methodNames(game.Type()) {
		misspelt := smetrics.WagnerFischer(strings.ToLower(name), strings.ToLower(want.Name), 1, 1, 1) <= 1
		if misspelt && game.Method(i).Type() == want.Type && !slices.Contains(accounted, name) {
			return true, "it has " + name + " for " + want.Name
		}
	}
	return false, "it lacks " + signature(want.Name, want.Type)
}

func methodNames(t reflect.Type) []string {
	names := make([]string, t.NumMethod())
	for i := range names {
		names[i] = t.Method(i).Name
	}
	return names
}

func signature(name string, t reflect.Type) string {
	return name + strings.TrimPrefix(t.String(), "func")
}
