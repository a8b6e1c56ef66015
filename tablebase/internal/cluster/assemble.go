package cluster

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// tableStem is what the table's drafts are named after, so that a build on one machine removes them too.
func (f *Folder) tableStem() string { return f.Table + ".partial" }

// assemble copies the shards' blocks into the table. Only those that lie across two shards are packed again.
func (f *Folder) assemble(ctx context.Context, t *shard.Task, method *shard.Method, with Runner) error {
	digest, err := with.Existing(ctx, t.Request, f.Force)
	if err != nil {
		return err
	}
	if digest != "" {
		return f.Finish(digest)
	}
	if err := method.Describe(t); err != nil {
		return err
	}
	var shards []shard.ID
	for step, s := range f.Steps[:t.Step] {
		for task := 0; s.Until == t.Step && task < s.Tasks; task++ {
			shards = append(shards, shard.ID{Step: step, Task: task})
		}
	}
	fragments, err := t.In.Fragments(t.Header, shards)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.Table), 0o777); err != nil {
		return err
	}
	draft := draftOf(f.tableStem())
	defer os.Remove(draft)
	var scratch store.Scratch
	err = store.Write(ctx, draft, t.Header, store.Source{Progress: func(_, _ uint64) {}, Fault: t.Fault,
		Block: func(s store.Series, number uint64) (store.Block, error) { return fragments.Block(&scratch, s, number) }})
	if work.DiskFull(err) {
		removeDrafts(f.tableStem())
	}
	if err != nil {
		return err
	}
	if err := t.Fault("rename table"); err != nil {
		return err
	}
	if err := place(draft, f.Table); err != nil {
		return err
	}
	if err := t.Fault("write digest"); err != nil {
		return err
	}
	return f.Finish(t.Header.Digest)
}

// digest returns that of the table, if Finish recorded it and the table is still in place.
func (f *Folder) digest() (string, error) {
	var table *store.File
	recorded, err := os.ReadFile(f.finishedPath())
	if err == nil {
		table, err = store.Open(f.Table)
	}
	if errors.Is(err, fs.ErrNotExist) || fault.IsDamage(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer table.Close()
	if digest := table.Header().Digest; digest == strings.TrimSpace(string(recorded)) {
		return digest, nil
	}
	return "", nil
}

// Finish records that the table is in place.
func (f *Folder) Finish(digest string) error {
	return writeWhole(f.finishedPath(), []byte(digest+"\n"))
}
