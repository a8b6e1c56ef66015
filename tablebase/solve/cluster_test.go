package solve_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// A site is a planned cluster, beside the table that one machine builds.
type site struct {
	*solve.Cluster
	t    *testing.T
	game games.Game
	dir  string
	want []byte
}

func newSite(t *testing.T, g games.Game, shards int, o solve.Options) *site {
	t.Helper()
	alone := newPath(t)
	build(t, g, alone, solve.Options{Values: o.Values})
	s := &site{t: t, game: g, dir: t.TempDir()}
	var err error
	s.want, err = os.ReadFile(alone)
	check(t, err)
	s.Cluster, err = solve.PlanCluster(t.Context(), g, newPath(t), o, solve.ClusterOptions{Dir: s.dir, Shards: shards, Version: "test"})
	check(t, err)
	return s
}

func (s *site) resolve(games.Rules) (games.Game, error) { return s.game, nil }

func (s *site) run(step, task int) error { return s.Run(s.t.Context(), step, task, s.resolve, nil) }

func (s *site) shard(step, task int) string {
	return filepath.Join(s.dir, "shards", fmt.Sprint(s.Steps[step].Name, ".", task))
}

func (s *site) status() solve.ClusterStatus {
	status, err := s.Status()
	check(s.t, err)
	return status
}

// runBefore runs every task of the steps before one, last first, and returns the first failure.
func (s *site) runBefore(end int) error {
	for step := range end {
		for task := s.Steps[step].Tasks - 1; task >= 0; task-- {
			if err := s.run(step, task); err != nil {
				return err
			}
		}
	}
	return nil
}

// finish runs what the status says is missing, and requires the very file of one machine and an empty folder.
func (s *site) finish() {
	s.t.Helper()
	for step, tasks := range s.status().Missing {
		for _, task := range slices.Backward(tasks) {
			check(s.t, s.run(step, task))
		}
	}
	got, err := os.ReadFile(s.Table)
	check(s.t, err)
	if status := s.status(); !bytes.Equal(got, s.want) || status.Digest != header(s.t, s.Table).Digest || status.Tried != nil {
		s.t.Fatalf("the table differs from one machine's, or the status is wrong: %+v", status)
	}
	if left, _ := os.ReadDir(filepath.Join(s.dir, "shards")); len(left) > 0 {
		s.t.Fatalf("the folder still has %v", left)
	}
	onlyFile(s.t, s.Table)
}

// widest returns the first of the steps with the most tasks.
func (s *site) widest() (step int) {
	for i := range s.Steps {
		if s.Steps[i].Tasks > s.Steps[step].Tasks {
			step = i
		}
	}
	return step
}

// A fan is a discovered game with few layers and many keys in each, which are scattered over both words.
func newFan(kind games.Kind, points int64) games.Game {
	const n = 20_000
	r := rand.New(rand.NewPCG(3, 4))
	g := &dag{moves: make([][]games.Move, n), to: make([][]int, n), ends: make([]int64, n), layers: make([]uint64, n),
		rules: games.Rules{Game: "fan", Kind: kind}}
	for from := range n {
		layer := from * 4 / n
		for g.layers[from] = uint64(layer); layer > 0 && len(g.to[from]) < 3; {
			g.link(from, r.IntN(layer*n/4))
			g.moves[from][len(g.to[from])-1].Points = r.Int64N(2*points+1) - points
		}
	}
	return fan{indexedDag{g, 128}}
}

type fan struct{ indexedDag }

// Roots are in every layer, so some keys are no option of any.
func (f fan) Roots() (roots []games.Position) {
	for p := 0; p < len(f.to); p += 1 + p%2 + p/7%2 {
		roots = append(roots, name(p))
	}
	return roots
}

func smallSite(t *testing.T, o solve.Options) *site {
	return newSite(t, builtIn(t, "connect4 rows=5 cols=5 start=...../xoxox/oxoxo/oxoxo/xoxox"), 3, o)
}

