// Package plan reads a list of builds from TOML:
//
//	memory = "4GiB"   # a setting up here serves every build
//
//	[[build]]
//	game = "divisors"
//	n = "10..60"      # one build for each number
//
// The keys are the flags of tablegen build. A range or a list stands for one
// build a value, and several of them for every combination.
package plan

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// The limits of a plan.
const (
	MaxBytes  = 1 << 20
	MaxBuilds = 10_000
)

// A Schema says what a plan may hold.
type Schema struct {
	// Find returns the game of a name.
	Find func(name string) (games.Spec, error)
	// Settings are the keys that belong to no game, and Check judges their values.
	Settings []games.Flag
	Check    func(games.Param) error
}

// A Build is one table of a plan. Its paths are joined to the plan's folder.
type Build struct {
	// Line is where its [[build]] stands.
	Line             int
	Spec             games.Spec
	Params, Settings games.Params
}

// A Fault is a mistake in a plan. Line is 0 if it has no one place.
type Fault struct {
	Line int
	Err  error
}

func faultf(line int, format string, args ...any) Fault {
	return Fault{line, fmt.Errorf(format, args...)}
}

// Report joins faults into one error, in the order of their lines; nil for none.
func Report(file string, faults []Fault) error {
	const shown = 20
	slices.SortStableFunc(faults, func(a, b Fault) int { return a.Line - b.Line })
	var errs []error
	for _, f := range faults[:min(len(faults), shown)] {
		if f.Line == 0 {
			errs = append(errs, fmt.Errorf("%s: %w", file, f.Err))
		} else {
			errs = append(errs, fmt.Errorf("%s: line %d: %w", file, f.Line, f.Err))
		}
	}
	if len(faults) > shown {
		errs = append(errs, fmt.Errorf("and %d more", len(faults)-shown))
	}
	return errors.Join(errs...)
}

// Parse returns the sound builds of a plan that lies in dir, and the faults of the rest.
func (s Schema) Parse(text, dir string) ([]Build, []Fault) {
	top, sections, faults := readTOML(text)
	var shared games.Params
	for _, e := range top {
		f, ok := s.setting(e.key)
		if !ok {
			faults = append(faults, faultf(e.line, "%q must come after a line [[build]]; above the first stand only settings: %s", e.key, names(s.Settings)))
			continue
		}
		p, err := s.readSetting(f, e, dir)
		if err != nil {
			faults = append(faults, Fault{e.line, err})
			continue
		}
		shared = append(shared, p)
	}
	if len(sections) == 0 && len(faults) == 0 {
		faults = append(faults, faultf(0, `it lists no builds; begin each with a line [[build]] and a line such as game = "chomp"`))
	}
	var builds []Build
	for _, sec := range sections {
		more, bad := s.expand(sec, shared, dir, MaxBuilds-len(builds))
		builds, faults = append(builds, more...), append(faults, bad...)
	}
	return builds, faults
}

func (s Schema) setting(key string) (games.Flag, bool) {
	return games.Spec{Flags: s.Settings}.Flag(key)
}

func names(flags []games.Flag) string {
	var list []string
	for _, f := range flags {
		list = append(list, f.Name)
	}
	return strings.Join(list, ", ")
}

// readSetting takes a list as its members joined by commas, as values = ["outcome", "grundy"] means.
func (s Schema) readSetting(f games.Flag, e entry, dir string) (games.Param, error) {
	value, err := check(f, strings.Join(e.values, ","), dir)
	if err != nil {
		return games.Param{}, err
	}
	p := games.Param{Name: f.Name, Value: value}
	return p, s.Check(p)
}

func check(f games.Flag, value, dir string) (string, error) {
	if f.Type != games.FileFlag {
		return f.Check(value)
	}
	if value == "" {
		return "", fmt.Errorf("%s is empty; give a path", f.Name)
	}
	return Path(dir, value), nil
}

