package tablebase_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// withoutIndex hides a game's index, so that its table is recorded.
type withoutIndex struct{ games.Game }

// A victim is a sound table and a path to write damaged copies to.
type victim struct {
	data []byte
	path string
}

func newVictim(t *testing.T, recorded bool, game string, params ...games.Param) victim {
	t.Helper()
	spec, err := catalog.Find(game)
	if err != nil {
		t.Fatal(err)
	}
	g, err := spec.Make(games.Args{Params: params})
	if err != nil {
		t.Fatal(err)
	}
	if recorded {
		g = withoutIndex{g}
	}
	return victimOf(t, g, 0)
}

func scriptVictim(t *testing.T, name string) victim {
	file := games.Param{Name: "file", Value: "testdata/golden/v2/inputs/" + name}
	return victimOf(t, must(script.Spec().Make(games.Args{Params: games.Params{file}})), 0)
}

func victimOf(t *testing.T, g games.Game, values games.Values) (v victim) {
	t.Helper()
	v = victim{path: filepath.Join(t.TempDir(), "victim.tb")}
	_, err := solve.Build(t.Context(), g, v.path, solve.Options{Values: values})
	if err != nil {
		t.Fatal(err)
	}
	if v.data, err = os.ReadFile(v.path); err != nil {
		t.Fatal(err)
	}
	return v
}

func smallChomp(t *testing.T, recorded bool) victim {
	return newVictim(t, recorded, "chomp", games.IntParam("rows", 3), games.IntParam("cols", 4))
}

