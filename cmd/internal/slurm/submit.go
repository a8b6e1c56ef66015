package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/kit"
)

// Logs is the folder, in a plan's, that has a log for each step.
const Logs = "logs"

// A Step is one of a plan's, with the tasks that are still to be run, in order.
type Step struct {
	Name    string
	Workers int
	Memory  int64
	Missing []int
}

// Options say how jobs are submitted.
type Options struct {
	// Program is the path of tablegen, on every node.
	Program string
	// Args are the user's own, for sbatch.
	Args []string
	// MaxArray and MaxJobs, unless 0, bound an array's tasks and the folder's jobs in the queue.
	MaxArray, MaxJobs int
}

var reserved = regexp.MustCompile(`^(--(array|dependency|job-name|wrap|wait|test-only)(=|$)|-[adJW])`)

// Check refuses arguments that would take the place of a job's own.
func (o Options) Check() error {
	if len(o.Args) > 0 && !strings.HasPrefix(o.Args[0], "-") {
		return fmt.Errorf("unexpected %q; after the folder come only -- and sbatch's options", o.Args[0])
	}
	if i := slices.IndexFunc(o.Args, reserved.MatchString); i >= 0 {
		return fmt.Errorf("sbatch's %s cannot be passed on, since submit makes the arrays, names them and chains them itself; leave it out", o.Args[i])
	}
	if o.MaxJobs == 1 {
		return errors.New("--max-jobs 1 leaves no room for the job that submits the rest; give 2 or more")
	}
	return nil
}

// A Result counts tasks: those sent now in so many arrays, those that were in the
// queue already, and those that a last job will submit when there is room.
type Result struct{ Sent, Arrays, Queued, Later int }

// A submission is one call of Submit.
type submission struct {
	*Queue
	Options
	Result
	sent []sentArray
}

type sentArray struct {
	id    string
	tasks int
}

// errFull is sbatch's refusal for a limit on the jobs of a user, an account or the site.
var (
	errFull = errors.New("the queue is full")
	full    = regexp.MustCompile(`(?i)MaxSubmit|GrpSubmit|temporarily unavailable`)
)

// Submit sends the missing tasks that are not in the queue, each step to start when
// the one before has succeeded. What does not fit is left to a last job, which submits again.
func (q *Queue) Submit(ctx context.Context, steps []Step, o Options) (Result, error) {
	s := &submission{Queue: q, Options: o}
	if q.site.maxArray == 0 {
		return Result{}, errors.New("this Slurm allows no job arrays (MaxArraySize is 0); run the tasks by other means: see tablegen cluster --help")
	}
	if err := os.MkdirAll(filepath.Join(q.dir, Logs), 0o777); err != nil {
		return Result{}, err
	}
	if err := q.cancel(ctx, func(j job) bool { return j.doomed || j.step == resubmitStep }); err != nil {
		return Result{}, err
	}
	// Jobs behind a task that is sent now would not wait for it, so they are sent again.
	if first := slices.IndexFunc(steps, func(step Step) bool { return len(q.unqueued(step)) > 0 }); first >= 0 {
		later := func(j job) bool {
			return slices.ContainsFunc(steps[first+1:], func(step Step) bool { return step.Name == j.step })
		}
		if err := q.cancel(ctx, later); err != nil {
			return Result{}, err
		}
	}
	for _, step := range steps {
		n := len(q.unqueued(step))
		s.Later, s.Queued = s.Later+n, s.Queued+len(step.Missing)-n
	}
	// Half of what the site has left is for its other users.
	room := cmp.Or(o.MaxJobs, max((q.site.maxJobs-q.others)/2, 2)) - len(q.jobs)
	if s.Later > room {
		room--
	}
	err := s.sendSteps(ctx, steps, room)
	if errors.Is(err, errFull) && s.Sent+s.Queued > 0 {
		err = nil
	}
	if err == nil && s.Later > 0 {
		err = s.sendResubmit(ctx)
	}
	return s.Result, err
}