// Path returns where a path in a plan that lies in dir points.
func Path(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// expand returns at most room builds: one for each combination of a section's values.
func (s Schema) expand(sec section, settings games.Params, dir string, room int) (builds []Build, faults []Fault) {
	at := slices.IndexFunc(sec.entries, func(e entry) bool { return e.key == "game" })
	if at < 0 {
		return nil, []Fault{faultf(sec.line, `this build names no game; add a line such as game = "chomp"`)}
	}
	var others []entry
	for _, e := range sec.entries {
		if f, ok := s.setting(e.key); !ok {
			others = append(others, e)
		} else if p, err := s.readSetting(f, e, dir); err != nil {
			faults = append(faults, Fault{e.line, err})
		} else {
			settings = settings.With(p)
		}
	}
	for _, name := range sec.entries[at].values {
		spec, err := s.Find(strings.TrimSpace(name))
		if err != nil {
			return nil, append(faults, Fault{sec.entries[at].line, err})
		}
		combinations, bad := s.combine(spec, others, dir, room-len(builds))
		if faults = append(faults, bad...); len(faults) > 0 {
			return nil, faults
		}
		for _, params := range combinations {
			builds = append(builds, Build{sec.line, spec, params, settings})
		}
	}
	return builds, nil
}

func (s Schema) combine(spec games.Spec, entries []entry, dir string, room int) (all []games.Params, faults []Fault) {
	all = []games.Params{nil}
	for _, e := range entries {
		axes := [][]string{{""}} // the game itself takes room too
		f, ok := spec.Flag(e.key)
		var err error
		switch {
		case ok:
			axes, err = choices(f, e, dir)
		case e.key != "game":
			err = fmt.Errorf("%s has no key %q; the keys are %s", spec.Name, e.key, names(slices.Concat(spec.Flags, s.Settings)))
		}
		if err != nil {
			faults = append(faults, Fault{e.line, err})
			continue
		}
		for _, axis := range axes {
			if len(all)*len(axis) > room {
				return nil, append(faults, Fault{e.line, errTooMany})
			}
			if ok {
				all = product(all, f.Name, axis)
			}
		}
	}
	return all, faults
}

func product(all []games.Params, name string, values []string) []games.Params {
	var out []games.Params
	for _, params := range all {
		for _, value := range values {
			out = append(out, append(slices.Clip(params), games.Param{Name: name, Value: value}))
		}
	}
	return out
}

// maxRepeats bounds the members of a flag that may be given many times.
const maxRepeats = 100

// choices returns the values to choose from, for each time that the flag is given.
func choices(f games.Flag, e entry, dir string) ([][]string, error) {
	if f.Type == games.TextFlag && e.wholeNumbers && len(e.values) > 1 {
		return nil, fmt.Errorf(`a list of numbers is ambiguous here; write %s = "%s" for one build, or quote each number for a build each`,
			f.Name, strings.Join(e.values, ","))
	}
	if f.Type == games.ListFlag && len(e.values) > maxRepeats {
		return nil, fmt.Errorf("%s has more than %d members", f.Name, maxRepeats)
	}
	var axes [][]string
	for i, text := range e.values {
		values, err := expandRanges(f, text)
		if err != nil {
			return nil, err
		}
		for j := range values {
			if values[j], err = check(f, values[j], dir); err != nil {
				return nil, err
			}
		}
		if i == 0 || f.Type == games.ListFlag {
			axes = append(axes, values)
		} else if axes[0] = append(axes[0], values...); len(axes[0]) > MaxBuilds {
			return nil, errTooMany
		}
	}
	return axes, nil
}

func expandRanges(f games.Flag, text string) ([]string, error) {
	p, err := parsePattern(f, text, MaxBuilds)
	if err != nil {
		return nil, err
	}
	if f.Type == games.IntFlag && len(p.ranges) == 0 && strings.ContainsAny(strings.TrimPrefix(text, "-"), "-–:,") {
		return nil, fmt.Errorf(`%s = %q is not a number; write a range as "10..60" and a list as [10, 20]`, f.Name, text)
	}
	values := make([]string, p.len())
	for i := range values {
		values[i], _ = p.at(i)
	}
	return values, nil
}
