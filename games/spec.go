package games

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Spec is a catalogue entry: what a game is called, the flags it takes, and
// how to make it from them.
type Spec struct {
	Name string
	// Summary is one line. About gives the rules, and Notation how positions and
	// moves are written, each in a short paragraph without line breaks.
	Summary, About, Notation string
	// Syntax says how a position's text can be taken apart.
	Syntax Syntax
	Flags  []Flag
	// Example holds flags for a small table, and ExamplePosition a position in it.
	Example         Params
	ExamplePosition string
	// UsualExtent, unless nil, is the extent that people mean by a position which does not show one.
	UsualExtent Params
	// New makes the game from checked arguments; call it through Make. Given the
	// Params, Extent and Text of its own Rules, it makes the same game again.
	New func(Args) (Game, error)
}

// A Syntax is a way of writing positions.
type Syntax int

// The syntaxes.
const (
	// TextSyntax has no parts that can be found without the rules.
	TextSyntax Syntax = iota
	// NumbersSyntax is whole numbers with commas between them; 0 alone has none.
	NumbersSyntax
	// LiteralSyntax is that of a [Literal] game.
	LiteralSyntax
)

// FlagType is the type of a flag's value.
type FlagType int

// The types of flag.
const (
	IntFlag FlagType = iota
	BoolFlag
	TextFlag
	// FileFlag is a path. It never appears in Rules, which hold what was read.
	FileFlag
	// ListFlag is text that may be given many times.
	ListFlag
)

// A Flag is one parameter of a game. Games that share a flag's name give it the same type.
type Flag struct {
	Name, Usage string
	Type        FlagType
	Required    bool
	// Default, unless empty, is the value when the flag is not given.
	Default string
	// Min and Max bound an IntFlag.
	Min, Max int64
	// Extent marks a flag that belongs in Rules.Extent.
	Extent bool
}

// Args are what a game is made from.
type Args struct {
	Params
	// Text is the Rules.Text of a stored table, in place of a file.
	Text string
	// Notice receives remarks for the user, such as what was read from a file.
	// Make supplies one if it is nil.
	Notice func(string)
}

// Flag returns the flag of that name.
func (s Spec) Flag(name string) (Flag, bool) {
	i := slices.IndexFunc(s.Flags, func(f Flag) bool { return f.Name == name })
	if i < 0 {
		return Flag{}, false
	}
	return s.Flags[i], true
}

// Make checks args against the flags, fills in defaults and makes the game.
func (s Spec) Make(args Args) (Game, error) {
	var checked Params
	for _, p := range args.Params {
		f, ok := s.Flag(p.Name)
		if !ok {
			return nil, fmt.Errorf("%s takes no --%s; %s", s.Name, p.Name, s.flagList())
		}
		if f.Type != ListFlag && checked.Has(p.Name) {
			return nil, fmt.Errorf("--%s is given twice; give it once", p.Name)
		}
		value, err := f.Check(p.Value)
		if err != nil {
			return nil, err
		}
		checked = append(checked, Param{p.Name, value})
	}
	for _, f := range s.Flags {
		switch {
		case checked.Has(f.Name):
		case f.Default != "":
			checked = append(checked, Param{f.Name, f.Default})
		case f.Required:
			return nil, fmt.Errorf("%s needs --%s: %s", s.Name, f.Name, f.Usage)
		}
	}
	args.Params = checked
	if args.Notice == nil {
		args.Notice = func(string) {}
	}
	return s.New(args)
}

func (s Spec) flagList() string {
	if len(s.Flags) == 0 {
		return "it has no flags"
	}
	names := make([]string, len(s.Flags))
	for i, f := range s.Flags {
		names[i] = "--" + f.Name
	}
	return "its flags are " + strings.Join(names, ", ")
}

// Check returns the one spelling of a value of f, or what is wrong with it.
// Numbers are as [ParseNumber] reads them.
func (f Flag) Check(value string) (string, error) {
	switch f.Type {
	case IntFlag:
		n, err := ParseNumber(value)
		if errors.Is(err, strconv.ErrSyntax) {
			return "", fmt.Errorf("--%s %q is not a whole number; give one from %d to %d", f.Name, value, f.Min, f.Max)
		}
		if err != nil || n < f.Min || n > f.Max {
			return "", fmt.Errorf("--%s %s is out of range; give a number from %d to %d", f.Name, strings.TrimSpace(value), f.Min, f.Max)
		}
		return strconv.FormatInt(n, 10), nil
	case BoolFlag:
		b, err := strconv.ParseBool(value)
		if err != nil {
			return "", fmt.Errorf("--%s is true or false, not %q", f.Name, value)
		}
		return strconv.FormatBool(b), nil
	default:
		return value, nil
	}
}

// MisereFlag is the flag of every impartial game that can be played either way.
// The choice is recorded in Rules.Kind, and as misere=true in Rules.Params.
func MisereFlag() Flag {
	return Flag{Name: "misere", Type: BoolFlag, Usage: "whoever moves last loses"}
}

// StartFlag is the flag of every game whose positions are found from its start.
// It is recorded in Rules.Extent unless it names the usual start.
func StartFlag() Flag {
	return Flag{Name: "start", Type: TextFlag, Extent: true, Usage: "solve from this position instead of the usual start"}
}
