package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"
)

// earlier returns a bench whose commands are those in the folder that RELEASE names, or nil.
func (b *bench) earlier() *bench {
	if bin := os.Getenv("RELEASE"); bin != "" {
		return &bench{bin: bin, dir: b.dir}
	}
	b.say("The first release", "RELEASE was not given")
	return nil
}

// both races one build on these commands and on earlier ones, which must give the same digest.
func (b *bench) both(old *bench, rounds int, words string) (table built) {
	var theirs built
	t := race(rounds, b.building(words, &table), old.building(words, &theirs))
	if b.ok(old.err) && table.Digest != theirs.Digest {
		b.ok(fmt.Errorf("%s: the digest was %s and is %s", words, theirs.Digest, table.Digest))
	}
	b.say(words, "%.3g s against %.3g s: %.2fx; memory %s against %s", t[0], t[1], t[1]/t[0],
		humanize.IBytes(uint64(table.anonymous)), humanize.IBytes(uint64(theirs.anonymous)))
	old.discard(theirs)
	table.seconds = t[0]
	return table
}

// running is a contestant that runs a command.
func (b *bench) running(name string, args ...string) func() float64 {
	return func() float64 {
		u, _ := b.measure(b.command(name, args...))
		return u.seconds
	}
}

// copied returns a bench that has a fresh copy of one command. How a program's
// file came into the page cache changes the time that it takes to start by a quarter.
func (b *bench) copied(name string) *bench {
	bin, err := os.MkdirTemp(b.dir, "")
	program, unread := os.ReadFile(filepath.Join(b.bin, name))
	if err = errors.Join(err, unread); err == nil {
		err = os.WriteFile(filepath.Join(bin, name), program, 0o700)
	}
	return &bench{bin: bin, dir: b.dir, err: err}
}

// release sets builds, proofs and lookups against the first release.
func (b *bench) release() {
	old := b.earlier()
	if old == nil {
		return
	}
	for _, words := range []string{
		"octal --code 0.04 --max 131072", "officers --max 4194304", "cram --rows 5 --cols 6", "node-kayles --family queens:10",
		"connect4 --rows 4 --cols 5", "divisors --n 64", "chomp --rows 3 --cols 600", "chomp --rows 15 --cols 15 --values outcome",
		"kayles --misere --total 50", "wythoff --max 3000",
	} {
		b.discard(b.both(old, 3, words))
	}
	b.tallChomp(31, "outcome")
	b.tallChomp(3, "outcome,grundy,remoteness,distance")

	twelve := b.both(old, 5, "chomp --rows 12 --cols 12 --solver general")
	t := race(3, b.running("tablegen", "verify", "--deep", twelve.File), old.running("tablegen", "verify", "--deep", twelve.File))
	b.say("verify --deep on that", "%.2f s against %.2f s: %.2fx the time of its build", t[0], t[1], t[0]/twelve.seconds)
	fifteen := b.build("chomp --rows 15 --cols 15 --values grundy")
	t = race(5, b.running("tablegen", "verify", fifteen.File), old.running("tablegen", "verify", fifteen.File))
	b.say("verify, Chomp 15x15 with Grundy values", "%.0f MiB/s: %.2fx", float64(fifteen.Bytes)/(1<<20)/t[0], t[1]/t[0])

	small, large := b.build("chomp --rows 4 --cols 7").File, b.build("chomp --rows 14 --cols 14").File
	ours, theirs := b.copied("query"), old.copied("query")
	t = race(301, ours.running("query", small, "--json"), theirs.running("query", small, "--json"), ours.running("query", large, "--json"))
	b.say("A query process, Chomp 4x7", "%.1f ms against %.1f ms: %.2fx", t[0]*1e3, t[1]*1e3, t[1]/t[0])
	b.say("A query process, Chomp 14x14", "%.1f ms: %.2fx the time on 4x7", t[2]*1e3, t[2]/t[0])
	b.ok(errors.Join(old.err, ours.err, theirs.err))
}

func (b *bench) tallChomp(rounds int, values string) {
	var tall, wide built
	t := race(rounds, b.building("chomp --rows 42 --cols 7 --values "+values, &tall), b.building("chomp --rows 7 --cols 42 --values "+values, &wide))
	b.say("Chomp 42x7 and 7x42, "+values, "%.3g s and %.3g s: %.2fx the time", t[0], t[1], t[0]/t[1])
}

// releasePeriod proves the period of 0.104, from 420 million heaps.
func (b *bench) releasePeriod() {
	if old := b.earlier(); old != nil {
		b.both(old, 1, "octal --code 0.104 --max 500000000")
	}
}
