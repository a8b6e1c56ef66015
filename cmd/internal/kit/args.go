package kit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

	"github.com/mexbase/mexbase/games"
)

// A commandLine is arguments sorted into flags and positional arguments.
type commandLine struct {
	flags      games.Params // by their main names
	positional []string
	// first is the place of the first positional argument, or -1 if none comes before "--".
	first         int
	help, version bool
	// pending is a last flag that still waits for its value.
	pending string
	// err is the first fault. Scanning goes on past it, for --help and completion.
	err error
}

func scan(cmd *cli.Command, args []string) commandLine {
	line := commandLine{first: -1}
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			line.positional = append(line.positional, args[i+1:]...)
			break
		}
		if !isFlag(args[i]) {
			if line.first < 0 {
				line.first = i
			}
			line.positional = append(line.positional, args[i])
			continue
		}
		typed, value, hasValue := strings.Cut(args[i], "=")
		name := strings.TrimLeft(typed, "-")
		flag := findFlag(cmd, name)
		switch {
		case name == "help" || name == "h":
			line.help = true
		case name == "version":
			line.version = true
		case flag == nil:
			line.fail(unknownFlag(cmd, typed))
		case hasValue:
			line.fail(line.add(flag, value))
		case !takesValue(flag):
			line.fail(line.add(flag, "true"))
		case i+1 == len(args) || strings.HasPrefix(args[i+1], "--") && findFlag(cmd, args[i+1][2:]) != nil:
			line.fail(fmt.Errorf("%s needs a value", typed))
			if i+1 == len(args) {
				line.pending = flag.Names()[0]
			}
		default:
			i++
			line.fail(line.add(flag, args[i]))
		}
	}
	return line
}

// isFlag tells flags from arguments such as -3, -, --/-- and the board -x--o----, which a game must judge.
func isFlag(arg string) bool {
	name, dashed := strings.CutPrefix(arg, "-")
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(name, "-"))
	isBoard := len(arg) > len("--o") && strings.Trim(arg, "-xoXO./|_") == ""
	return dashed && unicode.IsLetter(first) && !isBoard
}

func (l *commandLine) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *commandLine) add(flag cli.Flag, value string) error {
	name := flag.Names()[0]
	value, err := checkValue(flag, value)
	if err != nil {
		return err
	}
	if _, list := flag.(*cli.StringSliceFlag); !list {
		if earlier, given := l.flags.Lookup(name); given && earlier != value {
			return fmt.Errorf("--%s is given twice, as %q and as %q; give it once", name, earlier, value)
		}
	}
	l.flags = append(l.flags, games.Param{Name: name, Value: value})
	return nil
}

func (l *commandLine) words() []string {
	words := make([]string, len(l.flags))
	for i, f := range l.flags {
		words[i] = "--" + f.Name + "=" + f.Value
	}
	return words
}

// checkValue respells a value so that urfave/cli reads what was meant: to it, 010 is 8.
// No number flag of either command may be negative.
func checkValue(flag cli.Flag, value string) (string, error) {
	name := flag.Names()[0]
	switch flag.(type) {
	case *cli.BoolFlag:
		return games.Flag{Name: name, Type: games.BoolFlag}.Check(value)
	case *cli.IntFlag, *cli.Int64Flag, *cli.UintFlag, *cli.Uint64Flag:
		n, err := games.ParseNumber(value)
		if errors.Is(err, strconv.ErrRange) && n > 0 {
			return "", fmt.Errorf("--%s %s is too large; the most is %d", name, value, int64(math.MaxInt64))
		}
		if err != nil || n < 0 {
			return "", fmt.Errorf("--%s takes a whole number that is not negative, not %q", name, value)
		}
		return strconv.FormatInt(n, 10), nil
	case *cli.DurationFlag:
		if d, err := time.ParseDuration(value); err != nil || d <= 0 {
			return "", fmt.Errorf("--%s takes a time above zero such as 30s or 5m, not %q", name, value)
		}
	}
	return value, nil
}

func findFlag(cmd *cli.Command, name string) cli.Flag {
	for _, flag := range cmd.Flags {
		if slices.Contains(flagNames(flag), name) {
			return flag
		}
	}
	return nil
}

// flagNames spares the common flags the regular expression that Names runs.
func flagNames(flag cli.Flag) []string {
	switch f := flag.(type) {
	case *cli.StringFlag:
		return append([]string{f.Name}, f.Aliases...)
	case *cli.BoolFlag:
		return append([]string{f.Name}, f.Aliases...)
	}
	return flag.Names()
}

func takesValue(flag cli.Flag) bool {
	_, isSwitch := flag.(*cli.BoolFlag)
	return !isSwitch
}

func unknownFlag(cmd *cli.Command, typed string) error {
	name := strings.ToLower(strings.TrimLeft(typed, "-"))
	best, least := "", min(3, len(name)/2+1)
	for _, flag := range cmd.Flags {
		known := flagNames(flag)[0]
		if len(name) > 2 && strings.HasPrefix(known, name) {
			best = known
			break
		}
		if len(name) < len(known)+least {
			if d := smetrics.WagnerFischer(name, known, 1, 1, 1); d < least {
				best, least = known, d
			}
		}
	}
	if best != "" {
		return fmt.Errorf("unknown flag %s (did you mean --%s?)", typed, best)
	}
	return fmt.Errorf("unknown flag %s", typed)
}
