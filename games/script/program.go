package script

import (
	"fmt"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/script/internal/quick"
)

// maxPrinted bounds the lines that print shows in one build.
const maxPrinted = 200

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
	declared      declaration
	// keywords are those that the calls to move use.
	keywords map[string]bool
	// nesting is how deep the globals' values are nested.
	nesting int

	begin, moves, end function
	quick             *quick.Program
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

// load runs a script's top level. No one operation of it may ask for more than memory bytes.
func load(file, text string, params *parameters, memory int64, notice func(string)) (*program, error) {
	p := &program{file: file, text: text, notice: notice}
	p.workers.New = func() any { return p.newWorker() }
	options := syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	tree, err := options.Parse(file, text, 0)
	if err != nil {
		return nil, p.compileFault(err)
	}
	predeclared := p.predeclared(params)
	safeguard(tree, predeclared, memory)
	compiled, err := starlark.FileProgram(tree, predeclared.Has)
	if err != nil {
		return nil, p.compileFault(err)
	}
	if compiled.NumLoads() > 0 {
		_, at := compiled.Load(0)
		return nil, p.fault(at, "", "a script cannot load other files; put all the rules in this one")
	}
	p.readMoveCalls(tree)
	w := p.newWorker()
	w.reset()
	globals, err := compiled.Init(&w.thread, predeclared)
	if err != nil {
		return nil, p.runFault(w.explain(err), "")
	}
	p.declared.closed = true
	if p.nesting, err = freeze(globals); err != nil {
		return nil, p.fault(syntax.Position{}, "", err.Error())
	}
	for _, remark := range nearMisses(tree, globals) {
		notice(file + ": " + games.Excerpt(remark, maxMessage))
	}
	if err := p.bind(globals); err != nil {
		return nil, err
	}
	p.quick = quick.Compile(tree, globals, predeclared)
	return p, nil
}

// readMoveCalls finds the keywords of the calls to move, and the kind of game that they need.
func (p *program) readMoveCalls(tree *syntax.File) {
	p.keywords = map[string]bool{}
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
				p.keywords[keyword.X.(*syntax.Ident).Name] = true
			}
		}
		return true
	})
	switch p.declared.Parts = p.keywords["parts"]; {
	case p.keywords["points"] || p.keywords["conceded"]:
		p.kind = games.Scoring
	case p.keywords["again"]:
		p.kind = games.WinDrawLoss
	default:
		p.kind = games.Normal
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
	if p.declared.first != 0 && !p.sided {
		return p.fault(p.moves.Position(), "", "first is for games in which the players' moves differ; define moves(position, player), or leave first out")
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
	v, err := p.newWorker().interpret(p.begin.Function, nil)
	if err != nil {
		return "", p.runFault(err, "")
	}
	text, err := appendPosition(nil, v)
	if err != nil {
		return "", p.fault(p.begin.Position(), "", "start returned a position that "+err.Error())
	}
	return games.JoinTurn(games.Position(text), p.declared.first), nil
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
