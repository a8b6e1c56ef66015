package script

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mexbase/mexbase/games"
)

// The limits on one call, and on running the top level.
const (
	maxSteps = 10_000_000
	maxDepth = 1000
	// The depth is looked at once in so many steps.
	stepsPerLook = 1000
	// maxPrinted bounds the lines that print shows in one build.
	maxPrinted = 200
)

// The optional functions of a script.
const (
	endResult = "end_result"
	endPoints = "end_points"
)

// A program is a script that has loaded. Its globals are frozen, so any number
// of workers may call it, and a call's result depends on its arguments alone.
type program struct {
	file, text string
	// kind is Normal, WinDrawLoss or Scoring.
	kind          games.Kind
	misere, sided bool

	begin, moves, end function
	workers           sync.Pool

	printing sync.Mutex
	printed  int
	notice   func(string)
}

// A function is one of the script's, or nil, with how many arguments it needs.
type function struct {
	*starlark.Function
	params int
}

func load(file, text string, params *parameters, notice func(string)) (*program, error) {
	p := &program{file: file, text: text, notice: notice}
	p.workers.New = func() any { return p.newWorker() }
	predeclared := p.predeclared(params)
	options := syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	tree, compiled, err := starlark.SourceProgramOptions(&options, file, text, predeclared.Has)
	if err != nil {
		return nil, p.compileFault(err)
	}
	if compiled.NumLoads() > 0 {
		_, at := compiled.Load(0)
		return nil, p.fault(at, "", "a script cannot load other files; put all the rules in this one")
	}
	p.kind = kindOfMoves(tree)
	w := p.newWorker()
	w.reset()
	globals, err := compiled.Init(&w.thread, predeclared)
	if err != nil {
		return nil, p.runFault(w.explain(err), "")
	}
	globals.Freeze()
	if err := p.bind(globals); err != nil {
		return nil, err
	}
	if unused := unusedFunctions(tree); len(unused) > 0 {
		notice(fmt.Sprintf("%s: nothing calls %s; the end of a game is valued by %s or %s",
			file, games.Excerpt(strings.Join(unused, ", "), maxMessage), endResult, endPoints))
	}
	return p, nil
}

// unusedFunctions lists the top level's functions that are never named again. One
// may be a misspelt end function, without which another game is solved.
func unusedFunctions(tree *syntax.File) (unused []string) {
	mentions := map[string]int{"start": 1, "moves": 1, endResult: 1, endPoints: 1}
	syntax.Walk(tree, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok {
			mentions[id.Name]++
		}
		return true
	})
	for _, statement := range tree.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && mentions[def.Name.Name] == 1 {
			unused = append(unused, def.Name.Name)
		}
	}
	return unused
}

// kindOfMoves returns the kind of game that the calls to move need.
func kindOfMoves(tree *syntax.File) games.Kind {
	used := map[string]bool{}
	syntax.Walk(tree, func(n syntax.Node) bool {
		call, ok := n.(*syntax.CallExpr)
		if !ok {
			return true
		}
		// A script may have a move of its own, which says nothing of the kind.
		if callee, ok := call.Fn.(*syntax.Ident); !ok || callee.Name != "move" || callee.Binding.(*resolve.Binding).Scope != resolve.Predeclared {
			return true
		}
		for _, arg := range call.Args {
			if keyword, ok := arg.(*syntax.BinaryExpr); ok && keyword.Op == syntax.EQ {
				used[keyword.X.(*syntax.Ident).Name] = true
			}
		}
		return true
	})
	switch {
	case used["points"] || used["conceded"]:
		return games.Scoring
	case used["again"]:
		return games.WinDrawLoss
	default:
		return games.Normal
	}
}

