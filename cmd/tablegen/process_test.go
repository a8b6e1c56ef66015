//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

// A process is a real tablegen that builds one file.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
	ended          chan struct{}
}

func start(t *testing.T, path, args string, more ...string) *process {
	t.Helper()
	return launch(t, exec.Command("tablegen", slices.Concat([]string{"build", "--json", "-o", path}, strings.Fields(args), more)...))
}

func launch(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{Cmd: cmd, ended: make(chan struct{})}
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Wait() // ProcessState has it
		close(p.ended)
	}()
	t.Cleanup(func() { p.stop(syscall.SIGKILL) })
	return p
}

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// awaitWork returns once the build has path's journal open, and so handles signals.
// A journal from an earlier run does not count until it has grown.
func (p *process) awaitWork(path string, earlier int64) {
	for p.running() && journalSize(path) <= earlier {
		time.Sleep(time.Millisecond)
	}
}

func journalSize(path string) int64 {
	if info, err := os.Stat(path + ".partial"); err == nil {
		return info.Size()
	}
	return -1
}

// stop sends a signal and returns the exit code, which is -1 for death by the signal.
func (p *process) stop(s syscall.Signal) int {
	_ = p.Process.Signal(s) // it may have finished
	<-p.ended
	return p.ProcessState.ExitCode()
}

func (p *process) result(t *testing.T) (built builtJSON) {
	t.Helper()
	<-p.ended
	if err := json.Unmarshal(p.stdout.Bytes(), &built); err != nil || !p.ProcessState.Success() {
		t.Fatalf("%v: %v, %v\n%s", p.Args, p.ProcessState, err, &p.stderr)
	}
	return built
}

// TestKills stops each kind of build at seeded moments, with each signal, and goes
// on with other workers and memory. MEXBASE_LONG=1 makes it 25 kills each of larger
// builds, and MEXBASE_SEED chooses other moments.
func TestKills(t *testing.T) {
	const (
		rules  = "script --file ../../data/rules/"
		script = rules + "silver-dollar.star "
		toads  = rules + "toads-and-frogs-parts.star --values canonical --param strip="
	)
	// Under nohup the builds would inherit an ignored SIGHUP, but a handler is not inherited.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	t.Cleanup(func() { signal.Stop(hangups) })
	seed, _ := strconv.ParseUint(os.Getenv("MEXBASE_SEED"), 10, 64)
	for i, c := range []struct{ name, short, long string }{
		{"dense", "chomp --rows 10 --cols 10 --solver general", "chomp --rows 12 --cols 12 --solver general"},
		{"fast", "officers --max 100000", "chomp --rows 16 --cols 16 --values outcome"},
		{"discovered", "divisors --n 48", "connect4 --rows 4 --cols 5"},
		{"script", script + "--param coins=5 --param squares=18", script + "--param coins=7 --param squares=21"},
		{"tiered", "checkers --pieces 4", "chess --material KPvKP"},
		{"cycles", rules + "three-mens-morris.star --param flying=True", rules + "six-mens-morris.star --param men=3"},
		{"declared", toads + "TTTT...FFF", toads + "TTTTT....FFFFF"},
		{"regions", "domineering --rows 4 --cols 5 --values canonical", "domineering --rows 5 --cols 5 --values canonical"},
		{"quotient", "octal --code 0.07 --misere --max 31", "octal --code 0.07 --misere --max 33"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			k := killer{T: t, args: c.short, left: 4, random: rand.New(rand.NewPCG(seed, uint64(i)))}
			if os.Getenv("MEXBASE_LONG") != "" {
				k.args, k.left = c.long, 25
			}
			k.run()
		})
	}
}

type killer struct {
	*testing.T
	args string
	// left is the number of kills still to make.
	left   int
	random *rand.Rand
}

