package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
)

// A tierWork is the slots that a task solves, and those of other tasks that it loads.
type tierWork struct{ solved, loaded float64 }

// tierWork reads from a plan what each task has to do, in all steps but the last.
func (b *bench) tierWork(s *split) (steps [][]tierWork) {
	var plan struct {
		Rules games.Rules `json:"rules"`
		Steps []struct {
			Parts [][]int `json:"parts"`
		} `json:"steps"`
	}
	text, err := os.ReadFile(filepath.Join(s.dir, "plan.json"))
	if !b.ok(err) || !b.ok(json.Unmarshal(text, &plan)) {
		return nil
	}
	g, err := catalog.Resolve(plan.Rules)
	if !b.ok(err) {
		return nil
	}
	tiers := g.(games.Tiered).Tiers()
	for _, step := range plan.Steps[:len(plan.Steps)-1] {
		tasks := make([]tierWork, len(step.Parts))
		for task, numbers := range step.Parts {
			loaded := map[int]bool{}
			for _, number := range numbers {
				tasks[task].solved += float64(tiers[number].Size)
				for _, n := range tiers[number].Needs {
					if !loaded[n] {
						tasks[task].loaded, loaded[n] = tasks[task].loaded+float64(tiers[n].Size), true
					}
				}
			}
		}
		steps = append(steps, tasks)
	}
	return steps
}

// fit returns by least squares what solving a slot and loading one add to a measure of the tasks.
func fit(work []tierWork, costs []taskCost, measure func(taskCost) float64) func(tierWork) float64 {
	var ss, sl, ll, sy, ly float64
	for i, w := range work {
		y := measure(costs[i])
		ss, sl, ll, sy, ly = ss+w.solved*w.solved, sl+w.solved*w.loaded, ll+w.loaded*w.loaded, sy+w.solved*y, ly+w.loaded*y
	}
	solving, loading := (sy*ll-ly*sl)/(ss*ll-sl*sl), (ly*ss-sy*sl)/(ss*ll-sl*sl)
	return func(w tierWork) float64 { return solving*w.solved + loading*w.loaded }
}

// clusterChess measures four pieces. Five are calculated from what a slot cost there,
// scaled by how much dearer one ending of five turns out than that would make it.
func (b *bench) clusterChess() {
	four, ending := b.againstOneMachine("chess --pieces 4", 16, 64), b.planSplit("chess --material KRBvKR", 1)
	b.runSplit(ending)
	five := b.planSplit("chess --pieces 5", 100)
	fourWork, endingWork, fiveWork := slices.Concat(b.tierWork(four)...), b.tierWork(ending), b.tierWork(five)
	if b.err != nil {
		return
	}
	cpu := fit(fourWork, slices.Concat(four.tasks...), func(c taskCost) float64 { return c.cpu })
	moved := fit(fourWork, slices.Concat(four.tasks...), func(c taskCost) float64 { return float64(c.moved) })
	last := len(endingWork) - 1
	measured := ending.tasks[last][0]
	dearer := measured.cpu / cpu(endingWork[last][0])
	b.say("KRBvKR's own task", "%.1f s of CPU and %s of the plan's %s; %.2fx the cost of a slot of four pieces",
		measured.cpu, iBytes(measured.memory), iBytes(ending.Steps[last].Memory), dearer)
	var (
		steps                [][]taskCost
		fourSlots, fiveSlots float64
	)
	for _, tasks := range fiveWork {
		var costs []taskCost
		for _, w := range tasks {
			costs, fiveSlots = append(costs, taskCost{cpu: dearer * cpu(w), moved: int64(moved(w))}), fiveSlots+w.solved
		}
		steps = append(steps, costs)
	}
	for _, w := range fourWork {
		fourSlots += w.solved
	}
	table, larger := four.tasks[len(four.tasks)-1][0], fiveSlots/fourSlots
	steps = append(steps, []taskCost{{cpu: larger * table.cpu, moved: int64(larger * float64(table.moved))}})
	b.calculate("chess --pieces 5, calculated for 100 nodes", steps)
	b.calculate("  of which writing the table", steps[len(steps)-1:])
}
