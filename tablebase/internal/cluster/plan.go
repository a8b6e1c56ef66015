// Package cluster builds one table from many machines, whose tasks meet only in a
// shared folder:
//
//	plan.json                          the rules and the steps; never changed
//	shards/STEP.TASK                   a finished task's shard
//	shards/STEP.TASK.tmp-HOST-PID-...  a shard that is being written, or whose task was killed
//	shards/STEP.TASK.failed            why the task last failed
//	finished                           the table's digest, once it is in place
//
// There is no lock, since shared file systems keep them badly. A file is written
// under a name of its own, synced and renamed, so whatever has a shard's name is whole.
// What is left to do follows from the names alone, and so removing a shard is
// always safe: it is made again if it is still needed.
package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/engine"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// format is the version of the folder, its shards and the engines' notes in them.
const format = 1

// MaxShards bounds the tasks of a step. Each reads a little from every task of the step before.
const MaxShards = 1 << 14

// A Plan is all that a task needs to know.
type Plan struct {
	// Format and Program are the versions that made it. Only they may follow it.
	Format  int    `json:"format"`
	Program string `json:"program"`

	Rules  games.Rules  `json:"rules"`
	Values games.Values `json:"values"`
	// Table is an absolute path, and Force lets it replace another file.
	Table string `json:"table"`
	Force bool   `json:"force"`
	// Steps ends with the one that writes the table.
	Steps []shard.Step `json:"steps"`
	// ID is a hash of the rest. Every shard's checksums cover it.
	ID string `json:"id"`
}

// NewPlan splits a request into steps of at most so many tasks.
func NewPlan(ctx context.Context, r *work.Request, shards int, program string, force bool) (_ *Plan, err error) {
	defer fault.Guard(&err)
	method := engine.For(r).Split
	switch {
	case method == nil:
		return nil, fault.Errorf(fault.ErrOptions, "a build of %s cannot be split among machines, since its index is %s and not discovered or tiered; use tablegen build",
			r.Header.Rules.Game, r.Kind.Name)
	case shards < 1 || shards > MaxShards:
		return nil, fault.Errorf(fault.ErrOptions, "--shards %d is out of range; give a number from 1 to %d", shards, MaxShards)
	case r.Memory < work.MinMemory:
		return nil, fault.Errorf(fault.ErrOptions, "a task cannot keep within %s of memory; allow %s or more", work.Size(r.Memory), work.Size(work.MinMemory))
	}
	p := &Plan{Format: format, Program: program, Rules: r.Header.Rules, Values: r.Header.Values, Force: force}
	if p.Table, err = filepath.Abs(r.Path); err != nil {
		return nil, err
	}
	last := shard.Step{Name: "table", Tasks: 1, Workers: 1}
	if p.Steps, last.Bytes, err = method.Plan(ctx, r, shards); err != nil {
		return nil, err
	}
	// A block seldom packs into less than a bit an entry, and the file's writer holds a few transactions.
	const writerBytes = 32 << 20
	last.Allow(r, writerBytes+last.Bytes/(store.BlockValues/8)*shard.FragmentBytes, 0)
	last.Until = len(p.Steps)
	p.Steps = append(p.Steps, last)
	p.ID, err = p.hash()
	return p, err
}

func (p *Plan) hash() (string, error) {
	rest := *p
	rest.ID = ""
	text, err := json.Marshal(rest)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:]), err
}

// PeakBytes returns about the most that the folder holds at once.
func (p *Plan) PeakBytes() (peak int64) {
	var held int64
	freed := make([]int64, len(p.Steps))
	for i, s := range p.Steps[:len(p.Steps)-1] {
		held, freed[s.Until] = held+s.Bytes, freed[s.Until]+s.Bytes
		peak, held = max(peak, held), held-freed[i]
	}
	return peak
}

// A Folder is a plan in its shared folder.
type Folder struct {
	*Plan
	Dir string
	// Fault, unless nil, is called before each write and sync, and its error takes their place.
	Fault func(operation string) error
}

func (f *Folder) planPath() string     { return filepath.Join(f.Dir, "plan.json") }
func (f *Folder) finishedPath() string { return filepath.Join(f.Dir, "finished") }
func (f *Folder) shardsPath() string   { return filepath.Join(f.Dir, "shards") }

// Name returns what a task's files are called.
func (p *Plan) Name(id shard.ID) string { return fmt.Sprint(p.Steps[id.Step].Name, ".", id.Task) }

func (f *Folder) path(id shard.ID) string { return filepath.Join(f.shardsPath(), f.Name(id)) }

// Create writes the plan into the folder, unless that has the same plan already.
func (f *Folder) Create() error {
	old, err := Open(f.Dir, f.Program)
	switch {
	case err == nil && old.ID == f.ID:
		return nil
	case !errors.Is(err, errNoPlan):
		return fault.Errorf(fault.ErrOptions, "%s holds another plan; choose another folder with --work, or remove this one with all its work", f.Dir)
	}
	if err := os.MkdirAll(f.shardsPath(), 0o777); err != nil {
		return err
	}
	left, err := os.ReadDir(f.shardsPath())
	if err != nil {
		return err
	}
	if _, err := os.Stat(f.finishedPath()); err == nil || len(left) > 0 {
		return fault.Errorf(fault.ErrOptions, "%s has the files of another plan; choose another folder with --work, or remove this one", f.Dir)
	}
	text, err := json.Marshal(f.Plan)
	if err != nil {
		return err
	}
	return writeWhole(f.planPath(), append(text, '\n'))
}

var errNoPlan = errors.New("no plan")

// Open reads a folder's plan, which that version of the program must have made.
func Open(dir, program string) (*Folder, error) {
	f := &Folder{Plan: &Plan{}, Dir: dir}
	text, err := os.ReadFile(f.planPath())
	if info, errDir := os.Stat(dir); errors.Is(err, fs.ErrNotExist) || errDir == nil && !info.IsDir() {
		return nil, fault.Mark(errNoPlan, fault.Errorf(fault.ErrOptions, "%s holds no plan; make one with: tablegen cluster plan GAME --work DIR --shards N", dir))
	} else if err != nil {
		return nil, err
	}
	// Another version's plan may not read to its end, but it begins with the same two fields.
	err = json.Unmarshal(text, f.Plan)
	if f.Program != "" && (f.Format != format || f.Program != program) {
		return nil, fmt.Errorf("%s was planned by version %s with folder format %d, and this is %s with format %d; run that version, or plan again in an empty folder",
			dir, fault.Brief(f.Program), f.Format, program, format)
	}
	if id, _ := f.hash(); err != nil || id != f.ID || len(f.Steps) == 0 {
		return nil, fault.Errorf(fault.ErrDamaged, "%s is damaged or was edited; plan again in an empty folder, and copy its plan.json here to keep the work", f.planPath())
	}
	return f, nil
}
