package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/mirror"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func manifestCommand() *cli.Command {
	return &cli.Command{
		Name:      "manifest",
		Usage:     "make a folder of tables a mirror that others can install from",
		UsageText: "tablegen manifest DIR",
		Description: `It checks each table, and writes DIR/manifest.json and DIR/SHA256SUMS. Any
static web server or USB stick that holds the folder is then a mirror.

Example:
  tablegen manifest data`,
		Flags:  []cli.Flag{kit.DirFlag()},
		Action: interruptible(manifest),
	}
}

func installCommand() *cli.Command {
	return &cli.Command{
		Name:      "install",
		Usage:     "copy tables from a mirror into the library",
		UsageText: "tablegen install SOURCE [NAME...] [flags]",
		Description: `SOURCE is a folder or URL that has a manifest. A NAME is a table's, or a game's
for all its tables; with none, everything is installed. A broken download goes
on where it stopped, and a table appears only once its hash is right.

Examples:
  tablegen install /media/stick/tables
  tablegen install https://example.org/tables chomp-4x7`,
		Flags: append(settingFlags("force"),
			&cli.BoolFlag{Name: "list", Usage: "list the mirror's tables, and copy nothing"},
			&cli.DurationFlag{Name: "timeout", Value: 15 * time.Second, Usage: "how much `TIME` a server may stay silent"},
			&cli.IntFlag{Name: "retries", Value: 3, Usage: "give up after `N` more tries that get no further"},
			kit.DirFlag()),
		Action: interruptible(func(c *cli.Context) error { return resumable(install(c)) }),
	}
}

func newWatcher(c *cli.Context) mirror.Watcher {
	meter := progress.New(c.App.ErrWriter)
	inspect := func(ctx context.Context, path string) (mirror.Facts, error) {
		if _, err := solve.Verify(ctx, path, solve.VerifyOptions{Progress: show(meter)}); err != nil {
			return mirror.Facts{}, err
		}
		t, err := tablebase.Open(path, nil)
		if err != nil {
			return mirror.Facts{}, err
		}
		defer t.Close()
		info := t.Info()
		return mirror.Facts{Rules: info.Rules, Values: info.Values, Positions: info.Positions, ContentDigest: info.Digest}, nil
	}
	return mirror.Watcher{Meter: meter, Inspect: func(ctx context.Context, path string) (mirror.Facts, error) {
		facts, err := inspect(ctx, path)
		return facts, kit.WithCode(kit.ExitCode(err, exitCode), err)
	}}
}

func manifest(c *cli.Context) error {
	if !c.Args().Present() {
		return kit.Usagef("manifest needs a folder, as in: %s", kit.Command("tablegen", "manifest", kit.Dir(c)))
	}
	if err := atMost(c, 1); err != nil {
		return err
	}
	dir := c.Args().First()
	paths, err := tablesIn(dir)
	if err != nil {
		return err
	}
	w := newWatcher(c)
	var entries []mirror.Entry
	var bytes int64
	code := 0
	for _, path := range paths {
		e, err := w.Describe(c.Context, path)
		w.Meter.Done()
		switch {
		case c.Err() != nil:
			return errInterrupted
		case err != nil:
			reportFailure(c, path, err)
			code = max(code, kit.ExitCode(err, exitCode))
		default:
			entries, bytes = append(entries, e), bytes+e.Bytes
		}
	}
	if len(entries) == 0 {
		return kit.WithCode(code, fmt.Errorf("no manifest was written: %s holds no sound table", dir))
	}
	if err := mirror.Write(dir, entries); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "Wrote %s and %s: %s, %s\n", kit.Safe(filepath.Join(dir, mirror.ManifestFile)),
		kit.Safe(filepath.Join(dir, mirror.SumsFile)), english.Plural(len(entries), "table", ""), progress.Size(bytes))
	if code != 0 {
		return kit.WithCode(code, fmt.Errorf("the manifest leaves out %s", english.Plural(len(paths)-len(entries), "file", "")))
	}
	return nil
}

func install(c *cli.Context) error {
	if !c.Args().Present() {
		return kit.Usagef("install needs a source: a folder or URL that has a %s", mirror.ManifestFile)
	}
	w := newWatcher(c)
	patience := mirror.Patience{Timeout: c.Duration("timeout"), Retries: c.Int("retries"), Pause: 250 * time.Millisecond}
	m, err := mirror.Open(c.Context, c.Args().First(), patience, w.Meter.Notice)
	if err != nil {
		return err
	}
	entries, err := m.Select(c.Args().Tail())
	if err != nil {
		return err
	}
	if c.Bool("list") {
		for _, e := range entries {
			fmt.Fprintf(c.App.Writer, "%s: %s, %s\n", e.Name, positions(e.Positions), progress.Size(e.Bytes))
		}
		return nil
	}
	var installed, failed, code int
	for _, e := range entries {
		copied, err := m.Install(c.Context, e, kit.Dir(c), c.Bool("force"), w)
		w.Meter.Done()
		path := filepath.Join(kit.Dir(c), e.Name)
		switch {
		case err != nil && c.Err() != nil:
			return c.Err()
		case err != nil:
			reportFailure(c, e.Name, err)
			failed, code = failed+1, max(code, kit.ExitCode(err, exitCode))
		case copied:
			installed++
			fmt.Fprintf(c.App.Writer, "Installed %s: %s\n", kit.Safe(path), progress.Size(e.Bytes))
		default:
			fmt.Fprintf(c.App.Writer, "%s is already there\n", kit.Safe(path))
		}
	}
	fmt.Fprintf(c.App.Writer, "%d installed, %d skipped, %d failed\n", installed, len(entries)-installed-failed, failed)
	return kit.Silent(code)
}
