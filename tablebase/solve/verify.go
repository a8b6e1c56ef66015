package solve

import (
	"context"
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/prove"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// VerifyOptions steer a verification. The zero value checks the file alone.
type VerifyOptions struct {
	// Deep proves every value from its options' values by the game's plain rules.
	Deep bool
	// Sample, if not 0, proves that many positions chosen at random instead.
	Sample uint64
	// Workers and Memory are as in Options. Arrays that do not fit go to the
	// system's temporary folder, since the table may be on a read-only disk.
	Workers int
	Memory  int64
	// Resolve supplies the game for Deep and Sample. A recorded game needs none.
	Resolve  tablebase.Resolver
	Progress func(Progress)
}

// A VerifyReport describes a sound table.
type VerifyReport struct {
	Positions uint64
	// Proved counts the positions whose values were proved by the rules.
	Proved uint64
	Digest string
}

// Verify checks a table's structure, every checksum, its counts and its digest,
// and then, if asked, its content. What it finds wrong matches tablebase.ErrDamaged.
func Verify(ctx context.Context, path string, o VerifyOptions) (_ VerifyReport, err error) {
	settings, err := work.Settings{Workers: o.Workers, Memory: o.Memory}.WithDefaults()
	if err != nil {
		return VerifyReport{}, err
	}
	f, kind, err := index.OpenFile(path)
	if err != nil {
		return VerifyReport{}, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	t := &prove.Table{Settings: settings, File: f, Kind: kind, Meter: &work.Meter{}}
	defer t.Meter.Run(reportTo(o.Progress))()
	if err := f.Check(ctx, settings.Workers, t.Meter.Counter("checking", "blocks")); err != nil {
		return VerifyReport{}, err
	}
	report := VerifyReport{Positions: f.Header().Positions, Digest: f.Header().Digest}
	if !o.Deep && o.Sample == 0 {
		return report, nil
	}
	if !kind.SelfContained {
		if t.Game, err = gameOf(f, o.Resolve); err != nil {
			return VerifyReport{}, err
		}
	}
	if report.Proved, err = t.Prove(ctx, o.Sample); err != nil {
		return VerifyReport{}, err
	}
	return report, nil
}

func gameOf(f *store.File, resolve tablebase.Resolver) (_ games.Game, err error) {
	defer fault.Guard(&err)
	rules := f.Header().Rules
	if resolve == nil {
		return nil, fmt.Errorf("the file %s is sound, but proving its values takes the rules of %q", f.Path(), rules.Game)
	}
	g, err := resolve(rules)
	if err != nil {
		return nil, fmt.Errorf("the file %s is sound, but proving its values takes its game's rules: %w", f.Path(), err)
	}
	return index.GameFor(g, f.Header().Values), nil
}
