package main

import (
	"bytes"
	"path/filepath"
	"strings"
)

// tablegen returns a contestant that runs the command, and keeps its output.
func (b *bench) tablegen(out *[]byte, args ...string) func() float64 {
	return timed(func() { _, *out = b.measure(b.command("tablegen", args...)) })
}

// sweep sets a sweep of small builds against the same builds with their files kept.
func (b *bench) sweep() {
	const words = "sweep subtract --set 1..20,1..20,1..20 --max 1000"
	var rows, kept []byte
	t := race(3, b.tablegen(&rows, strings.Fields(words)...), b.tablegen(&rows, strings.Fields(words+" --workers 1")...))
	keeping := b.tablegen(&kept, append(strings.Fields(words), "--keep", "--dir", b.dir)...)()
	b.agree("the lines of the sweep", 1+20+190+1140, int64(bytes.Count(rows, []byte("\n"))))
	b.agree("the difference of the two sweeps", 0, int64(bytes.Compare(rows, kept)))
	b.say(words, "%.2f s; %.1fx that on one worker, %.1fx with --keep", t[0], t[1]/t[0], keeping/t[0])
}

// check times claims against a listing of the same table.
func (b *bench) check() {
	t := b.build("wythoff --max 2000")
	var out []byte
	listing := timed(func() { b.measure(b.command("query", "list", t.File)) })
	for _, c := range [][2]string{
		{"one field", "grundy >= 0"},
		{"the golden ratio", `(outcome == "P") == (p[0] == math.floor((p[1] - p[0]) * (1 + math.sqrt(5)) / 2))`},
		{"a lookup", "grundy == value((p[1], p[0])).grundy"},
	} {
		s := race(3, b.tablegen(&out, "check", t.File, "--claim", c[1]), listing)
		b.say("check wythoff --max 2000: "+c[0], "%.1f million positions a second; %.1fx the time of list", float64(t.Positions)/s[0]/1e6, s[0]/s[1])
	}
}

// export writes two games as pages, and the larger as a database.
func (b *bench) export() {
	tictactoe, connect4 := b.build("tictactoe"), b.build("connect4 --rows 4 --cols 4")
	for _, c := range [][2]string{{tictactoe.File, "tictactoe.html"}, {connect4.File, "connect4.html"}, {connect4.File, "connect4.sqlite"}} {
		var out []byte
		seconds := b.tablegen(&out, "export", c[0], "-o", filepath.Join(b.dir, c[1]))()
		_, facts, _ := bytes.Cut(bytes.TrimSpace(out), []byte(": "))
		b.say("export "+c[1], "%s; %.2f s", facts, seconds)
	}
}
