package kit

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// completeWord is the first argument with which the shell scripts ask for
// candidates. That path returns before any action is looked at.
const completeWord = "__complete"

// With no candidates, both scripts fall back on file names.
var completionScripts = map[string]string{
	"bash": `_mexbase_NAME() {
	local word
	COMPREPLY=()
	while IFS= read -r word; do
		printf -v word %q "$word"
		COMPREPLY+=("$word")
	done < <("${COMP_WORDS[0]/#\~\//$HOME/}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _mexbase_NAME NAME
`,
	"zsh": `#compdef NAME
_NAME() {
	local -a found
	found=(${(f)"$("${${(Q)words[1]}/#\~\//$HOME/}" __complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _NAME ]]; then _NAME "$@"; else compdef _NAME NAME; fi
`,
}

// A Cursor is the place on a command line where a word is being completed.
type Cursor struct {
	// Command is the subcommand, such as "build" or "cluster plan", or "" for the root.
	Command string
	// Flag is the flag whose value is wanted, or "" for a positional argument.
	Flag string
	// Args are the positional arguments before this word.
	Args []string
	// Dirs are the library's folders.
	Dirs []string
}

// Tables returns the names of the library's tables, without ".tb".
func (c Cursor) Tables() []string {
	var names []string
	for _, dir := range c.Dirs {
		paths, _ := Tables(dir) // a missing library offers nothing
		for _, path := range paths {
			names = append(names, strings.TrimSuffix(filepath.Base(path), ".tb"))
		}
	}
	return names
}

func (p Program) completionCommand() *cli.Command {
	name := p.Root.Name
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the script that makes Tab complete in bash or zsh",
		UsageText: name + " completion bash|zsh",
		Description: "Example, for ~/.bashrc, or for ~/.zshrc after compinit:\n" +
			"  source <(" + name + " completion bash)\n  source <(" + name + " completion zsh)",
		Action: func(c *cli.Context) error {
			script, ok := completionScripts[strings.ToLower(c.Args().First())]
			if !ok || c.NArg() != 1 {
				return Usagef("completion takes one shell: bash or zsh")
			}
			fmt.Fprint(c.App.Writer, strings.ReplaceAll(script, "NAME", name))
			return nil
		},
	}
}

// complete prints the candidates for the last of words, one a line.
func (p Program) complete(w io.Writer, words []string) {
	if len(words) == 0 {
		words = []string{""}
	}
	current := words[len(words)-1]
	if current == "=" {
		current = ""
	}
	// Bash hands over --dir=x as three words.
	before := slices.DeleteFunc(slices.Clone(words[:len(words)-1]), func(word string) bool { return word == "=" })
	candidates := p.candidates(before, current)
	slices.Sort(candidates)
	for _, word := range slices.Compact(candidates) {
		if strings.HasPrefix(word, current) && word == Safe(word) {
			fmt.Fprintln(w, word)
		}
	}
}

func (p Program) candidates(before []string, current string) []string {
	cmd, rest := p.command(before)
	line := scan(cmd, rest)
	dir := line.flags.Get("dir")
	if inHome, ok := strings.CutPrefix(dir, "~/"); ok { // the shell has not expanded it yet
		dir = filepath.Join(os.Getenv("HOME"), inHome)
	}
	at := Cursor{Command: p.path(cmd), Flag: line.pending, Args: line.positional, Dirs: folders(dir)}
	var words []string
	switch {
	case at.Flag != "":
	case strings.HasPrefix(current, "-"):
		for _, flag := range cmd.Flags {
			words = append(words, "--"+flag.Names()[0])
		}
		if cmd == p.Root {
			words = append(words, "--version")
		}
		return append(words, "--help")
	case len(at.Args) > 0:
	case at.Command == "completion":
		return []string{"bash", "zsh"}
	case at.Command == "help":
		words = p.commandNames(p.Root)
	default:
		words = p.commandNames(cmd)
	}
	if p.Complete != nil && at.Command != "help" && at.Command != "completion" {
		words = append(words, p.Complete(at)...)
	}
	return words
}