func (k *killer) run() {
	fresh := start(k.T, filepath.Join(k.TempDir(), "t.tb"), k.args).result(k.T)
	span := time.Duration(fresh.Seconds * float64(time.Second) / 4)
	kills, resumed := k.left, false
	for round := 0; k.left > 0 || !resumed; round++ {
		if round == kills+10 {
			k.Fatalf("after %d builds, %d kills are left and resumed is %v", round, k.left, resumed)
		}
		k.left = max(k.left, 1)
		dir, before := k.TempDir(), k.left
		built := k.buildWithKills(filepath.Join(dir, "t.tb"), span)
		if built.Digest != fresh.Digest || built.Positions != fresh.Positions {
			k.Fatalf("got %+v, want %+v", built, fresh)
		}
		if names := folderNames(dir); names != "t.tb" {
			k.Fatalf("the folder holds %s", names)
		}
		resumed = resumed || built.Resumed > 0 && !built.Existed
		if k.left == before { // the build outran its first kill
			span /= 2
		}
	}
	k.Logf("at least %d kills of %s", kills, k.args)
}

// buildWithKills runs the same build until it is allowed to finish.
func (k *killer) buildWithKills(path string, span time.Duration) builtJSON {
	signals := []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}
	for {
		earlier := journalSize(path)
		p := start(k.T, path, k.args, "--checkpoint-every", "10ms",
			"--workers", strconv.Itoa(1+k.random.IntN(3)), "--memory", []string{"64MiB", "100MB", "1GiB"}[k.random.IntN(3)])
		if k.left == 0 {
			return p.result(k.T)
		}
		s := signals[k.left%4]
		// The long test has more of kill -9, which may also strike while a checkpoint is read back.
		if k.left > 4 && k.random.IntN(3) == 0 {
			s, earlier = syscall.SIGKILL, -1
		}
		p.awaitWork(path, earlier)
		time.Sleep(time.Duration(k.random.Int64N(int64(span) + 1)))
		code := p.stop(s)
		switch {
		case p.stdout.Len() > 0: // it finished first, though the signal may have caught it leaving
			return start(k.T, path, k.args).result(k.T)
		case s == syscall.SIGKILL && code == -1:
		case code != 130 || !strings.Contains(p.stderr.String(), "same command"):
			k.Fatalf("%v gave exit %d\n%s", s, code, &p.stderr)
		}
		k.left--
	}
}

// endless is a build that no test waits for.
const endless = "chomp --rows 14 --cols 14 --solver general --workers 1"

func TestSecondBuildIsRefusedAndTheOldTableAnswers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.tb")
	old := start(t, path, "chomp --rows 2 --cols 3").result(t)
	first := start(t, path, endless, "--force")
	first.awaitWork(path, -1)

	second := start(t, path, endless, "--force")
	<-second.ended
	if code := second.ProcessState.ExitCode(); code != 1 || !strings.Contains(second.stderr.String(), "another build") {
		t.Errorf("the second build gave exit %d: %s", code, &second.stderr)
	}
	if code := first.stop(syscall.SIGINT); code != 130 {
		t.Errorf("the first build gave exit %d: %s", code, &first.stderr)
	}
	if digest, err := readChomp(path); digest != old.Digest || err != nil {
		t.Errorf("the old table has the digest %s: %v", digest, err)
	}
}

func TestTableAnswersThroughoutItsReplacement(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.tb")
	old := start(t, path, "chomp --rows 2 --cols 3").result(t)
	held, err := tablebase.Open(path, catalog.Resolve)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()

	p := start(t, path, "chomp --rows 8 --cols 8 --force")
	var seen []string
	for last := false; !last; time.Sleep(time.Millisecond) {
		last = !p.running()
		digest, err := readChomp(path)
		if err != nil {
			t.Fatal(err)
		}
		seen = append(seen, digest)
	}
	if seen = slices.Compact(append([]string{old.Digest}, seen...)); !slices.Equal(seen, []string{old.Digest, p.result(t).Digest}) {
		t.Errorf("the file had the digests %v", seen)
	}
	if v, err := held.Value("2,1"); err != nil || v.Outcome != tablebase.P {
		t.Errorf("the table that stayed open gives %+v, %v", v, err)
	}
}

