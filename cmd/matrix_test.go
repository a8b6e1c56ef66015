// Package cmd_test crosses the commands of both programs with the kinds of table.
package cmd_test

import (
	"bufio"
	"bytes"
	"database/sql"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // the driver

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// commands are the columns of the matrix.
var commands = []struct {
	name string
	try  func(*cell)
}{
	{"lookup", lookup}, {"line", line}, {"explain", explain}, {"list", list}, {"play", play}, {"plot", plot},
	{"serve", serve}, {"sum", sum}, {"check", check}, {"export", export}, {"verify", verify}, {"install", install},
}

func TestEveryCommandOnEveryKindOfTable(t *testing.T) {
	s := site{bin: t.TempDir(), library: t.TempDir()}
	if out, err := exec.Command("go", "build", "-o", s.bin, "./tablegen", "./query").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	setup := &cell{T: t, site: s}
	for _, k := range kinds {
		setup.run("tablegen", append(strings.Fields("build "+k.build), "-o", filepath.Join(s.library, k.name+".tb"))...)
	}
	setup.run("tablegen", "manifest", s.library)
	s.address = setup.startServer()

	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			row := cell{T: t, site: s, kind: k, table: k.name + ".tb"}
			described := row.run("query", "info", row.table, "--json")
			row.want(described, k.info)
			row.positions = decode[struct{ Positions uint64 }](&row, described).Positions
			row.printed = row.run("query", row.table, k.position, "--json")
			for _, command := range commands {
				t.Run(command.name, func(t *testing.T) {
					c := row
					c.T, c.refusal = t, k.refuses[command.name]
					command.try(&c)
				})
			}
		})
	}
}

// A site is the programs, a library with a table of each kind, and its server.
type site struct{ bin, library, address string }

// A cell is one command's trial on one kind of table.
type cell struct {
	*testing.T
	site
	kind
	table     string
	positions uint64
	// printed is the lookup of the kind's position, as JSON.
	printed string
	refusal refusal
}

func (c *cell) must(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

func (c *cell) want(text string, parts ...string) {
	c.Helper()
	for _, part := range parts {
		if part == "" || !strings.Contains(text, part) {
			c.Errorf("%q is not in:\n%.1500s", part, text)
		}
	}
}

func (c *cell) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.Context(), filepath.Join(c.bin, program), args...)
	cmd.Env = append(os.Environ(), "TABLEBASE_DIR="+c.library)
	return cmd
}

// exits gives a program its input, requires an exit code, and returns both outputs.
func (c *cell) exits(code int, input, program string, args ...string) (stdout, stderr string) {
	c.Helper()
	var out, errs bytes.Buffer
	cmd := c.command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		c.Fatalf("%s %q: %v, want exit %d\n%.1500s%s", program, args, err, code, &out, &errs)
	}
	return out.String(), errs.String()
}

func (c *cell) run(program string, args ...string) string {
	c.Helper()
	out, _ := c.exits(0, "", program, args...)
	return out
}

// unlessRefused runs a command. If the matrix has a refusal here, it requires that instead, and reports false.
func (c *cell) unlessRefused(program string, args ...string) (string, bool) {
	c.Helper()
	if c.refusal.exit == 0 {
		return c.run(program, args...), true
	}
	out, message := c.exits(c.refusal.exit, "", program, args...)
	if c.want(message, c.refusal.reason); out != "" {
		c.Errorf("a refusal printed %s", out)
	}
	return "", false
}

func (c *cell) startServer() (address string) {
	server := c.command("query", "serve", "--addr", "127.0.0.1:0")
	out, err := server.StdoutPipe()
	c.must(err)
	c.must(server.Start())
	c.Cleanup(func() { _ = server.Wait() }) // the end of the test's context has killed it
	address, err = bufio.NewReader(out).ReadString('\n')
	c.must(err)
	return strings.TrimSpace(address)
}

func decode[T any](c *cell, text string) (v T) {
	c.Helper()
	c.must(json.Unmarshal([]byte(text), &v))
	return v
}

// An answer is the part of a lookup that every kind of table has.
type answer struct {
	Position    string
	Result      tablebase.Result
	Remoteness  *int
	Minimax     int
	ToMove      games.Player `json:"to_move"`
	Moves, Line []struct {
		Move, To string
		Result   tablebase.Result
		Player   games.Player
		Best     bool
	}
}

