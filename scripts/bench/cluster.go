package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// A taskCost is what one process took: CPU seconds, peak memory, and the bytes that it read and wrote.
type taskCost struct {
	cpu           float64
	memory, moved int64
}

// A split is a cluster's folder, and what its tasks took, by step.
type split struct {
	dir       string
	Steps     []plannedStep `json:"steps"`
	PeakBytes int64         `json:"scratch_bytes"`
	planning  taskCost
	tasks     [][]taskCost
	// peak is the folder's largest size at the end of a step.
	peak int64
}

type plannedStep struct {
	Name   string `json:"name"`
	Tasks  int    `json:"tasks"`
	Memory int64  `json:"memory_bytes"`
}

// cost runs a command. Linux adds the bytes of a child that has ended to its parent's.
func (b *bench) cost(cmd *exec.Cmd) (taskCost, []byte) {
	moved := func() int64 {
		var read, written int64
		text, _ := os.ReadFile("/proc/self/io")
		_, _ = fmt.Sscanf(string(text), "rchar: %d\nwchar: %d", &read, &written)
		return read + written
	}
	before := moved()
	out, err := cmd.Output()
	if err != nil {
		b.ok(fmt.Errorf("%v: %w", cmd, err))
		return taskCost{}, nil
	}
	memory, _ := peakAndWritten(cmd.ProcessState)
	return taskCost{(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), memory, moved() - before}, out
}

func (b *bench) planSplit(words string, shards int) *split {
	dir, err := os.MkdirTemp(b.dir, "work")
	b.ok(err)
	s := &split{dir: dir}
	var out []byte
	s.planning, out = b.cost(b.command("tablegen", append(strings.Fields("cluster plan --json "+words),
		"--shards", strconv.Itoa(shards), "--work", dir, "--dir", dir)...))
	if b.err == nil {
		b.ok(json.Unmarshal(out, s))
	}
	return s
}

// runSplit runs the tasks one after another, and returns the table's digest.
func (b *bench) runSplit(s *split) string {
	var status struct {
		Digest string `json:"digest"`
		Bytes  int64  `json:"scratch_bytes"`
	}
	for _, step := range s.Steps {
		costs := make([]taskCost, step.Tasks)
		for task := 0; task < step.Tasks && b.err == nil; task++ {
			costs[task], _ = b.cost(b.command("tablegen", "cluster", "run", s.dir, step.Name, strconv.Itoa(task)))
		}
		if _, out := b.cost(b.command("tablegen", "cluster", "status", s.dir, "--json")); b.err == nil {
			b.ok(json.Unmarshal(out, &status))
		}
		s.tasks, s.peak = append(s.tasks, costs), max(s.peak, status.Bytes)
	}
	return status.Digest
}

func iBytes(n int64) string { return humanize.IBytes(uint64(n)) }

// againstOneMachine sets the tasks of some numbers of shards against a build, and returns the last split.
func (b *bench) againstOneMachine(words string, shards ...int) (s *split) {
	var alone struct {
		Digest string `json:"digest"`
	}
	build, out := b.cost(b.command("tablegen", append(strings.Fields("build --json "+words), "-o", filepath.Join(b.dir, "alone.tb"), "--force")...))
	if b.err == nil {
		b.ok(json.Unmarshal(out, &alone))
	}
	b.say(words, "%.1f s of CPU and %s on one machine", build.cpu, iBytes(build.memory))
	for _, n := range shards {
		s = b.planSplit(words, n)
		if digest := b.runSplit(s); b.err != nil || digest != alone.Digest {
			b.ok(fmt.Errorf("%s in %d shards has the digest %s, not %s", words, n, digest, alone.Digest))
			return s
		}
		cpu, most, share := s.planning.cpu, int64(0), 0.0
		for step, costs := range s.tasks {
			for _, c := range costs {
				cpu, share = cpu+c.cpu, max(share, float64(c.memory)/float64(s.Steps[step].Memory))
				if step < len(s.tasks)-1 {
					most = max(most, c.memory)
				}
			}
		}
		b.say(fmt.Sprintf("  %d shards", n), "%d tasks, %.1f s of CPU, %.2fx; largest task %s, the table's %s, at most %.0f%% of the plan's; folder %s, planned %s",
			len(slices.Concat(s.tasks...)), cpu, cpu/build.cpu, iBytes(most), iBytes(s.tasks[len(s.tasks)-1][0].memory), 100*share, iBytes(s.peak), iBytes(s.PeakBytes))
	}
	b.calculate("  calculated for 100 nodes", s.tasks)
	return s
}

// calculate works out a run on 100 nodes that take one task each at a time, with
// 200 MB/s between each and the shared disk, which gives 5 GB/s in all, and 2 s
// to schedule a step. Tasks go longest first to the node that is free first.
func (b *bench) calculate(label string, steps [][]taskCost) {
	const nodes, nodeBytes, diskBytes, scheduling = 100, 200e6, 5e9, 2
	var cpu, chain, moved, seconds float64
	for _, tasks := range steps {
		var (
			busy           [nodes]float64
			times          []float64
			longest, bytes float64
		)
		for _, t := range tasks {
			times = append(times, t.cpu+float64(t.moved)/nodeBytes)
			cpu, longest, bytes = cpu+t.cpu, max(longest, t.cpu), bytes+float64(t.moved)
		}
		slices.Sort(times)
		for _, t := range slices.Backward(times) {
			busy[slices.Index(busy[:], slices.Min(busy[:]))] += t
		}
		chain, moved, seconds = chain+longest, moved+bytes, seconds+max(slices.Max(busy[:]), bytes/diskBytes)
	}
	b.say(label, "%d steps, %.0f s of CPU, longest chain %.1f s, %s moved; %.1f s of work and %d s of scheduling",
		len(steps), cpu, chain, iBytes(int64(moved)), seconds, scheduling*len(steps))
}

func (b *bench) cluster() { b.againstOneMachine("connect4 --rows 5 --cols 5", 1, 4, 16, 64) }
