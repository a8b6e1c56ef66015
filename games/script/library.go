package script

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

type builtin = func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)

// library returns what is added to the language, and has no state. Its builtins
// may not keep the slices of their arguments, which package quick only lends.
func library() starlark.StringDict {
	names := starlark.StringDict{"math": mathModule}
	for name, f := range map[string]builtin{
		"sum": sum, "range": boundedRange, "tuple": quickTuple, "list": quickList,
		"combinations": arrangements(true), "permutations": arrangements(false), "product": product,
		"pow": pow, "divmod": divmod, "bit_count": bitCount, "bit_length": bitLength,
	} {
		names[name] = starlark.NewBuiltin(name, f)
	}
	for _, h := range boardHelpers {
		names[h.name] = starlark.NewBuiltin(h.name, h.call)
	}
	return names
}

// charge counts a builtin's work against the limit on a call.
func charge(thread *starlark.Thread, steps int) error {
	if thread.Steps += uint64(steps); thread.Steps > maxSteps {
		return errors.New("it makes more than one call has steps for; make fewer")
	}
	return nil
}

// sum is Python's, which Starlark lacks.
func sum(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return fold(thread, b, args, kwargs, syntax.PLUS, starlark.MakeInt(0))
}

// fold joins items by an operator. As in Python, True and False count as 1 and 0.
func fold(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple, op syntax.Token, total starlark.Value) (_ starlark.Value, err error) {
	var items starlark.Iterable
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "iterable", &items, "start?", &total); err != nil {
		return nil, err
	}
	number := func(v starlark.Value) starlark.Value {
		switch v {
		case starlark.True:
			return starlark.MakeInt(1)
		case starlark.False:
			return starlark.MakeInt(0)
		}
		return v
	}
	for item := range starlark.Elements(items) {
		if total, err = starlark.Binary(op, number(total), number(item)); err != nil {
			return nil, fmt.Errorf("%s: %w", b.Name(), err)
		}
		thread.Steps++
	}
	return total, nil
}

// pool returns the items of an iterable, or the characters of a string.
func pool(v starlark.Value) (items []starlark.Value, err error) {
	switch v := v.(type) {
	case starlark.Iterable:
		return slices.Collect(starlark.Elements(v)), nil
	case starlark.String:
		for _, r := range v {
			items = append(items, starlark.String(r))
		}
		return items, nil
	}
	return nil, fmt.Errorf("got %s, want a list, a tuple, a range or a string", v.Type())
}

// tuples lists, in order, the tuples with an item from each pool. It takes the
// item of a number only if that is allowed after those chosen so far.
func tuples(thread *starlark.Thread, b *starlark.Builtin, pools [][]starlark.Value, allowed func(chosen []int, choice int) bool) (starlark.Value, error) {
	var made []starlark.Value
	// An odometer, whose wheels skip what is not allowed.
	for chosen, choice := make([]int, 0, len(pools)), 0; ; {
		switch place := len(chosen); {
		case place == len(pools):
			tuple := make(starlark.Tuple, place)
			for i, j := range chosen {
				tuple[i] = pools[i][j]
			}
			if err := charge(thread, 1+place/4); err != nil {
				return nil, fmt.Errorf("%s: %w", b.Name(), err)
			}
			made = append(made, tuple)
		case choice < len(pools[place]):
			if allowed(chosen, choice) {
				chosen, choice = append(chosen, choice), 0
			} else {
				choice++
			}
			continue
		}
		if len(chosen) == 0 {
			return starlark.NewList(made), nil
		}
		chosen, choice = chosen[:len(chosen)-1], chosen[len(chosen)-1]+1
	}
}

// arrangements returns itertools' combinations, or without rising its permutations.
func arrangements(rising bool) builtin {
	return func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var from starlark.Value
		length, second := 0, "r"
		if !rising {
			second = "r?"
		}
		if err := starlark.UnpackArgs(b.Name(), args, kwargs, "iterable", &from, second, &length); err != nil {
			return nil, err
		}
		items, err := pool(from)
		if len(args)+len(kwargs) == 1 {
			length = len(items)
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", b.Name(), err)
		case length < 0:
			return nil, fmt.Errorf("%s: the length %d is negative", b.Name(), length)
		case length > len(items):
			return starlark.NewList(nil), nil
		}
		return tuples(thread, b, slices.Repeat([][]starlark.Value{items}, length), func(chosen []int, choice int) bool {
			if !rising {
				return !slices.Contains(chosen, choice)
			}
			return (len(chosen) == 0 || choice > chosen[len(chosen)-1]) && length-len(chosen) <= len(items)-choice
		})
	}
}

// product is itertools'.
func product(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Value, err error) {
	repeat := 1
	if err := starlark.UnpackArgs(b.Name(), nil, kwargs, "repeat?", &repeat); err != nil {
		return nil, err
	}
	if repeat < 0 || repeat > maxLiteral {
		return nil, fmt.Errorf("product: repeat is %d; give a number from 0 to %d", repeat, maxLiteral)
	}
	pools := make([][]starlark.Value, len(args))
	for i, arg := range args {
		if pools[i], err = pool(arg); err != nil {
			return nil, fmt.Errorf("product: %w", err)
		}
		if len(pools[i]) == 0 && repeat > 0 {
			return starlark.NewList(nil), nil
		}
	}
	return tuples(thread, b, slices.Repeat(pools, repeat), func([]int, int) bool { return true })
}

// The language's own builtins, which those below stand in front of.
var (
	plainRange = starlark.Universe["range"].(*starlark.Builtin)
	plainTuple = starlark.Universe["tuple"].(*starlark.Builtin)
	plainList  = starlark.Universe["list"].(*starlark.Builtin)
)

// quickTuple copies a list without an iterator. With quickList it is how most
// scripts make every position.
func quickTuple(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) == 1 && len(kwargs) == 0 {
		if list, ok := args[0].(*starlark.List); ok {
			tuple := make(starlark.Tuple, list.Len())
			for i := range tuple {
				tuple[i] = list.Index(i)
			}
			return tuple, nil
		}
	}
	return plainTuple.CallInternal(thread, args, kwargs)
}

func quickList(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) == 1 && len(kwargs) == 0 {
		if tuple, ok := args[0].(starlark.Tuple); ok {
			return starlark.NewList(slices.Clone(tuple)), nil
		}
	}
	return plainList.CallInternal(thread, args, kwargs)
}

// boundedRange refuses a range longer than the limit on steps, since a builtin
// such as max or list would walk all of it in one step.
func boundedRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	r, err := plainRange.CallInternal(thread, args, kwargs)
	if err == nil && uint(starlark.Len(r)) > maxSteps {
		return nil, fmt.Errorf("%s is longer than the limit of %d steps a call", r, maxSteps)
	}
	return r, err
}