// readChomp opens a table, checks that it knows 3,2 for a P-position, and returns its digest.
func readChomp(path string) (string, error) {
	table, err := tablebase.Open(path, catalog.Resolve)
	if err != nil {
		return "", err
	}
	defer table.Close()
	v, err := table.Value("3,2")
	if err == nil && v.Outcome != tablebase.P {
		err = errors.New("3,2 is not P")
	}
	return table.Info().Digest, err
}

func TestNohupOutlivesItsTerminal(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.tb")
	p := launch(t, exec.Command("sh", "-c", `trap '' HUP; exec tablegen build chomp --rows 10 --cols 10 --solver general --json -o "$0"`, path))
	p.awaitWork(path, -1)
	if code := p.stop(syscall.SIGHUP); code != 0 {
		t.Errorf("exit %d: %s", code, &p.stderr)
	}
}

func TestInterruptedBatchSaysWhatIsLeft(t *testing.T) {
	dir := t.TempDir()
	text := "[[build]]\ngame='chomp'\nrows=[2, 14, 3]\ncols=14\nsolver='general'\nworkers=1"
	if err := os.WriteFile(filepath.Join(dir, "plan.toml"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	p := launch(t, exec.Command("tablegen", "batch", filepath.Join(dir, "plan.toml"), "--dir", dir))
	p.awaitWork(filepath.Join(dir, "chomp-14x14.tb"), -1)
	code := p.stop(syscall.SIGTERM)
	if code != 130 || !strings.Contains(p.stdout.String(), "1 built, 0 skipped, 0 failed, 2 still to do") {
		t.Errorf("exit %d\n%s%s", code, &p.stdout, &p.stderr)
	}
}

// The interpreter warns, before main, when it cannot reserve 4 GiB of addresses.
func TestALimitOnAddressesGivesNoWarning(t *testing.T) {
	p := launch(t, exec.Command("sh", "-c", "ulimit -v 3000000 || exit 77; exec tablegen --version"))
	if <-p.ended; p.ProcessState.ExitCode() == 77 || raceDetector() {
		t.Skip("this system or build cannot run under ulimit -v")
	}
	if !p.ProcessState.Success() || p.stderr.Len() > 0 {
		t.Errorf("%v: %s", p.ProcessState, &p.stderr)
	}
}

// raceDetector reports whether the test was built with -race, which maps terabytes.
func raceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// The system itself fails these writes: the journal's, bbolt's first pages, and its commit.
func TestALimitOnFileSizeLosesNothing(t *testing.T) {
	const game = "chomp --rows 8 --cols 8"
	want := start(t, filepath.Join(t.TempDir(), "t.tb"), game).result(t)
	failed := map[bool]bool{}
	for _, c := range []struct {
		game   string
		blocks int64 // of 512 bytes
	}{{game, 1}, {"chomp --rows 2 --cols 2", 8}, {game, want.Bytes/512 - 8}} {
		path := filepath.Join(t.TempDir(), "t.tb")
		old := start(t, path, "chomp --rows 2 --cols 3").result(t)
		p := launch(t, exec.Command("sh", "-c", fmt.Sprintf(`ulimit -f %d && exec tablegen build %s --checkpoint-every 1ns --force -o "$0"`, c.blocks, c.game), path))
		<-p.ended
		if code := p.ProcessState.ExitCode(); code != 1 || !strings.Contains(p.stderr.String(), "ulimit -f") {
			t.Fatalf("%+v: exit %d: %s", c, code, &p.stderr)
		}
		inTable := strings.Contains(p.stderr.String(), "tmp-table")
		failed[inTable] = true
		if digest, err := readChomp(path); digest != old.Digest || err != nil {
			t.Errorf("%+v: the old table has the digest %s: %v", c, digest, err)
		}
		got := start(t, path, c.game, "--force").result(t)
		if c.game == game && got.Digest != want.Digest || inTable && got.Resumed != got.Positions {
			t.Errorf("%+v: went on to %+v", c, got)
		}
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
			t.Errorf("%+v: left %v", c, files)
		}
	}
	if len(failed) != 2 {
		t.Errorf("the journal and the table did not both fail: %v", failed)
	}
}