// bind finds the script's functions, and settles its kind.
func (p *program) bind(globals starlark.StringDict) (err error) {
	if p.begin, err = p.function(globals, "start", 0, 0, "start()"); err != nil {
		return err
	}
	if p.moves, err = p.function(globals, "moves", 1, 2, "moves(position) or moves(position, player)"); err != nil {
		return err
	}
	p.sided = p.moves.params == 2
	ending := ""
	switch {
	case globals.Has(endResult) && (globals.Has(endPoints) || p.kind == games.Scoring):
		return p.fault(syntax.Position{}, "", "a game with points is won on points; remove "+endResult+", or the points")
	case globals.Has(endPoints):
		ending, p.kind = endPoints, games.Scoring
	case globals.Has(endResult):
		ending, p.kind = endResult, games.WinDrawLoss
	case p.sided && p.kind == games.Normal:
		p.kind = games.WinDrawLoss
	}
	if ending != "" {
		form := ending + "(position), with a player too only if moves has one"
		if p.end, err = p.function(globals, ending, 1, p.moves.params, form); err != nil {
			return err
		}
	}
	if v, ok := globals["misere"]; ok {
		if v != starlark.True && (v != starlark.False) || v == starlark.True && p.kind != games.Normal {
			return p.fault(syntax.Position{}, "", "misere is True or False, and only for impartial games; in others say who wins in "+endResult)
		}
		p.misere = v == starlark.True
	}
	return nil
}

// function returns a global that must need from least to most arguments.
func (p *program) function(globals starlark.StringDict, name string, least, most int, form string) (function, error) {
	f, ok := globals[name].(*starlark.Function)
	if !ok {
		return function{}, p.fault(syntax.Position{}, "", fmt.Sprintf("there is no function %s; define %s", name, form))
	}
	positional := f.NumParams() - f.NumKwonlyParams()
	for _, extra := range []bool{f.HasVarargs(), f.HasKwargs()} {
		if extra {
			positional--
		}
	}
	needed := 0
	for needed < positional && f.ParamDefault(needed) == nil {
		needed++
	}
	// A default is a constant to the script, but player=1 still means the player.
	if needed == 1 && positional > 1 {
		if second, _ := f.Param(1); second == "player" {
			needed = 2
		}
	}
	if needed < least || needed > most {
		return function{}, p.fault(f.Position(), "", fmt.Sprintf("%s has %d parameters; define %s", name, needed, form))
	}
	return function{f, needed}, nil
}

// start returns the script's own start.
func (p *program) start() (games.Position, error) {
	v, err := p.newWorker().call(p.begin.Function, nil)
	if err != nil {
		return "", p.runFault(err, "")
	}
	text, err := appendPosition(nil, v)
	if err != nil {
		return "", p.fault(p.begin.Position(), "", "start returned a position that "+err.Error())
	}
	return games.Position(text), nil
}

func (p *program) print(_ *starlark.Thread, line string) {
	p.printing.Lock()
	defer p.printing.Unlock()
	if p.printed++; p.printed <= maxPrinted {
		p.notice(games.Excerpt(line, maxMessage))
	} else if p.printed == maxPrinted+1 {
		p.notice(fmt.Sprintf("%s: print shows only the first %d lines", p.file, maxPrinted))
	}
}

// A worker is an interpreter's thread with its buffers, for one goroutine at a time.
type worker struct {
	thread starlark.Thread
	// exceeded is the limit that stopped the call, if one did.
	exceeded string

	text  []byte
	ends  []int
	names []string
}

func (p *program) newWorker() *worker {
	w := &worker{}
	w.thread.Print = p.print
	w.thread.OnMaxSteps = func(thread *starlark.Thread) {
		switch {
		case thread.Steps > maxSteps:
			w.exceeded = fmt.Sprintf("the call passed the limit of %d steps; look for a loop that never ends, or do less in one call", maxSteps)
		case thread.CallStackDepth() > maxDepth:
			w.exceeded = fmt.Sprintf("calls are nested deeper than the limit of %d; look for a recursion that never ends", maxDepth)
		default:
			thread.SetMaxExecutionSteps(thread.Steps + stepsPerLook)
			return
		}
		thread.Cancel(w.exceeded)
	}
	return w
}

func (w *worker) reset() {
	if w.exceeded != "" {
		w.exceeded = ""
		w.thread.Uncancel()
	}
	w.thread.Steps = 0
	w.thread.SetMaxExecutionSteps(stepsPerLook)
}

func (w *worker) call(f *starlark.Function, args starlark.Tuple) (starlark.Value, error) {
	w.reset()
	v, err := starlark.Call(&w.thread, f, args, nil)
	if err != nil {
		return nil, w.explain(err)
	}
	return v, nil
}

// explain replaces the interpreter's words for a cancelled call.
func (w *worker) explain(err error) error {
	if eval := new(starlark.EvalError); w.exceeded != "" && errors.As(err, &eval) {
		eval.Msg = w.exceeded
	}
	return err
}