func TestAClusterWritesTheFileOfOneMachine(t *testing.T) {
	for name, c := range map[string]struct {
		game   games.Game
		values games.Values
		shards []int
	}{
		"one layer a move":   {builtIn(t, "connect4 rows=3 cols=3"), 0, []int{1, 7}},
		"parts":              {builtIn(t, "cram rows=3 cols=4"), 0, []int{3}},
		"many layers a move": {builtIn(t, "divisors n=16"), 0, []int{4}},
		"wide scores":        {newFan(games.Scoring, 1<<20), 0, []int{5}},
		"bits":               {newFan(games.Misere, 0), games.Outcome, []int{5}},
		"tiers":              {builtIn(t, "checkers pieces=3"), 0, []int{1, 4}},
		"tiers with scores":  {newMaze(games.Scoring, 4, 60, 3, 1).tiered(3), 0, []int{2}},
	} {
		for _, shards := range c.shards {
			t.Run(fmt.Sprint(name, " ", shards), func(t *testing.T) {
				s := newSite(t, c.game, shards, solve.Options{Values: c.values, Workers: 2})
				if most := s.Steps[s.widest()].Tasks; most > shards || shards > 2 && most < 2 {
					t.Errorf("the widest step has %d tasks", most)
				}
				s.finish()
				check(t, s.runBefore(len(s.Steps)))
			})
		}
	}
}

func TestATaskWaitsForItsInputs(t *testing.T) {
	s := smallSite(t, solve.Options{})
	step := s.widest()
	check(t, s.runBefore(step))
	check(t, s.run(step, 0))
	if err := s.run(step+1, 0); err == nil || !strings.Contains(err.Error(), s.Steps[step].Name+".1 must run first") {
		t.Fatal(err)
	}
	if status := s.status(); !slices.Equal(status.Missing[step], []int{1, 2}) || status.Tried != nil {
		t.Fatalf("%+v", status)
	}
	s.finish()
}

func TestShardsGoOnceTheirLayerIsSolved(t *testing.T) {
	s := smallSite(t, solve.Options{})
	check(t, s.runBefore(slices.IndexFunc(s.Steps, func(s solve.ClusterStep) bool { return s.Name == "solve-2" })))
	for step := range 6 {
		_, err := os.Stat(s.shard(step, 0))
		if gone := slices.Contains([]string{"find-0", "find-1"}, s.Steps[step].Name); gone != (err != nil) {
			t.Errorf("%s: %v", s.Steps[step].Name, err)
		}
	}
}

