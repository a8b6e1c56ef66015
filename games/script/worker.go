package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games/script/internal/hush"
	"github.com/mexbase/mexbase/games/script/internal/quick"
)

func init() { hush.End() }

// The limits on one call, and on running the top level.
const (
	maxSteps = 10_000_000
	maxDepth = 1000
	// The limits are looked at once in so many steps.
	stepsPerLook = 1000
)

// A worker is an interpreter's thread with its buffers, for one goroutine at a time.
type worker struct {
	thread  starlark.Thread
	machine quick.Machine
	// exceeded is the limit that stopped the call, if one did.
	exceeded error
	// The call's values cannot be nested dangerously deep before it has taken safeSteps.
	nesting   int
	safeSteps uint64

	args [2]starlark.Value
	text []byte
	ends []int
}

func (p *program) newWorker() *worker {
	w := &worker{nesting: p.nesting}
	w.thread.Print = p.print
	w.thread.OnMaxSteps = func(thread *starlark.Thread) {
		if w.exceeded = w.look(); w.exceeded != nil {
			thread.Cancel(w.exceeded.Error())
		}
		thread.SetMaxExecutionSteps(thread.Steps + stepsPerLook)
	}
	return w
}

// look returns the limit that the running call has passed, if any.
func (w *worker) look() error {
	switch steps := w.thread.Steps; {
	case steps > maxSteps:
		return fmt.Errorf("the call passed the limit of %d steps; look for a loop that never ends, or do less in one call", maxSteps)
	case w.thread.CallStackDepth() > maxDepth:
		return fmt.Errorf("calls are nested deeper than the limit of %d; look for a recursion that never ends", maxDepth)
	case steps > w.safeSteps:
		nesting, err := nestingOf(&w.thread)
		w.safeSteps = steps + safeNesting - uint64(max(nesting, w.nesting))
		return err
	}
	return nil
}

func (w *worker) reset() {
	if w.exceeded != nil {
		w.exceeded = nil
		w.thread.Uncancel()
	}
	w.thread.Steps, w.safeSteps = 0, safeNesting-uint64(w.nesting)
	w.thread.SetMaxExecutionSteps(stepsPerLook)
}

// call calls a function of the script the quick way, or else in the interpreter.
func (w *worker) call(compiled *quick.Program, f *starlark.Function, args starlark.Tuple) (starlark.Value, error) {
	w.reset()
	if v, ok := compiled.Call(&w.machine, &w.thread, f, args); ok {
		return v, nil
	}
	return w.interpret(f, args)
}

func (w *worker) interpret(f *starlark.Function, args starlark.Tuple) (starlark.Value, error) {
	w.reset()
	v, err := starlark.Call(&w.thread, f, args, nil)
	if err != nil {
		return nil, w.explain(err)
	}
	return v, nil
}

// explain replaces the interpreter's words for a cancelled call.
func (w *worker) explain(err error) error {
	if eval := new(starlark.EvalError); w.exceeded != nil && errors.As(err, &eval) {
		eval.Msg = w.exceeded.Error()
	}
	return err
}