func (c *cell) lookUp(flags ...string) answer {
	c.Helper()
	return decode[answer](c, c.run("query", append([]string{c.table, c.position, "--json"}, flags...)...))
}

func lookup(c *cell) {
	a := decode[answer](c, c.printed)
	if c.want(c.printed, c.value); a.Result != c.result || a.Moves[0].Result != c.result || !a.Moves[0].Best {
		c.Errorf("want a %s, by the first move: %s", c.result, c.printed)
	}
	c.want(c.run("query", c.table, c.position), map[tablebase.Result]string{win: "to move, wins", draw: "to move, draws", loss: "to move, loses"}[c.result])
}

// Best play keeps the winner, and ends the game unless it is a draw that repeats.
func line(c *cell) {
	a := c.lookUp("--line")
	var played []string
	met := []string{a.Position}
	for _, m := range a.Line {
		played, met = append(played, tablebase.QuoteMove(m.Move)), append(met, m.To)
	}
	end := c.lookUp("--after", strings.Join(played, " "))
	endless := c.result == draw && slices.Contains(met[:len(met)-1], end.Position)
	if end.Position != met[len(met)-1] || end.Minimax != a.Minimax || len(end.Moves) > 0 && !endless {
		c.Errorf("the line %q ends at %+v", played, end)
	}
	if a.Remoteness != nil && *a.Remoteness != len(played) {
		c.Errorf("the line %q does not have %d moves", played, *a.Remoteness)
	}
}

func explain(c *cell) {
	var conclusions string
	for _, step := range decode[struct {
		Explanation struct {
			Steps []struct{ Kind, Conclusion string }
		}
	}](c, c.run("query", c.table, c.position, "--explain", "--json")).Explanation.Steps {
		conclusions += step.Kind + ": " + step.Conclusion + "\n"
	}
	c.want(conclusions, c.why)
}

// A listing has every position, and each row is what a lookup gives.
func list(c *cell) {
	rows := strings.SplitAfter(strings.TrimSpace(c.run("query", "list", c.table)), "\n")
	if uint64(len(rows)-1) != c.positions {
		c.Fatalf("%d rows for %d positions", len(rows)-1, c.positions)
	}
	sample := rows[:1:1]
	for i := 1; i < len(rows); i += 1 + len(rows)/50 {
		sample = append(sample, rows[i])
	}
	out, _ := c.exits(0, strings.Join(sample, ""), "query", c.table, "--batch", "--json", "--limit", "1")
	answers := slices.Collect(strings.Lines(out))
	for i, row := range sample[1:] {
		a := decode[answer](c, answers[i])
		c.want(strings.ReplaceAll(row, `"`, ""), fmt.Sprintf("%s,%s,", a.Position, a.Result))
	}
}

// The table takes the side to move, and the person answers with the line of best play.
func play(c *cell) {
	a, typed := c.lookUp("--line"), ""
	for _, m := range a.Line {
		if m.Player != a.ToMove {
			typed += tablebase.QuoteMove(m.Move) + "\n"
		}
	}
	out, _ := c.exits(0, typed, "query", "play", c.table, c.position, "--side", fmt.Sprint(int(a.ToMove.Other())))
	ending := map[tablebase.Result]string{win: "You lose.", draw: "Nobody wins.", loss: "You win."}[c.result]
	if c.result == draw && strings.Contains(c.info, "cycles") {
		ending = "This position repeats."
	}
	if c.want(out, ending); strings.Contains(out, "That move") || strings.Contains(out, "Try again") {
		c.Errorf("best play is faulted:\n%s", out)
	}
}

func plot(c *cell) {
	path := filepath.Join(c.TempDir(), "plot.svg")
	out, ok := c.unlessRefused("query", "plot", c.table, "-o", path)
	if !ok {
		return
	}
	c.want(strings.Replace(out, path, "", 1), c.plot)
	var image struct {
		XMLName xml.Name `xml:"svg"`
	}
	c.must(xml.Unmarshal([]byte(c.read(path)), &image))
}

func (c *cell) read(path string) string {
	text, err := os.ReadFile(path)
	c.must(err)
	return string(text)
}

