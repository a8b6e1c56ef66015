// Package docs_test runs the examples of the README and of these pages.
//
// A block marked "console" holds commands, each after "$ " and followed by its
// output, in which a line of "..." stands for any lines. A block marked with
// "file=NAME" is written to that file. Each page runs in order, in a folder of
// its own with a copy of data/ and the starter tables.
package docs_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fence = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	link  = regexp.MustCompile(`\]\(([^):]*?)(?:#([^)]*))?\)`)
	// A time ends a line, or a clause before a remark in brackets.
	duration = regexp.MustCompile(`(?m)\b\d+(\.\d+)?s( \(|$)`)
)

func pages(t *testing.T) []string {
	t.Helper()
	list, err := filepath.Glob("*.md")
	if err != nil || len(list) == 0 {
		t.Fatal("there are no pages:", err)
	}
	return append(list, "../README.md")
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// copyData copies the plans, graphs and rules, but no tables that were built there.
func copyData(dir string) error {
	return filepath.WalkDir("../data", func(path string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, strings.TrimPrefix(path, ".."))
		if err != nil || strings.Contains(path, ".tb") {
			return err
		}
		if entry.IsDir() {
			return os.Mkdir(target, 0o700)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(target, data, 0o600)
	})
}

func TestExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples are written for a POSIX shell")
	}
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, "../cmd/tablegen", "../cmd/query").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Run("help", func(t *testing.T) {
		var manual string
		for _, page := range pages(t) {
			manual += read(t, page)
		}
		checkHelp(t, bin, manual, "tablegen")
		checkHelp(t, bin, manual, "query")
	})
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir, text := t.TempDir(), strings.ReplaceAll(read(t, page), "go run ./cmd/", "")
			if err := copyData(dir); err != nil {
				t.Fatal(err)
			}
			if !strings.Contains(text, "$ tablegen batch\n") {
				run(t, bin, dir, "tablegen batch", "...\n")
			}
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				if _, name, ok := strings.Cut(block[1], "file="); ok {
					if err := os.WriteFile(filepath.Join(dir, name), []byte(block[2]), 0o600); err != nil {
						t.Fatal(err)
					}
				} else if block[1] == "console" {
					for _, example := range strings.Split("\n"+strings.TrimSuffix(block[2], "\n"), "\n$ ")[1:] {
						command, want, _ := strings.Cut(example+"\n", "\n")
						run(t, bin, dir, command, want)
					}
				}
			}
		})
	}
}

// checkHelp requires the manual to have each flag of a command, and of its subcommands.
func checkHelp(t *testing.T, bin, manual string, command ...string) {
	t.Helper()
	out, err := exec.Command(filepath.Join(bin, command[0]), append(command[1:], "--help")...).Output()
	if err != nil {
		t.Fatal(command, err)
	}
	for _, flag := range regexp.MustCompile(` (--[a-z][a-z-]*)`).FindAllStringSubmatch(string(out), -1) {
		if !regexp.MustCompile(flag[1] + `[^a-z-]`).MatchString(manual) {
			t.Errorf("the manual lacks %s of %s", flag[1], command)
		}
	}
	_, list, _ := strings.Cut(string(out), "\nCommands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for _, sub := range regexp.MustCompile(`(?m)^  (\w+)`).FindAllStringSubmatch(list, -1) {
		checkHelp(t, bin, manual, slices.Concat(command, sub[1:])...)
	}
}

// run requires the output shown. A command may fail only where its error message is shown.
func run(t *testing.T, bin, dir, command, want string) {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil && strings.Contains(command, "python3 ") {
		t.Log("no Python for:", command)
		return
	}
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TABLEBASE_DIR=", "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err := cmd.CombinedOutput()
	pattern := ""
	for line := range strings.Lines(duration.ReplaceAllString(want, "0s$2")) {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	shown := regexp.MustCompile(`(?m)^(tablegen|query): `).MatchString(want)
	if err != nil && !shown || !regexp.MustCompile(`\A`+pattern+`\z`).MatchString(duration.ReplaceAllString(string(out), "0s$2")) {
		t.Errorf("$ %s\n%s(error %v), but the page shows:\n%s", command, out, err, want)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	heading, punctuation := regexp.MustCompile(`(?m)^#+ (.*)$`), regexp.MustCompile(`[^\pL\pN _-]`)
	for _, page := range pages(t) {
		for _, m := range link.FindAllStringSubmatch(fence.ReplaceAllString(read(t, page), ""), -1) {
			target := page
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(page), m[1])
			}
			_, err := os.Stat(target)
			found := err == nil && m[2] == ""
			if err == nil && !found {
				for _, h := range heading.FindAllStringSubmatch(read(t, target), -1) {
					found = found || strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(h[1], "")), " ", "-") == m[2]
				}
			}
			if !found {
				t.Errorf("%s: the link %s leads nowhere", page, m[0])
			}
		}
	}
}

func TestREADMEListsEveryPage(t *testing.T) {
	readme := read(t, "../README.md")
	for _, page := range pages(t) {
		if page != "../README.md" && !strings.Contains(readme, "](docs/"+page+") |") {
			t.Errorf("the README's table lacks %s", page)
		}
	}
}