func (v victim) write(t *testing.T, data []byte) {
	t.Helper()
	if err := os.WriteFile(v.path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// A reply is one call's answer as text, or its error.
type reply struct {
	text string
	err  error
}

// interrogate asks a table for everything that it holds, in each way.
func interrogate(t *testing.T, path string) []reply {
	report, err := solve.Verify(t.Context(), path, solve.VerifyOptions{Deep: true, Workers: 1, Resolve: catalog.Resolve})
	replies := []reply{{fmt.Sprint(report), err}}
	table, err := tablebase.Open(path, catalog.Resolve)
	if err != nil {
		return append(replies, reply{err: err})
	}
	defer table.Close()
	info := table.Info()
	replies = append(replies, reply{text: fmt.Sprint(info.Rules, info.Positions, info.Values, info.Digest, info.Counts, info.Period)})
	answer, err := table.Lookup(tablebase.Query{})
	text, _ := json.Marshal(answer)
	replies = append(replies, reply{string(text), err})
	var listing strings.Builder
	err = nil
	for value, failure := range table.List(tablebase.ListOptions{}) {
		text, _ := json.Marshal(value)
		listing.Write(text)
		err = errors.Join(err, failure)
	}
	return append(replies, reply{listing.String(), err})
}

// rightOrDamaged requires of each reply that it is the sound table's, or says that the file is damaged.
func rightOrDamaged(t *testing.T, path, what string, want []reply) (noticed bool) {
	t.Helper()
	got := interrogate(t, path)
	for i, r := range got {
		switch {
		case r.err == nil && r.text != want[i].text:
			t.Fatalf("%s: a wrong answer:\n%s\nwant\n%s", what, r.text, want[i].text)
		case r.err != nil && (!errors.Is(r.err, tablebase.ErrDamaged) || !strings.Contains(r.err.Error(), filepath.Base(path))):
			t.Fatalf("%s: %v", what, r.err)
		case r.err != nil && got[0].err == nil:
			t.Fatalf("%s: the file was verified, and then gave %v", what, r.err)
		}
	}
	return got[0].err != nil
}

// With MEXBASE_LONG=1 this takes every byte and every cut. Otherwise it takes a
// seeded sample, mostly of the bytes that are not padding.
func TestNoChangedByteOrCutGivesAWrongAnswer(t *testing.T) {
	long := os.Getenv("MEXBASE_LONG") != ""
	for index, v := range map[string]victim{
		"dense":      smallChomp(t, false),
		"recorded":   smallChomp(t, true),
		"discovered": newVictim(t, false, "divisors", games.IntParam("n", 12)),
		"tiered":     newVictim(t, false, "go", games.IntParam("rows", 1), games.IntParam("cols", 3)),
		"cyclic":     newVictim(t, false, "explicit", games.Param{Name: "file", Value: "testdata/golden/v2/inputs/loops.csv"}, games.CyclesParam()),
		"regions":    victimOf(t, game("domineering rows=2 cols=3"), games.Canonical),
		"quotient":   victimOf(t, game("octal code=0.75 misere=true max=30"), 0),
		"symmetric":  scriptVictim(t, "drop.star"),
		"parts":      scriptVictim(t, "pins.star"),
		"periodic":   newVictim(t, false, "kayles", games.IntParam("max", 200)),
	} {
		t.Run(index, func(t *testing.T) {
			t.Parallel()
			want := interrogate(t, v.path)
			if i := slices.IndexFunc(want, func(r reply) bool { return r.err != nil }); i >= 0 {
				t.Fatal(want[i].err)
			}
			r := rand.New(rand.NewPCG(7, 7))
			file, err := os.OpenFile(v.path, os.O_WRONLY, 0)
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			tried, noticed := 0, 0
			for at, b := range v.data {
				odds := 2000
				if b != 0 && b != ' ' || at%4096 < 64 {
					odds = 5
				}
				if !long && r.IntN(odds) != 0 {
					continue
				}
				for _, changed := range []byte{b ^ 1<<r.IntN(8), ^b, b} {
					if _, err := file.WriteAt([]byte{changed}, int64(at)); err != nil {
						t.Fatal(err)
					}
					if changed != b {
						tried++
						if rightOrDamaged(t, v.path, fmt.Sprintf("byte %d changed to %#x", at, changed), want) {
							noticed++
						}
					}
				}
			}
			if t.Logf("%d changes, %d of which mattered", tried, noticed); noticed == 0 {
				t.Error("no change was noticed")
			}
			for size := len(v.data) - 1; size >= 0; size-- {
				if long || size%4096 == 0 || r.IntN(500) == 0 {
					if err := file.Truncate(int64(size)); err != nil {
						t.Fatal(err)
					}
					if !rightOrDamaged(t, v.path, fmt.Sprint("cut to ", size), want) {
						t.Fatalf("a cut to %d bytes was not noticed", size)
					}
				}
			}
		})
	}
}

// edit changes the victim through bbolt.
func (v victim) edit(t *testing.T, change func(*bolt.Tx) error) []byte {
	t.Helper()
	v.write(t, v.data)
	db, err := bolt.Open(v.path, 0o600, nil)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(db.Update(change), db.Close())
	data, errRead := os.ReadFile(v.path)
	if err = errors.Join(err, errRead); err != nil {
		t.Fatal(err)
	}
	return data
}

// rewriteHeader changes the header and mends its checksum.
func (v victim) rewriteHeader(t *testing.T, change func([]byte) []byte) []byte {
	return v.edit(t, func(tx *bolt.Tx) error {
		bucket := tx.Bucket([]byte("mexbase"))
		header := bucket.Get([]byte("~header"))
		header = change(slices.Clone(header[:len(header)-4]))
		return bucket.Put([]byte("~header"), binary.LittleEndian.AppendUint32(header, crc32.Checksum(header, crc32.MakeTable(crc32.Castagnoli))))
	})
}

// eachLeaf returns a copy of the victim with every leaf page changed.
func (v victim) eachLeaf(change func(id uint64, page []byte)) []byte {
	data := slices.Clone(v.data)
	for id := 2; id < len(data)/4096; id++ {
		if page := data[id*4096:]; binary.LittleEndian.Uint16(page[8:]) == 2 {
			change(uint64(id), page)
		}
	}
	return data
}

func TestFilesThatAreNoTablesSayWhatTheyAre(t *testing.T) {
	v, le := smallChomp(t, false), binary.LittleEndian
	replace := func(from, to string) []byte {
		return v.rewriteHeader(t, func(h []byte) []byte { return bytes.Replace(h, []byte(from), []byte(to), 1) })
	}
	for what, c := range map[string]struct {
		data []byte
		says string
	}{
		"empty":      {nil, "empty"},
		"a web page": {[]byte("<!DOCTYPE html>\n<title>404</title>" + strings.Repeat(" ", 30000)), "not a mexbase table"},
		"text":       {bytes.Repeat([]byte("1 2\n"), 9000), "not a mexbase table"},
		"another program's": {v.edit(t, func(tx *bolt.Tx) error {
			_, err := tx.CreateBucket([]byte("users"))
			return errors.Join(err, tx.DeleteBucket([]byte("mexbase")))
		}), "another program"},
		"unfinished": {v.edit(t, func(tx *bolt.Tx) error {
			bucket := tx.Bucket([]byte("mexbase"))
			return errors.Join(bucket.Delete([]byte("~header")), bucket.Put([]byte("z"), make([]byte, 2000)))
		}), "unfinished"},
		"newer": {v.rewriteHeader(t, func(h []byte) []byte { return append([]byte{3, 0, 0, 0}, "something new"+strings.Repeat(" ", 2000)...) }), "newer"},
		"a page that points at itself": {v.eachLeaf(func(id uint64, page []byte) {
			le.PutUint16(page[8:], 1)
			le.PutUint16(page[10:], 1)
			le.PutUint32(page[16:], 16)
			le.PutUint32(page[20:], 1)
			le.PutUint64(page[24:], id)
		}), "pages"},
		"a value of gigabytes":   {v.eachLeaf(func(_ uint64, page []byte) { le.PutUint32(page[28:], 1<<31-9) }), "pages"},
		"a page of gigabytes":    {v.eachLeaf(func(_ uint64, page []byte) { le.PutUint32(page[12:], 1<<30) }), "pages"},
		"positions past belief":  {replace(`"positions":35`, `"positions":18446744073709551615`), "impossible"},
		"positions of its own":   {replace(`"value":"4"`, `"value":"5"`), "damaged"},
		"a period without heaps": {replace(`"counts"`, `"period":{"period":0,"preperiod":0},"counts"`), "impossible"},
	} {
		v.write(t, c.data)
		table, err := tablebase.Open(v.path, catalog.Resolve)
		if err == nil {
			_, err = table.Lookup(tablebase.Query{})
			err = errors.Join(err, table.Close())
		}
		if !errors.Is(err, tablebase.ErrDamaged) || !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%s: got %v, want damage that says %q", what, err, c.says)
		}
		if after, _ := os.ReadFile(v.path); !bytes.Equal(after, c.data) {
			t.Errorf("%s: reading changed the file", what)
		}
	}
}

func TestATableCutWhileOpenIsDamagedAndNoCrash(t *testing.T) {
	v := smallChomp(t, false)
	table, err := tablebase.Open(v.path, catalog.Resolve)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	if err := os.Truncate(v.path, 0); err != nil {
		t.Skip("this system does not let an open table be cut:", err)
	}
	for range 2 {
		if _, err := table.Lookup(tablebase.Query{}); !errors.Is(err, tablebase.ErrDamaged) {
			t.Errorf("got %v", err)
		}
	}
}

func TestATableOverwrittenWhileOpenDoesNotAnswerForAnother(t *testing.T) {
	v := smallChomp(t, false)
	table, err := tablebase.Open(v.path, catalog.Resolve)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	// It has as many positions, in the same series.
	other := newVictim(t, false, "chomp", games.IntParam("rows", 4), games.IntParam("cols", 3))
	if err := os.WriteFile(v.path, other.data, 0o600); err != nil {
		t.Skip("this system does not let an open table be overwritten:", err)
	}
	if value, err := table.Value("4,1"); !errors.Is(err, tablebase.ErrDamaged) {
		t.Errorf("got %+v, %v", value, err)
	}
}
