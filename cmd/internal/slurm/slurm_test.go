//go:build unix

package slurm

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Stand-ins for Slurm's commands, which log their calls. This sbatch numbers its
// jobs from 101, and refuses the arguments that match $REFUSE.
var standIns = map[string]string{
	"sbatch": `read -r _; read -r command
case "$*" in ${REFUSE:-nothing}) echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1;; esac
read -r id <"$HERE/id"; echo $((id + 1)) >"$HERE/id"
echo "sbatch $* < $command" >>"$HERE/calls"; echo "$id;cluster"`,
	"squeue":   `printf "$QUEUE"`,
	"scancel":  `echo "scancel $*" >>"$HERE/calls"`,
	"scontrol": `if [ "$1" = show ]; then printf "$CONFIG"; else echo "scontrol $*" >>"$HERE/calls"; fi`,
}

// standIn puts them on the PATH, and returns a function that gives their calls.
func standIn(t *testing.T) (calls func() string) {
	here := t.TempDir()
	t.Setenv("HERE", here)
	t.Setenv("PATH", here)
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(here, name), []byte(text+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	write("id", "101")
	for name, script := range standIns {
		write(name, "#!/bin/sh\n"+script)
	}
	return func() string {
		text, _ := os.ReadFile(filepath.Join(here, "calls"))
		return string(text)
	}
}

func TestSubmit(t *testing.T) {
	steps := []Step{{"a", 1, 40 << 20, nil}, {"b", 2, 50 << 20, []int{0, 1, 2, 4, 5}}, {"c", 1, 60 << 20, []int{0, 1}}}
	for _, c := range []struct {
		name, config, queue, refuse string
		options                     Options
		want                        Result
		calls                       []string // patterns
	}{
		{name: "afresh", config: `SelectTypeParameters = CR_CORE_MEMORY\n`, options: Options{Args: []string{"-p", "short"}}, want: Result{Sent: 7, Arrays: 2}, calls: []string{
			`sbatch --cpus-per-task=2 --requeue --signal=B:TERM@20 --mem=50M .* -p short --array=0-2,4-5 --parsable --job-name=b\+0\.\w+ < exec '/my bin/tablegen' cluster run --requeue \S+ b \$\(\(SLURM_ARRAY_TASK_ID \+ 0\)\)`,
			`sbatch .*--array=0-1 .*--dependency=afterok:101 < .* c .*`}},
		{name: "the user's memory, and short arrays", config: `MaxArraySize = 4\nSelectTypeParameters = CR_CORE_MEMORY\n`, options: Options{Args: []string{"--mem-per-cpu=1G"}}, want: Result{Sent: 7, Arrays: 3}, calls: []string{
			`sbatch .*TERM@20 --nodes.*--array=0-2 .*\+ 0\)\)`, `sbatch .*--array=0-1 .*b\+4\.\w+ < .*\+ 4\)\)`, `sbatch .*afterok:101:102 .*`}},
		{name: "all in the queue", queue: `7|0|RUNNING|None|b+0.TAG\n7|1|PENDING|None|b+0.TAG\n7|2|PENDING|None|b+0.TAG\n8|0|PENDING|None|b+4.TAG\n8|1|PENDING|None|b+4.TAG\n9|0|PENDING|Dependency|c+0.TAG\n9|1|PENDING|Dependency|c+0.TAG\n`,
			want: Result{Queued: 7}},
		{name: "one failed", queue: `7|0|FAILED|None|b+0.TAG\n7|1|RUNNING|None|b+0.TAG\n6|0|RUNNING|None|b+0.other\n9|0|PENDING|Dependency|c+0.TAG\n`,
			want: Result{Sent: 6, Arrays: 2, Queued: 1}, calls: []string{`scancel --quiet 9`, `sbatch .*--array=0,2,4-5 .*`, `sbatch .*afterok:7:101 .*`}},
		{name: "the site's queue", config: `MaxJobCount = 9\n`, queue: `3|N/A|RUNNING|None|another's\n`, options: Options{Args: []string{"--time=5"}}, want: Result{Sent: 3, Arrays: 1, Later: 4}, calls: []string{
			`sbatch .*--array=0-2 .*`, `sbatch .*afterok:101 < exec .* cluster submit \S+ --max-array 0 --max-jobs 0 -- --time=5`}},
		{name: "the user's queue", refuse: `*--array=[03]*,*`, want: Result{Sent: 2, Arrays: 1, Later: 5}, calls: []string{`sbatch .*--array=0-1 .*`, `sbatch .* cluster submit .*`}},
		{name: "no room for the last job", refuse: `*afterok:101:102*`, options: Options{MaxArray: 4}, want: Result{Sent: 3, Arrays: 1, Later: 4}, calls: []string{
			`sbatch .*--array=0-2 .*`, `sbatch .*b\+4.*`, `scancel --quiet 102`, `sbatch .*afterok:101 < .* cluster submit .*`}},
	} {
		t.Run(c.name, func(t *testing.T) {
			calls, dir := standIn(t), t.TempDir()
			t.Setenv("CONFIG", c.config)
			t.Setenv("REFUSE", c.refuse)
			t.Setenv("QUEUE", strings.ReplaceAll(c.queue, "TAG", tagOf(dir)))
			q, err := ReadQueue(t.Context(), dir)
			if err != nil {
				t.Fatal(err)
			}
			c.options.Program = "/my bin/tablegen"
			got, err := q.Submit(t.Context(), steps, c.options)
			if want := regexp.MustCompile(`\A` + strings.Join(c.calls, `\n`) + `\n?\z`); got != c.want || err != nil || !want.MatchString(calls()) {
				t.Errorf("%+v, %v after:\n%s", got, err, calls())
			}
		})
	}
}

func TestRequeue(t *testing.T) {
	for _, c := range []struct{ state, restarts, want string }{
		{"RUNNING", "", "scontrol requeue 12_3\n"}, {"COMPLETING", "", ""}, {"CANCELLED", "1", ""}, {"RUNNING", "5", ""},
	} {
		calls := standIn(t)
		t.Setenv("SLURM_ARRAY_JOB_ID", "12")
		t.Setenv("SLURM_ARRAY_TASK_ID", "3")
		t.Setenv("SLURM_RESTART_COUNT", c.restarts)
		t.Setenv("QUEUE", c.state)
		if requeued, err := Requeue(t.Context()); err != nil || requeued != (c.want != "") || calls() != c.want {
			t.Errorf("%+v: %v, %v after %q", c, requeued, err, calls())
		}
	}
}
