package kit

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"
)

func (p Program) helpCommand() *cli.Command {
	name := p.Root.Name
	return &cli.Command{
		Name:        "help",
		Usage:       "describe a command",
		UsageText:   name + " help [COMMAND]",
		Description: "Example:\n  " + name + " help completion",
		Action: func(c *cli.Context) error {
			cmd, rest := p.command(c.Args().Slice())
			if len(rest) > 0 && len(p.commands(cmd)) > 0 {
				return p.unknownCommand(cmd, rest[0])
			}
			p.help(c.App.Writer, cmd)
			return nil
		},
	}
}

// help does not use urfave/cli's templates, which spell --n as -n, give every
// switch a default, and let no line wrap.
func (p Program) help(w io.Writer, cmd *cli.Command) {
	fmt.Fprintln(w, Wrap(p.title(cmd)+": ", cmd.Usage))
	if cmd.UsageText != "" {
		fmt.Fprintf(w, "\nUsage:\n  %s\n", strings.ReplaceAll(strings.TrimSpace(cmd.UsageText), "\n", "\n  "))
	}
	if commands := p.shownCommands(cmd); len(commands) > 0 {
		var rows [][2]string
		for _, sub := range commands {
			rows = append(rows, [2]string{sub.Name, sub.Usage})
		}
		Columns(w, "Commands", rows)
	}
	var rows [][2]string
	var gameFlags []string
	for _, flag := range cmd.Flags {
		if f, ok := flag.(cli.CategorizableFlag); ok && f.GetCategory() == gameCategory {
			gameFlags = append(gameFlags, "--"+f.Names()[0])
		} else if f, ok := flag.(cli.DocGenerationFlag); ok {
			rows = append(rows, flagRow(f))
		}
	}
	if cmd == p.Root {
		rows = append(rows, [2]string{"--version", "print the version"})
	}
	Columns(w, "Flags", append(rows, [2]string{"-h, --help", "print this help"}))
	if len(gameFlags) > 0 {
		fmt.Fprintf(w, "\nGame flags, which \"tablegen games GAME\" explains:\n%s\n", Wrap("  ", strings.Join(gameFlags, " ")))
	}
	if cmd.Description != "" {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(cmd.Description))
	}
}

// flagRow follows urfave/cli in taking a word in backquotes as the value's name.
func flagRow(f cli.DocGenerationFlag) [2]string {
	name, usage := "--"+f.Names()[0], f.GetUsage()
	for _, alias := range f.Names()[1:] {
		name = "-" + alias + ", " + name
	}
	if !f.TakesValue() {
		return [2]string{name, usage}
	}
	value := "VALUE"
	if parts := strings.SplitN(usage, "`", 3); len(parts) == 3 {
		value, usage = parts[1], strings.Join(parts, "")
	}
	if text := strings.Trim(f.GetDefaultText(), `"`); text != "" && text != "0" {
		usage += " (default: " + text + ")"
	}
	return [2]string{name + " " + value, usage}
}

// Columns writes a heading and under it names, each with its description.
func Columns(w io.Writer, heading string, rows [][2]string) {
	width := 0
	for _, row := range rows {
		width = max(width, len(row[0]))
	}
	fmt.Fprintf(w, "\n%s:\n", heading)
	for _, row := range rows {
		fmt.Fprintln(w, Wrap(fmt.Sprintf("  %-*s  ", width, row[0]), row[1]))
	}
}
