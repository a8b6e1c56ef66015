// Package solve builds tables and proves them right.
//
// [Build] works through a game from the end backwards, a layer at a time and
// each layer in parallel, into plain arrays. As values become final they are
// packed into a journal beside the output, which is the checkpoint; at the end
// the journal's blocks become the table, by rename. The table's digest is the
// same for any number of workers, any memory budget, any solver and any
// interruption.
package solve

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Options steer a build. The zero value builds all values with the defaults.
type Options struct {
	// Values are those to hold; zero means all that apply. Who wins is always held.
	Values games.Values
	// Workers is the number of goroutines; zero means one for each processor.
	Workers int
	// Memory is the budget in bytes; zero means DefaultMemory. Arrays that do not
	// fit go to mapped files beside the output. See also HeapLimit.
	Memory int64
	// General turns a game's own fast solver off.
	General bool
	// CheckpointEvery is the most work that a crash may lose; zero means 30 s.
	CheckpointEvery time.Duration
	// From is the path of a smaller table of the same game to grow from.
	From string
	// Force replaces whatever file is at the path.
	Force bool
	// MaxPositions stops a game without an index that does not stop growing;
	// zero means DefaultMaxPositions.
	MaxPositions uint64
	// Progress, if set, is called about ten times a second, from one goroutine.
	Progress func(Progress)
	// Notice, if set, receives remarks for the user.
	Notice func(string)

	// fault, if set, can fail each write and sync.
	fault func(operation string) error
}

// DefaultMaxPositions is the default of Options.MaxPositions.
const DefaultMaxPositions = 10_000_000

// The reasons for which a build is refused.
var (
	ErrOptions = errors.New("the options do not suit the game")
	ErrExists  = errors.New("another file is in the way")
	ErrLocked  = errors.New("another build is writing the table")
	ErrNoSpace = errors.New("not enough disk space")
	ErrMemory  = errors.New("not enough memory")
)

// A refusal matches its reason, and has a message of its own.
type refusal struct {
	reason  error
	message string
}

func (r *refusal) Error() string { return r.message }
func (r *refusal) Unwrap() error { return r.reason }

func refuse(reason error, format string, args ...any) error {
	return &refusal{reason, fmt.Sprintf(format, args...)}
}

// withDefaults fills in all but Values.
func (o Options) withDefaults() (Options, error) {
	if o.Workers < 0 || o.Memory < 0 || o.CheckpointEvery < 0 {
		return o, refuse(ErrOptions, "workers, memory and the time between checkpoints cannot be negative")
	}
	if o.Memory == 0 {
		o.Memory = DefaultMemory()
	}
	if o.Memory < leastMemory {
		return o, refuse(ErrMemory, "no job can work within %s of memory; allow %s or more", size(o.Memory), size(MinMemory))
	}
	if o.Workers == 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	o.Workers = int(min(int64(o.Workers), heapShare(o.Memory)/workerHeap, maxWorkers))
	if o.CheckpointEvery == 0 {
		o.CheckpointEvery = 30 * time.Second
	}
	if o.MaxPositions == 0 {
		o.MaxPositions = DefaultMaxPositions
	}
	if o.Notice == nil {
		o.Notice = func(string) {}
	}
	if o.fault == nil {
		o.fault = func(string) error { return nil }
	}
	return o, nil
}

// shapeOf returns a game's shape. A game without an index is recorded with its distances.
func shapeOf(g games.Game) (games.Shape, store.IndexKind) {
	indexed, ok := g.(games.Indexed)
	if !ok {
		return games.Shape{LayerIsDistance: true}, store.Recorded
	}
	shape := indexed.Shape()
	if shape.Size == 0 {
		return shape, store.Discovered
	}
	return shape, store.Dense
}

// heldValues returns the values that a table holds when these are asked for.
func heldValues(g games.Game, asked games.Values) (games.Values, error) {
	rules := g.Rules()
	shape, _ := shapeOf(g)
	if !rules.Kind.Valid() || shape.Parts && rules.Kind != games.Normal {
		return 0, fmt.Errorf("%w: %s has the kind %q, which is unknown or cannot have parts", games.ErrRules, rules.Game, rules.Kind)
	}
	all, always := store.Applicable(rules.Kind)
	if shape.Parts {
		all, always = all&^games.Remoteness, always|games.Grundy
	}
	// No theorem carries distances along with a period.
	if _, ok := g.(games.Heaps); ok && !shape.LayerIsDistance {
		all &^= games.Distance
	}
	if asked == 0 {
		return all, nil
	}
	if !all.Has(asked) {
		return 0, refuse(ErrOptions, "this %s table cannot hold %v; choose --values from %v", rules.Game, asked&^all, all)
	}
	return asked | always, nil
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9._+-]+`)

// FileName returns the usual name of a table, such as "chomp-4x7.tb". Different
// rules or values get different names: a label that is missing, or that has to
// be cleaned or cut, gains some digits of the rules' fingerprint.
func FileName(g games.Game, values games.Values) (string, error) {
	held, err := heldValues(g, values)
	if err != nil {
		return "", err
	}
	all, err := heldValues(g, 0)
	if err != nil {
		return "", err
	}
	rules := g.Rules()
	label := rules.Label
	if label == "" {
		label = rules.Game
	}
	const longest = 80
	name := strings.Trim(unsafeInName.ReplaceAllString(label, "_"), "-.")
	if name != label || name == "" || len(name) > longest ||
		rules.Label == "" && len(rules.Params)+len(rules.Extent)+len(rules.Text) > 0 {
		name = strings.TrimPrefix(name[:min(len(name), longest)]+"-"+rules.Fingerprint()[:8], "-")
	}
	if held != all {
		name += "-" + strings.Join(held.Names(), "-")
	}
	return name + ".tb", nil
}
