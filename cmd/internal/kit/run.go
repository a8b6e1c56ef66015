// Package kit is what tablegen and query share: reading a command line, help,
// completion, exit codes, signals, and text that is safe for a terminal or a shell.
package kit

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// A Program is a command with subcommands. Of a cli.Command it uses Name, Usage
// (one line), UsageText (the forms), Description (ending in an example), Flags,
// Action, Hidden, and one more level of Subcommands. Actions read and write through c.App.
type Program struct {
	// Root's Action, if any, runs when the first argument names no subcommand.
	Root *cli.Command
	// Code returns the exit code of an error that carries none, or 0 for ExitFailed.
	Code func(error) int
	// Complete, if set, offers words for a positional argument or a flag's value.
	Complete func(Cursor) []string
}

// Main runs the process's command line and returns its exit code.
func (p Program) Main() int {
	return p.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs one command line, reports any failure on stderr, and returns the exit code.
func (p Program) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &output{w: stdout}
	err := Guard(func() error {
		return p.dispatch(ctx, args, &cli.App{Reader: stdin, Writer: out, ErrWriter: stderr})
	})
	if err == nil && out.err != nil {
		err = fmt.Errorf("the output is incomplete: %w", out.err)
	}
	if err != nil && err.Error() != "" {
		fmt.Fprintf(stderr, "%s: %s\n", p.Root.Name, SafeLines(err.Error()))
	}
	return ExitCode(err, p.Code)
}

// Guard runs f, and turns a panic into an error.
func Guard(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v; please report it with the output of the same command under MEXBASE_TRACE=1", r)
			if os.Getenv("MEXBASE_TRACE") != "" {
				err = fmt.Errorf("%w\n%s", err, debug.Stack())
			}
		}
	}()
	return f()
}

// dispatch picks the command and hands it to urfave/cli as an application of its
// own, with flags first, since that library stops at the first positional argument.
func (p Program) dispatch(ctx context.Context, args []string, app *cli.App) error {
	if len(args) > 0 && args[0] == completeWord {
		p.complete(app.Writer, args[1:])
		return nil
	}
	cmd, rest := p.command(args)
	line := scan(cmd, rest)
	switch {
	case line.version:
		fmt.Fprintf(app.Writer, "%s %s\n", p.Root.Name, Version())
		return nil
	case line.help:
		p.help(app.Writer, cmd)
		return nil
	case len(args) == 0:
		p.help(app.ErrWriter, cmd)
		return Silent(ExitUsage)
	case cmd.Action == nil && len(line.positional) > 0:
		return p.unknownCommand(cmd, line.positional[0])
	case line.err != nil:
		return Usagef("%w; see %s --help", line.err, p.title(cmd))
	case cmd.Action == nil:
		return Usagef("give a command; see %s --help", p.title(cmd))
	}
	app.Name, app.Flags, app.Action = p.title(cmd), withoutIdleGameFlags(cmd.Flags, line.flags), cmd.Action
	app.HideHelp, app.DisableSliceFlagSeparator = true, true
	app.ExitErrHandler = func(*cli.Context, error) {}
	app.OnUsageError = func(_ *cli.Context, err error, _ bool) error {
		return Usagef("%w; see %s --help", err, app.Name)
	}
	return app.RunContext(ctx, slices.Concat([]string{app.Name}, line.words(), []string{"--"}, line.positional))
}

func (p Program) commands(parent *cli.Command) []*cli.Command {
	if parent != p.Root {
		return parent.Subcommands
	}
	return append(slices.Clone(p.Root.Subcommands), p.completionCommand(), p.helpCommand())
}

// command returns the subcommand that the first positional arguments name, with
// the other arguments; or else the root with all of them.
func (p Program) command(args []string) (*cli.Command, []string) { return p.descend(p.Root, args) }

func (p Program) descend(parent *cli.Command, args []string) (*cli.Command, []string) {
	for _, cmd := range p.commands(parent) {
		line := scan(cmd, args)
		if line.first >= 0 && strings.EqualFold(args[line.first], cmd.Name) {
			return p.descend(cmd, slices.Delete(slices.Clone(args), line.first, line.first+1))
		}
	}
	return parent, args
}

// path returns the words that name a command, after the program's.
func (p Program) path(cmd *cli.Command) string {
	if cmd == p.Root {
		return ""
	}
	for _, parent := range p.Root.Subcommands {
		if slices.Contains(parent.Subcommands, cmd) {
			return parent.Name + " " + cmd.Name
		}
	}
	return cmd.Name
}

func (p Program) title(cmd *cli.Command) string {
	return strings.TrimSpace(p.Root.Name + " " + p.path(cmd))
}

func (p Program) shownCommands(parent *cli.Command) []*cli.Command {
	return slices.DeleteFunc(slices.Clone(p.commands(parent)), func(cmd *cli.Command) bool { return cmd.Hidden })
}

func (p Program) commandNames(parent *cli.Command) []string {
	var names []string
	for _, cmd := range p.shownCommands(parent) {
		names = append(names, cmd.Name)
	}
	return names
}

func (p Program) unknownCommand(parent *cli.Command, name string) error {
	return Usagef("unknown command %q; the commands are %s", name, strings.Join(p.commandNames(parent), ", "))
}

// output remembers a failed write, so that a full disk is never exit 0.
type output struct {
	w   io.Writer
	err error
}

func (o *output) Write(b []byte) (int, error) {
	n, err := o.w.Write(b)
	if err != nil {
		o.err = err
	}
	return n, err
}
