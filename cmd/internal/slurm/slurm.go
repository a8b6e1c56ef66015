// Package slurm sends the tasks of a cluster's folder to Slurm, through its own
// commands. It keeps no record: a job's name says which folder, step and tasks it is for.
package slurm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// call runs one of Slurm's commands. Its error has the command's own words.
func call(ctx context.Context, input, name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s is not on the PATH; submit from a Slurm login node, or run the tasks by other means: see tablegen cluster --help", name)
	case err != nil:
		return "", fmt.Errorf("%s failed (%w): %s", name, err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// A site is what Slurm's configuration allows.
type site struct {
	maxArray, maxJobs int
	// countsMemory means that memory is scheduled. Where it is not, a node may claim to have 1 MiB.
	countsMemory bool
}

func readSite(ctx context.Context) (site, error) {
	config, err := call(ctx, "", "scontrol", "show", "config")
	number := func(pattern string, usual int) int {
		if m := regexp.MustCompile(pattern + `\s*=\s*(\d+)`).FindStringSubmatch(config); m != nil {
			usual, _ = strconv.Atoi(m[1])
		}
		return usual
	}
	size := number(`\bMaxArraySize`, 1001)
	return site{
		maxArray:     min(size, number(`\bmax_array_tasks`, size)),
		maxJobs:      number(`\bMaxJobCount`, 10000),
		countsMemory: regexp.MustCompile(`(?i)SelectTypeParameters\s*=.*memory`).MatchString(config),
	}, err
}

// A job is one task of an array that is waiting or running, or the job that submits the rest.
type job struct {
	// id is that of the whole array.
	id, step string
	task     int
	// doomed means that it waits for a job that has failed.
	doomed bool
}

// resubmitStep stands for a step in the name of the job that submits the rest.
const resubmitStep = "submit"

// A Queue is what Slurm has of one folder's tasks.
type Queue struct {
	dir, tag string
	site     site
	jobs     []job
	// others counts all other jobs that Slurm remembers, since they use up its limit.
	others int
}

func tagOf(dir string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(dir))) }

// jobName is STEP+FIRST.TAG, where task FIRST of the step is index 0 of the array.
func (q *Queue) jobName(step string, first int) string {
	return fmt.Sprintf("%s+%d.%s", step, first, q.tag)
}

// ReadQueue looks for the jobs of the folder that has this absolute path. Look at the
// folder afterwards, so that a task which ends meanwhile is seen in one or the other.
func ReadQueue(ctx context.Context, dir string) (q *Queue, err error) {
	q = &Queue{dir: dir, tag: tagOf(dir)}
	if q.site, err = readSite(ctx); err != nil {
		return nil, err
	}
	out, err := call(ctx, "", "squeue", "--noheader", "--all", "--array", "--states=all", "--format=%F|%K|%T|%r|%j")
	ended := strings.Fields("COMPLETING COMPLETED CANCELLED FAILED TIMEOUT NODE_FAIL PREEMPTED OUT_OF_MEMORY BOOT_FAIL DEADLINE")
	for line := range strings.Lines(out) {
		f := strings.Split(strings.TrimSpace(line), "|")
		name, ours := strings.CutSuffix(f[len(f)-1], "."+q.tag)
		if !ours || len(f) != 5 || slices.Contains(ended, f[2]) || f[0] == os.Getenv("SLURM_JOB_ID") {
			q.others++
			continue
		}
		step, number, _ := strings.Cut(name, "+")
		first, _ := strconv.Atoi(number)
		index, _ := strconv.Atoi(f[1]) // N/A outside an array
		q.jobs = append(q.jobs, job{f[0], step, first + index, f[3] == "DependencyNeverSatisfied"})
	}
	return q, err
}

// arrays returns the ids of the jobs that match.
func (q *Queue) arrays(match func(job) bool) (ids []string) {
	for _, j := range q.jobs {
		if match(j) && !slices.Contains(ids, j.id) {
			ids = append(ids, j.id)
		}
	}
	return ids
}

// cancel ends the jobs that match, whole arrays at a time.
func (q *Queue) cancel(ctx context.Context, match func(job) bool) error {
	ids := q.arrays(match)
	if ids == nil {
		return nil
	}
	q.jobs = slices.DeleteFunc(q.jobs, func(j job) bool { return slices.Contains(ids, j.id) })
	_, err := call(ctx, "", "scancel", append([]string{"--quiet"}, ids...)...)
	return err
}

// mostRestarts keeps a task that can never finish within its time limit from trying for ever.
const mostRestarts = 5

// Requeue puts the array task in which this process runs back in the queue, if it was
// told to stop while Slurm still counts it as running: so it is nearly out of time,
// or is being preempted. One that its user cancelled stays cancelled.
func Requeue(ctx context.Context) (requeued bool, err error) {
	array, index := os.Getenv("SLURM_ARRAY_JOB_ID"), os.Getenv("SLURM_ARRAY_TASK_ID")
	if restarts, _ := strconv.Atoi(os.Getenv("SLURM_RESTART_COUNT")); array == "" || restarts >= mostRestarts {
		return false, nil
	}
	// The plain job id of one of an array's tasks is also that of the whole array.
	id := array + "_" + index
	state, err := call(ctx, "", "squeue", "--noheader", "--states=all", "--format=%T", "--jobs="+id)
	if err != nil || strings.TrimSpace(state) != "RUNNING" {
		return false, err
	}
	_, err = call(ctx, "", "scontrol", "requeue", id)
	return err == nil, err
}
