package journal

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// reopen returns a journal, the payloads that it replayed and its notices.
func reopen(t *testing.T, path, identity string) (j *Journal, payloads, notices []string) {
	t.Helper()
	c := Config{Identity: identity, Every: time.Hour, Fault: func(string) error { return nil },
		Notice: func(s string) { notices = append(notices, s) }}
	j, err := Open(t.Context(), path, c, func(_ byte, payload []byte, _ Ref) error {
		payloads = append(payloads, string(payload))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return j, payloads, notices
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnyCutOrChangeLeavesTheRecordsBeforeIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "j")
	records := []string{"first", "", "third record"}
	j, _, _ := reopen(t, path, "a")
	var ends []int
	for _, r := range records {
		ref, err := j.Append('x', []byte(r))
		must(t, err)
		ends = append(ends, int(ref)+frameSize+len(r))
	}
	must(t, j.Sync(), j.Close())
	whole, err := os.ReadFile(path)
	must(t, err)

	for at := range whole {
		changed := slices.Clone(whole)
		changed[at] ^= 0x10
		sound, _ := slices.BinarySearch(ends, at+1)
		for _, damaged := range [][]byte{whole[:at], changed} {
			must(t, os.WriteFile(path, damaged, 0o600))
			j, got, _ := reopen(t, path, "a")
			_, err := j.Append('x', []byte("later"))
			must(t, err, j.flush(), j.Close())
			j, again, _ := reopen(t, path, "a")
			must(t, j.Close())
			if want := slices.Clone(records[:sound]); !slices.Equal(got, want) || !slices.Equal(again, append(want, "later")) {
				t.Fatalf("damage at byte %d: replayed %q and then %q, want %q", at, got, again, want)
			}
		}
	}
}

func TestAnotherBuildsWorkIsNotReplayed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "j")
	j, _, _ := reopen(t, path, "a")
	_, err := j.Append('x', []byte("work"))
	must(t, err, j.Sync(), j.Close())
	j, got, notices := reopen(t, path, "b")
	if len(got) != 0 || len(notices) != 1 || !j.Empty() {
		t.Errorf("replayed %q with the notices %q", got, notices)
	}
	must(t, j.Close())
}

func TestReadFindsRecordsInTheFileAndInTheBuffer(t *testing.T) {
	j, _, _ := reopen(t, filepath.Join(t.TempDir(), "j"), "a")
	text := func(i int) string { return strings.Repeat(fmt.Sprint(i), 30_000) }
	var refs []Ref
	for i := range 50 {
		ref, err := j.Append('x', []byte(text(i)))
		must(t, err)
		refs = append(refs, ref)
	}
	for i, ref := range refs {
		if got, err := j.Read(ref, nil); err != nil || string(got) != text(i) {
			t.Errorf("record %d differs, error %v", i, err)
		}
	}
	must(t, j.Close())
}