func TestEveryTaskMayRunTwiceAtOnce(t *testing.T) {
	s := smallSite(t, solve.Options{})
	for step := range s.Steps {
		var wg sync.WaitGroup
		for i := range 2 * s.Steps[step].Tasks {
			wg.Go(func() {
				if err := s.run(step, i/2); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	}
	s.finish()
}

func TestEveryWriteOfATaskMayFail(t *testing.T) {
	var countdown int
	errBroken := errors.New("the disk is broken")
	s := smallSite(t, solve.Options{}.WithFault(func(string) error {
		if countdown--; countdown == 0 {
			return errBroken
		}
		return nil
	}))
	for step := range s.Steps {
		for task := range s.Steps[step].Tasks {
			for nth := 1; ; nth++ {
				countdown = nth
				err := s.run(step, task)
				if err == nil && nth > 2 {
					break
				}
				if tried := s.status().Tried; !errors.Is(err, errBroken) || len(tried) != 1 || !strings.Contains(tried[0].Failure, errBroken.Error()) {
					t.Fatalf("write %d of task %d of step %d: %v, %+v", nth, task, step, err, tried)
				}
			}
		}
	}
	s.finish()
}

func TestAnInterruptedOrKilledTaskLeavesNothingWrong(t *testing.T) {
	s := smallSite(t, solve.Options{})
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := s.Run(stopped, 0, 0, s.resolve, nil); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	check(t, os.WriteFile(s.shard(1, 0)+".tmp-node-7.example-4242-ABCDEFGH", []byte("half a shard"), 0o666))
	check(t, os.WriteFile(s.Table+".partial.tmp-node-1-ABCDEFGH", []byte("half a table"), 0o666))
	tried := s.status().Tried
	if len(tried) != 2 || !strings.Contains(tried[0].Failure, "interrupted") || tried[1] != (solve.ClusterAttempt{Step: 1, Host: "node-7.example", Process: "4242"}) {
		t.Fatalf("%+v", tried)
	}
	s.finish()
}

func TestADamagedShardIsNamedAndMadeAgain(t *testing.T) {
	flip := func(share float64) func(*site, int, []byte) []byte {
		return func(_ *site, _ int, data []byte) []byte {
			data[int(share*float64(len(data)-1))] ^= 4
			return data
		}
	}
	for name, damage := range map[string]func(s *site, step int, data []byte) []byte{
		"first byte": flip(0), "a record": flip(0.4), "last byte": flip(1),
		"cut":   func(_ *site, _ int, data []byte) []byte { return data[:len(data)-25] },
		"empty": func(*site, int, []byte) []byte { return nil },
		"another's": func(s *site, step int, _ []byte) []byte {
			data, err := os.ReadFile(s.shard(step, 0))
			check(t, err)
			return data
		},
	} {
		// In the second case the shards that it was made from are gone.
		for _, c := range []struct{ damaged, reader string }{{"find-2", "find-1"}, {"solve-2", "table"}} {
			t.Run(name+" of "+c.damaged, func(t *testing.T) {
				s := smallSite(t, solve.Options{})
				named := func(name string) int {
					return slices.IndexFunc(s.Steps, func(s solve.ClusterStep) bool { return s.Name == name })
				}
				step := named(c.damaged)
				check(t, s.runBefore(named(c.reader)))
				data, err := os.ReadFile(s.shard(step, 1))
				check(t, err)
				check(t, os.WriteFile(s.shard(step, 1), damage(s, step, data), 0o666))
				for later := named(c.reader); err == nil && later < len(s.Steps); later++ {
					for task := 0; err == nil && task < s.Steps[later].Tasks; task++ {
						err = s.run(later, task)
					}
				}
				if !errors.Is(err, tablebase.ErrDamaged) || !strings.Contains(err.Error(), s.shard(step, 1)) || !slices.Equal(s.status().Missing[step], []int{1}) {
					t.Fatal(err)
				}
				s.finish()
			})
		}
	}
}

func TestARepeatMendsItsOwnShard(t *testing.T) {
	s := smallSite(t, solve.Options{})
	check(t, s.run(0, 0))
	sound, err := os.ReadFile(s.shard(0, 0))
	check(t, err)
	for at := 0; at < len(sound); at += 7 {
		damaged := bytes.Clone(sound)
		damaged[at] ^= 1
		check(t, os.WriteFile(s.shard(0, 0), damaged, 0o666))
		var said string
		check(t, s.Run(t.Context(), 0, 0, s.resolve, func(notice string) { said = notice }))
		if mended, _ := os.ReadFile(s.shard(0, 0)); !bytes.Equal(mended, sound) || !strings.Contains(said, s.shard(0, 0)) {
			t.Fatalf("byte %d: %q", at, said)
		}
	}
}

func TestAFolderIsOnlyForItsOwnPlan(t *testing.T) {
	s := smallSite(t, solve.Options{})
	refused := func(want string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
	_, err := solve.PlanCluster(t.Context(), s.game, s.Table, solve.Options{}, solve.ClusterOptions{Dir: s.dir, Shards: 3, Version: "test"})
	check(t, err)
	_, err = solve.PlanCluster(t.Context(), s.game, s.Table, solve.Options{}, solve.ClusterOptions{Dir: s.dir, Shards: 4, Version: "test"})
	refused("holds another plan", err)
	_, err = solve.OpenCluster(s.dir, "newer")
	refused("was planned by version test", err)
	refused("other rules", s.Run(t.Context(), 0, 0, func(games.Rules) (games.Game, error) { return builtIn(t, "connect4 rows=3 cols=3"), nil }, nil))

	plan := filepath.Join(s.dir, "plan.json")
	text, err := os.ReadFile(plan)
	check(t, err)
	check(t, os.WriteFile(plan, bytes.Replace(text, []byte(`"5"`), []byte(`"6"`), 1), 0o666))
	_, err = solve.OpenCluster(s.dir, "test")
	refused("was edited", err)

	// A file that came in the way since the plan is not replaced.
	check(t, os.WriteFile(s.Table, []byte("someone's notes"), 0o666))
	refused("--force", s.runBefore(len(s.Steps)))
	check(t, os.Remove(s.Table))
	s.finish()
}