func (q *Queue) unqueued(step Step) []int {
	queued := map[int]bool{}
	for _, j := range q.jobs {
		if j.step == step.Name {
			queued[j.task] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(step.Missing), func(task int) bool { return queued[task] })
}

// sendSteps sends at most so many tasks.
func (s *submission) sendSteps(ctx context.Context, steps []Step, room int) error {
	var after []string
	size := min(s.site.maxArray, cmp.Or(s.MaxArray, s.site.maxArray))
	for _, step := range steps {
		for tasks := s.unqueued(step); len(tasks) > 0; {
			// The site's limit is on an array's highest index too.
			first := tasks[0] / size * size
			n, _ := slices.BinarySearch(tasks, first+size)
			if n = min(n, room-s.Sent); n <= 0 {
				return nil
			}
			err := s.sendArray(ctx, step, first, tasks[:n], after)
			switch {
			case errors.Is(err, errFull) && n > 1:
				// A user's own limit shows only when it is passed.
				room = s.Sent + n/2
			case err != nil:
				return err
			default:
				tasks = tasks[n:]
			}
		}
		if ids := s.arrays(func(j job) bool { return j.step == step.Name && len(step.Missing) > 0 }); ids != nil {
			after = ids
		}
	}
	return nil
}

func (s *submission) sendArray(ctx context.Context, step Step, first int, tasks []int, after []string) error {
	usual := []string{"--cpus-per-task=" + strconv.Itoa(step.Workers), "--requeue", "--signal=B:TERM@20"}
	// sbatch refuses two ways of asking for memory at once.
	if s.site.countsMemory && !slices.ContainsFunc(s.Args, regexp.MustCompile(`^--mem($|=|-per-)`).MatchString) {
		usual = append(usual, fmt.Sprintf("--mem=%dM", (step.Memory+1<<20-1)>>20))
	}
	// The signal reaches only the batch shell, so the program takes the shell's place.
	command := fmt.Sprintf("%s $((SLURM_ARRAY_TASK_ID + %d))", kit.Command(s.Program, "cluster", "run", "--requeue", s.dir, step.Name), first)
	id, err := s.sbatch(ctx, step.Name, first, command, after, usual, "--array="+Ranges(tasks, first))
	if err != nil {
		return err
	}
	for _, task := range tasks {
		s.jobs = append(s.jobs, job{id: id, step: step.Name, task: task})
	}
	s.sent = append(s.sent, sentArray{id, len(tasks)})
	s.Sent, s.Arrays, s.Later = s.Sent+len(tasks), s.Arrays+1, s.Later-len(tasks)
	return nil
}

// sendResubmit sends the job that submits again once all that is queued has run.
// If the queue has no room for it, the last array gives way.
func (s *submission) sendResubmit(ctx context.Context) error {
	for {
		if len(s.jobs) == 0 {
			return errors.New("the queue has no room for a task beside the job that submits the rest; submit again when it has")
		}
		words := []string{s.Program, "cluster", "submit", s.dir, "--max-array", strconv.Itoa(s.MaxArray), "--max-jobs", strconv.Itoa(s.MaxJobs), "--"}
		all := s.arrays(func(job) bool { return true })
		_, err := s.sbatch(ctx, resubmitStep, 0, kit.Command(append(words, s.Args...)...), all, []string{"--requeue"})
		if !errors.Is(err, errFull) || len(s.sent) == 0 {
			return err
		}
		last := s.sent[len(s.sent)-1]
		if err := s.cancel(ctx, func(j job) bool { return j.id == last.id }); err != nil {
			return err
		}
		s.sent = s.sent[:len(s.sent)-1]
		s.Sent, s.Arrays, s.Later = s.Sent-last.tasks, s.Arrays-1, s.Later+last.tasks
	}
}

// sbatch submits a command. The user's arguments override the usual ones, and the fixed ones theirs.
func (s *submission) sbatch(ctx context.Context, step string, first int, command string, after, usual []string, fixed ...string) (id string, err error) {
	log := filepath.Join(strings.ReplaceAll(s.dir, "%", "%%"), Logs, step+".log")
	usual = append(usual, "--nodes=1", "--output="+log, "--open-mode=append", "--kill-on-invalid-dep=yes")
	fixed = append(fixed, "--parsable", "--job-name="+s.jobName(step, first))
	if len(after) > 0 {
		fixed = append(fixed, "--dependency=afterok:"+strings.Join(after, ":"))
	}
	out, err := call(ctx, "#!/bin/bash\nexec "+command+"\n", "sbatch", slices.Concat(usual, s.Args, fixed)...)
	if err != nil && full.MatchString(err.Error()) {
		return "", fmt.Errorf("%w: %w", errFull, err)
	} else if err != nil {
		return "", err
	}
	// A site's wrapper may say more; the id comes last, perhaps with its cluster.
	m := regexp.MustCompile(`(\d+)(;\S+)?\s*$`).FindStringSubmatch(out)
	if m == nil {
		return "", fmt.Errorf("sbatch printed %q and no job id", out)
	}
	return m[1], nil
}

// Ranges spells ascending numbers, less first, as in 0-3,7.
func Ranges(numbers []int, first int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		from := i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		part := strconv.Itoa(numbers[from] - first)
		if i > from {
			part += "-" + strconv.Itoa(numbers[i]-first)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}
