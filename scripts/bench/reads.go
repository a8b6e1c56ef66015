package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// eachPosition visits every nth position of a table.
func (b *bench) eachPosition(table *tablebase.Table, n int, visit func(games.Position)) {
	i := 0
	for row, err := range table.List(tablebase.ListOptions{}) {
		if !b.ok(err) {
			return
		}
		if i++; i%n == 0 {
			visit(row.Position)
		}
	}
}

// randomChomp draws positions of a square board uniformly: each is a way to
// shuffle the steps of its outline. It returns them as row lengths and as text.
func randomChomp(side, n int) (rows [][]byte, texts []string) {
	r := rand.New(rand.NewPCG(1, 2))
	for range n {
		steps := r.Perm(2 * side)[:side]
		slices.Sort(steps)
		lengths, words := make([]byte, side), make([]string, side)
		for i, step := range steps {
			lengths[side-1-i], words[side-1-i] = byte(step-i), strconv.Itoa(step-i)
		}
		rows, texts = append(rows, lengths), append(texts, strings.Join(words, ","))
	}
	return rows, texts
}

// lookup sets the Go API against a View and a Get on the textbook's file.
func (b *bench) lookup() {
	const side, n = 12, 500_000
	path := filepath.Join(b.dir, "textbook.db")
	chomp := &textbook{options: chompOptions}
	b.textbookRun(path, chomp, func() { chomp.solve(square(side)) })
	chomp.memo = nil
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true})
	if !b.ok(err) {
		return
	}
	defer func() { b.ok(db.Close()) }()
	rows, texts := randomChomp(side, n)
	b.with(b.build("chomp --rows 12 --cols 12"), func(table *tablebase.Table) {
		var theirs, ours int64
		t := race(5, timed(func() {
			for _, key := range rows {
				b.ok(db.View(func(tx *bolt.Tx) error {
					theirs += int64(tx.Bucket(textbookBucket).Get(key)[1])
					return nil
				}))
			}
		}), timed(func() {
			for _, text := range texts {
				v, err := table.Value(text)
				b.ok(err)
				ours += int64(v.Remoteness)
			}
		}))
		b.agree("the sum of the remotenesses", theirs, ours)
		b.say("One position's values, Chomp 12x12", "%.2f µs against %.2f µs: %.2fx its time", t[1]/n*1e6, t[0]/n*1e6, t[1]/t[0])
	})
}

// process times whole runs of query.
func (b *bench) process() {
	var (
		contestants []func() float64
		resident    [2]int64
	)
	for i, words := range []string{"chomp --rows 4 --cols 7", "chomp --rows 14 --cols 14"} {
		table := b.build(words)
		contestants = append(contestants, func() float64 {
			u, _ := b.measure(b.command("query", table.File, "--json"))
			resident[i] = max(resident[i], u.resident)
			return u.seconds
		})
	}
	t := race(101, contestants...)
	b.say("A query process with all moves, Chomp 4x7", "%.1f ms, %.1f MB", t[0]*1e3, float64(resident[0])/1e6)
	b.say("A query process with all moves, Chomp 14x14", "%.1f ms, %.1f MB: %.2fx the time", t[1]*1e3, float64(resident[1])/1e6, t[1]/t[0])
}

// serve loads a server of its own, on loopback, from the same processors.
func (b *bench) serve() {
	const clients, requests, rounds = 64, 25_000, 4
	table := b.build("chomp --rows 12 --cols 12")
	server := b.command("query", "serve", "--addr", "127.0.0.1:0", "--dir", filepath.Dir(table.File))
	stdout, err := server.StdoutPipe()
	if !b.ok(err) || !b.ok(server.Start()) {
		return
	}
	defer func() {
		b.ok(server.Process.Signal(os.Interrupt))
		_ = server.Wait() // it reports the interruption
	}()
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if !b.ok(err) {
		return
	}
	_, texts := randomChomp(12, requests)
	url := strings.TrimRight(line, "/\r\n") + "/api/lookup?table=chomp&position="
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}, Timeout: 10 * time.Second}
	for round := range rounds {
		var (
			next  atomic.Int64
			group errgroup.Group
			began = time.Now()
		)
		for range clients {
			group.Go(func() (err error) {
				for i := next.Add(1) - 1; i < requests && err == nil; i = next.Add(1) - 1 {
					err = fetch(client, url+texts[i])
				}
				return err
			})
		}
		b.ok(group.Wait())
		b.say(fmt.Sprintf("Lookups from %d clients, round %d", clients, round+1), "%.0f a second; the server holds %.1f MB",
			requests/time.Since(began).Seconds(), float64(anonymousMemory(server.Process.Pid))/1e6)
	}
}

func fetch(client *http.Client, url string) error {
	response, err := client.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