// Programs and the page both get the command's answer.
func serve(c *cell) {
	for _, route := range []string{"lookup", "view"} {
		response, err := http.Get(c.address + "/api/" + route + "?" + url.Values{"table": {c.table}, "position": {c.position}}.Encode())
		c.must(err)
		body, err := io.ReadAll(response.Body)
		c.must(err)
		c.must(response.Body.Close())
		served := string(body)
		if route == "view" {
			served = string(decode[struct{ Answer json.RawMessage }](c, served).Answer)
		}
		if got, want := decode[answer](c, served), decode[answer](c, c.printed); got.Position != want.Position || got.Result != c.result || !slices.Equal(got.Moves, want.Moves) {
			c.Errorf("%s gives %.1500s", route, body)
		}
		c.want(served, c.value)
	}
}

func sum(c *cell) {
	out, ok := c.unlessRefused("query", "sum", fmt.Sprintf("%s:%q", c.table, c.position), "+", "*1", "--json")
	if !ok {
		return
	}
	whole := decode[map[string]json.RawMessage](c, out)
	c.want(fmt.Sprintf(`"grundy":%s,"infinite_grundy":%s,%s`, whole["grundy"], whole["infinite_grundy"], whole["canonical"]), c.star)
}

func check(c *cell) {
	c.want(c.run("tablegen", "check", c.table, "--json", "--claim", c.theorem), fmt.Sprintf(`"checked":%d,"failed":0,`, c.positions))
	out, _ := c.exits(1, "", "tablegen", "check", c.table, "--json", "--claim", "not ("+c.theorem+")")
	c.want(out, fmt.Sprintf(`"failed":%d,"counterexamples":[{`, c.positions))
}

func export(c *cell) {
	flags := c.export
	if flags == nil {
		flags = []string{"--start", c.position}
	}
	path := filepath.Join(c.TempDir(), "game.")
	for _, format := range []string{"html", "dot", "sqlite"} {
		c.run("tablegen", append([]string{"export", c.table, "-o", path + format}, flags...)...)
	}
	start := decode[answer](c, c.run("query", c.table, flags[1], "--json"))
	c.want(c.read(path+"html"), `{"info":{"table":"`+c.table, `class="stored-chunk"`)
	c.want(c.read(path+"dot"), fmt.Sprintf("%q -> ", start.Position))

	db, err := sql.Open("sqlite", path+"sqlite")
	c.must(err)
	defer db.Close()
	wants := map[string]string{
		"SELECT position || ' ' || result FROM positions WHERE id = 1":                                              start.Position + " " + string(start.Result),
		"SELECT count(*) FROM moves JOIN positions p ON p.id = position_id WHERE best AND moves.result != p.result": "0",
		"SELECT count(*) FROM pragma_foreign_key_check":                                                             "0",
		"SELECT count(DISTINCT position_id) = count(DISTINCT iif(best, position_id, NULL)) FROM moves":              "1",
	}
	if value, ok := strings.CutPrefix(c.value, `"value":`); ok {
		wants["SELECT json_quote(canonical) FROM positions WHERE id = 1"] = value
		c.want(c.read(path+"dot"), "value "+value[1:])
	}
	if c.name == "infinite" {
		wants["SELECT infinite_grundy FROM positions WHERE id = 1"] = "{0}"
	}
	for query, want := range wants {
		var got string
		if c.must(db.QueryRow(query).Scan(&got)); got != want {
			c.Errorf("%s\ngives %s, want %s", query, got, want)
		}
	}
}

func verify(c *cell) {
	c.want(c.run("tablegen", "verify", c.table, "--deep", "--json"), fmt.Sprintf(`"proved":%d,`, c.positions))
	whole, cut := c.read(filepath.Join(c.library, c.table)), filepath.Join(c.TempDir(), "cut.tb")
	c.must(os.WriteFile(cut, []byte(whole[:len(whole)/2]), 0o600))
	c.exits(4, "", "tablegen", "verify", cut)
}

func install(c *cell) {
	copied := c.TempDir()
	c.want(c.run("tablegen", "install", c.library, c.table, "--dir", copied), "1 installed")
	if got := c.run("query", c.table, c.position, "--json", "--dir", copied); got != c.printed {
		c.Errorf("the copy says %s", got)
	}
}
