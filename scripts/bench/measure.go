package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

// usage is what one process took. The sizes are 0 where the system does not say.
type usage struct {
	seconds float64
	// anonymous is the peak of its own memory, and resident the peak with mapped files.
	anonymous, resident, written int64
}

// measure runs a command to its end, and returns its standard output.
func (b *bench) measure(cmd *exec.Cmd) (usage, []byte) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	began := time.Now()
	if b.err != nil || !b.ok(cmd.Start()) {
		return usage{}, nil
	}
	done, peak := make(chan struct{}), make(chan int64)
	go func() {
		var most int64
		for {
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(20 * time.Millisecond):
				most = max(most, anonymousMemory(cmd.Process.Pid))
			}
		}
	}()
	err := cmd.Wait()
	u := usage{seconds: time.Since(began).Seconds()}
	close(done)
	u.anonymous = <-peak
	if err != nil {
		b.ok(fmt.Errorf("%v: %w\n%s", cmd, err, &stderr))
		return usage{}, nil
	}
	u.resident, u.written = peakAndWritten(cmd.ProcessState)
	return u, stdout.Bytes()
}

func anonymousMemory(pid int) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "RssAnon:")
	kib, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	n, _ := strconv.ParseInt(kib, 10, 64)
	return n << 10
}

func (b *bench) command(name string, args ...string) *exec.Cmd {
	return exec.Command(filepath.Join(b.bin, name), args...)
}

// built is a run of tablegen build.
type built struct {
	usage
	File      string `json:"file"`
	Positions int64  `json:"positions"`
	Bytes     int64  `json:"bytes"`
	Digest    string `json:"digest"`
}

func (t built) bytesEach() float64 { return float64(t.Bytes) / float64(t.Positions) }

func (t built) String() string {
	size := func(n int64) string { return humanize.IBytes(uint64(n)) }
	return fmt.Sprintf("%s positions in %.3g s; file %s; memory %s, %s with mappings; %s written",
		humanize.Comma(t.Positions), t.seconds, size(t.Bytes), size(t.anonymous), size(t.resident), size(t.written))
}

// build runs the whole command, from an empty library to a synced table.
func (b *bench) build(words string) built {
	dir, err := os.MkdirTemp(b.dir, "library")
	b.ok(err)
	u, out := b.measure(b.command("tablegen", append(strings.Fields("build --json "+words), "--dir", dir)...))
	t := built{usage: u}
	if b.err == nil {
		b.ok(json.Unmarshal(out, &t))
	}
	return t
}

// building is a contestant that builds a table, and leaves the latest in last.
func (b *bench) building(words string, last *built) func() float64 {
	return func() float64 {
		b.discard(*last)
		*last = b.build(words)
		return last.seconds
	}
}

func (b *bench) discard(t built) {
	if t.File != "" {
		b.ok(os.Remove(t.File))
	}
}

// peer is a contestant that runs the command in an environment variable, or nil if there is none.
func (b *bench) peer(variable, args string) func() float64 {
	line := os.Getenv(variable)
	if line == "" {
		return nil
	}
	return func() float64 {
		cmd := exec.Command("sh", "-c", line+" "+args)
		var err error
		cmd.Dir, err = os.MkdirTemp(b.dir, "peer")
		b.ok(err)
		u, _ := b.measure(cmd)
		return u.seconds
	}
}

// timed is a contestant in this process, which spares it a start-up.
func timed(run func()) func() float64 {
	return func() float64 {
		began := time.Now()
		run()
		seconds := time.Since(began).Seconds()
		runtime.GC() // so that its garbage is not collected on another's time
		return seconds
	}
}

// with opens a table for the length of a call.
func (b *bench) with(t built, use func(*tablebase.Table)) {
	if b.err != nil {
		return
	}
	table, err := tablebase.Open(t.File, catalog.Resolve)
	if b.ok(err) {
		use(table)
		b.ok(table.Close())
	}
}

// start returns the values of a table's start.
func (b *bench) start(t built) (v tablebase.Value) {
	b.with(t, func(table *tablebase.Table) {
		var err error
		v, err = table.Value("start")
		b.ok(err)
	})
	return v
}
