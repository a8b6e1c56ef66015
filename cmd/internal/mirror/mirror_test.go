package mirror

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// The tables of these tests are a content digest, a line feed and any bytes.
func inspect(_ context.Context, path string) (Facts, error) {
	data, err := os.ReadFile(path)
	if digest, _, _ := bytes.Cut(data, []byte("\n")); err == nil && bytes.HasPrefix(digest, []byte("digest")) {
		return Facts{ContentDigest: string(digest)}, nil
	}
	return Facts{}, kit.WithCode(kit.ExitDamaged, errors.New("not a table"))
}

const name = "a b#1%.tb"

var (
	watcher  = Watcher{inspect, progress.New(io.Discard)}
	patience = Patience{Timeout: time.Minute, Retries: 2, Pause: time.Microsecond}
	table    = func() []byte {
		data := make([]byte, 10_000)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		copy(data, "digest1\n")
		return data
	}()
)

func entryOf(data []byte) Entry {
	return Entry{Name: name, Facts: Facts{ContentDigest: "digest1"}, Bytes: int64(len(data)), FileSHA256: fmt.Sprintf("%x", sha256.Sum256(data))}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A site serves a manifest of one table, and leaves the table's nth request to a handler.
type site struct {
	*httptest.Server
	mu     sync.Mutex
	ranges []string
}

type handler func(w http.ResponseWriter, r *http.Request, n int)

func serve(t *testing.T, e Entry, h handler) *site {
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/tables/" + ManifestFile:
			_ = json.NewEncoder(w).Encode(Manifest{manifestVersion, []Entry{e}})
		case "/tables/" + name:
			s.mu.Lock()
			s.ranges = append(s.ranges, strings.TrimPrefix(r.Header.Get("Range"), "bytes="))
			n := len(s.ranges)
			s.mu.Unlock()
			w.Header().Set("Connection", "close") // or the client would repeat some requests by itself
			h(w, r, n)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) requests() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return fmt.Sprintf("%q", s.ranges)
}

func sending(data []byte) handler {
	return func(w http.ResponseWriter, r *http.Request, _ int) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

func ignoringRange(w http.ResponseWriter, r *http.Request, n int) {
	r.Header.Del("Range")
	sending(table)(w, r, n)
}

func unsized(data []byte) handler {
	return func(w http.ResponseWriter, _ *http.Request, _ int) {
		w.(http.Flusher).Flush()
		_, _ = w.Write(data)
	}
}

func status(code int) handler {
	return func(w http.ResponseWriter, _ *http.Request, _ int) { w.WriteHeader(code) }
}

type cutWriter struct {
	http.ResponseWriter
	left int
}

func (c *cutWriter) Write(b []byte) (int, error) {
	n, _ := c.ResponseWriter.Write(b[:min(len(b), c.left)])
	if c.left -= n; n < len(b) {
		return n, io.ErrShortWrite
	}
	return n, nil
}

// cut breaks each answer off after so many bytes.
func cut(after int, h handler) handler {
	return func(w http.ResponseWriter, r *http.Request, n int) { h(&cutWriter{w, after}, r, n) }
}

func firstThen(first, then handler) handler {
	return func(w http.ResponseWriter, r *http.Request, n int) {
		if n == 1 {
			first(w, r, n)
		} else {
			then(w, r, n)
		}
	}
}

func install(ctx context.Context, location, dir string, p Patience, force bool) (bool, error) {
	m, err := Open(ctx, location, p, func(string) {})
	if err != nil {
		return false, err
	}
	return m.Install(ctx, m.Tables[0], dir, force, watcher)
}

// wantFiles checks all that a folder holds.
func wantFiles(t *testing.T, dir string, want map[string][]byte) {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	if len(entries) != len(want) {
		t.Errorf("the library holds %v, want %d files", entries, len(want))
	}
	for file, data := range want {
		if got, err := os.ReadFile(filepath.Join(dir, file)); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%s has %d bytes (%v), which are not the %d expected", file, len(got), err, len(data))
		}
	}
}

func TestDownloads(t *testing.T) {
	changed := slices.Clone(table)
	changed[5000]++
	whole, nothing := map[string][]byte{name: table}, map[string][]byte{}
	ranged := func(header string, data []byte) handler {
		return func(w http.ResponseWriter, _ *http.Request, _ int) {
			w.Header().Set("Content-Range", header)
			w.WriteHeader(http.StatusPartialContent)
			_, _ = w.Write(data)
		}
	}
	page, part := []byte(strings.Repeat("<p>Sign in", 200)), map[string][]byte{name + downloadSuffix: table[:777]}
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	_, _ = z.Write(table)
	must(t, z.Close())
	with := func(header, value string, h handler) handler {
		return func(w http.ResponseWriter, r *http.Request, n int) {
			w.Header().Set(header, value)
			h(w, r, n)
		}
	}
	zipped := with("Content-Encoding", "gzip", sending(packed.Bytes()))
	proxied := func(w http.ResponseWriter, _ *http.Request, _ int) {
		w.WriteHeader(http.StatusNonAuthoritativeInfo)
		_, _ = w.Write(table)
	}
	for title, c := range map[string]struct {
		kept     []byte
		serve    handler
		code     int
		requests string
		files    map[string][]byte
	}{
		"plain":                      {nil, sending(table), 0, `[""]`, whole},
		"no length":                  {nil, unsized(table), 0, `[""]`, whole},
		"breaks more than retries":   {nil, cut(2100, sending(table)), 0, `["" "2100-" "4200-" "6300-" "8400-"]`, whole},
		"goes on from the last run":  {table[:777], sending(table), 0, `["777-"]`, whole},
		"all was there":              {table, status(500), 0, `[]`, whole},
		"kept from another file":     {changed[:6000], sending(table), 0, `["6000-" ""]`, whole},
		"kept is too long":           {slices.Concat(table, table), sending(table), 0, `[""]`, whole},
		"ignores Range":              {nil, firstThen(cut(3000, ignoringRange), ignoringRange), 0, `["" "3000-"]`, whole},
		"starts early":               {table[:777], ranged("bytes 512-9999/10000", table[512:]), 0, `["777-"]`, whole},
		"starts late":                {table[:777], firstThen(ranged("bytes 800-9999/10000", table[800:]), sending(table)), 0, `["777-" ""]`, whole},
		"refuses Range":              {table[:777], firstThen(status(416), sending(table)), 0, `["777-" ""]`, whole},
		"busy at first":              {nil, firstThen(status(503), sending(table)), 0, `["" ""]`, whole},
		"always busy":                {nil, status(503), 1, `["" "" ""]`, nothing},
		"missing":                    {nil, status(404), 1, `[""]`, nothing},
		"never gets further":         {nil, cut(3000, ignoringRange), 1, `["" "3000-" "3000-"]`, map[string][]byte{name + downloadSuffix: table[:3000]}},
		"sign-in page":               {table[:777], sending(page), 1, `["777-"]`, part},
		"sign-in page, no length":    {table[:777], unsized(page), 1, `["777-" "777-" "777-"]`, part},
		"long page, no length":       {table[:777], unsized(bytes.Repeat(page, 9)), 1, `["777-"]`, part},
		"sign-in page after a break": {nil, firstThen(cut(777, sending(table)), sending(page)), 1, `["" "777-"]`, part},
		"ignores Range, no length":   {changed[:6000], unsized(table), 0, `["6000-"]`, whole},
		"gzip":                       {nil, zipped, 0, `[""]`, whole},
		"a range of gzip":            {table[:777], zipped, 0, `["777-" ""]`, whole},
		"gzip breaks":                {nil, firstThen(cut(5, zipped), zipped), 0, `["" ""]`, whole},
		"brotli":                     {nil, with("Content-Encoding", "br", sending(page)), 1, `[""]`, nothing},
		"no encoding at all":         {nil, with("Content-Encoding", "UTF-8", sending(table)), 0, `[""]`, whole},
		"203":                        {nil, proxied, 0, `[""]`, whole},
		"501 to a Range":             {table[:777], firstThen(status(501), sending(table)), 0, `["777-" ""]`, whole},
		"busy for an hour":           {table[:777], with("Retry-After", "3600", status(429)), 1, `["777-"]`, part},
		"a changed byte":             {nil, sending(changed), 4, `[""]`, nothing},
		"an error page":              {nil, sending([]byte("<html>Sorry")), 4, `[""]`, nothing},
		"too long":                   {nil, sending(slices.Concat(table, table)), 4, `[""]`, nothing},
		"too long, no length":        {nil, unsized(slices.Concat(table, table)), 4, `[""]`, nothing},
		"too short, no length":       {nil, unsized(table[:9000]), 4, `["" "9000-" "9000-"]`, nothing},
	} {
		t.Run(title, func(t *testing.T) {
			dir := t.TempDir()
			if c.kept != nil {
				must(t, os.WriteFile(filepath.Join(dir, name+downloadSuffix), c.kept, 0o666))
			}
			s := serve(t, entryOf(table), c.serve)
			_, err := install(t.Context(), s.URL+"/tables", dir, patience, false)
			if code := kit.ExitCode(err, nil); code != c.code || s.requests() != c.requests {
				t.Errorf("exit %d (%v) after %s; want %d after %s", code, err, s.requests(), c.code, c.requests)
			}
			wantFiles(t, dir, c.files)
		})
	}
}

func TestRetryAfterSetsTheWait(t *testing.T) {
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "7")
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer s.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var notice string
	if _, err := Open(ctx, s.URL, patience, func(text string) { notice = text; cancel() }); err == nil || !strings.HasSuffix(notice, "again in 7s") {
		t.Errorf("got %v after %q", err, notice)
	}
}

// stalling sends the first half and then nothing, until the client leaves.
func stalling(w http.ResponseWriter, r *http.Request, _ int) {
	w.Header().Set("Content-Length", strconv.Itoa(len(table)))
	_, _ = w.Write(table[:5000])
	w.(http.Flusher).Flush()
	<-r.Context().Done()
}

func TestSilenceTimesOut(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request, _ int) { <-r.Context().Done() }
	for _, h := range []handler{stalling, silent} {
		p := Patience{Timeout: 50 * time.Millisecond}
		src, err := newSource(serve(t, entryOf(table), h).URL+"/tables/", p.Timeout)
		must(t, err)
		_, err = (&Mirror{source: src, patience: p}).Install(t.Context(), entryOf(table), t.TempDir(), false, watcher)
		if kit.ExitCode(err, nil) != kit.ExitFailed || !strings.Contains(err.Error(), "stalled for 50ms") {
			t.Errorf("got %v, want a stall", err)
		}
	}
}

func TestInterruptionKeepsThePartAndTheLockKeepsOthersOut(t *testing.T) {
	dir, s := t.TempDir(), serve(t, entryOf(table), firstThen(stalling, sending(table)))
	location := s.URL + "/tables/" + ManifestFile
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		_, err := install(ctx, location, dir, patience, false)
		ended <- err
	}()
	for len(ended) == 0 {
		if info, err := os.Stat(filepath.Join(dir, name+downloadSuffix)); err == nil && info.Size() == 5000 {
			break
		}
		time.Sleep(time.Millisecond)
	}
	if _, err := install(t.Context(), location, dir, patience, false); !errors.Is(err, solve.ErrLocked) {
		t.Errorf("the second install gave %v", err)
	}
	cancel()
	if err := <-ended; kit.ExitCode(err, nil) != kit.ExitInterrupted {
		t.Errorf("the interrupted install gave %v", err)
	}
	wantFiles(t, dir, map[string][]byte{name + downloadSuffix: table[:5000]})
	_, err := install(t.Context(), location, dir, patience, false)
	must(t, err)
	if s.requests() != `["" "5000-"]` {
		t.Errorf("requests: %s", s.requests())
	}
	wantFiles(t, dir, map[string][]byte{name: table})
}

func TestRightHashOfAWrongFile(t *testing.T) {
	for _, data := range []string{"<html>Sorry", "digest2\n"} {
		dir, s := t.TempDir(), serve(t, entryOf([]byte(data)), sending([]byte(data)))
		if _, err := install(t.Context(), s.URL+"/tables", dir, patience, false); kit.ExitCode(err, nil) != kit.ExitDamaged {
			t.Errorf("%q gave %v", data, err)
		}
		wantFiles(t, dir, nil)
	}
}

func TestLocalFile(t *testing.T) {
	source := t.TempDir()
	must(t, os.WriteFile(filepath.Join(source, name), table, 0o666))
	e, err := watcher.Describe(t.Context(), filepath.Join(source, name))
	must(t, err)
	must(t, Write(source, []Entry{e}))
	for _, c := range []struct {
		local         string
		force, copied bool
		code          int
	}{
		{string(table), false, false, 0},
		{string(table), true, false, 0},
		{"digest1\nthe same table in other bytes", false, false, 0},
		{"digest2\nanother table", false, false, 1},
		{"notes", false, false, 1},
		{"notes", true, true, 0},
	} {
		dir, want := t.TempDir(), []byte(c.local)
		must(t, os.WriteFile(filepath.Join(dir, name), want, 0o666))
		copied, err := install(t.Context(), source, dir, patience, c.force)
		if copied != c.copied || kit.ExitCode(err, nil) != c.code {
			t.Errorf("over %.20q with force %v: %v, %v", c.local, c.force, copied, err)
		}
		if c.copied {
			want = table
		}
		wantFiles(t, dir, map[string][]byte{name: want})
	}
}

func TestBadManifests(t *testing.T) {
	manifest := func(version int, edit func(*Entry), more ...Entry) string {
		e := entryOf(table)
		edit(&e)
		text, _ := json.Marshal(Manifest{version, append(more, e)})
		return string(text)
	}
	cases := map[string]string{
		"<!DOCTYPE html>":                  "not a manifest",
		"{}":                               "no manifest_version",
		"{":                                "unexpected end",
		strings.Repeat(" ", maxManifest+1): "larger than",

		manifest(2, func(*Entry) {}):                                                   "newer tablegen",
		manifest(1, func(e *Entry) { e.Bytes = -1 }):                                   "no size",
		manifest(1, func(e *Entry) { e.FileSHA256 = "abcd" }):                          "64 hex digits",
		manifest(1, func(e *Entry) { e.Name = strings.ToUpper(name) }, entryOf(table)): "two tables",
	}
	for _, bad := range []string{"../x.tb", "/x.tb", `..\x.tb`, "a/x.tb", "c:x.tb", ".tb", "", "x.sh", "x\n.tb", "x\x1b.tb"} {
		cases[manifest(1, func(e *Entry) { e.Name = bad })] = "not a plain file name"
	}
	for text, want := range cases {
		if _, err := parseManifest([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s gives %v, want %q", text, err, want)
		}
	}
	if m, err := parseManifest([]byte("\ufeff" + manifest(1, func(*Entry) {}) + "\r\n")); err != nil || m.Tables[0].Name != name {
		t.Errorf("a manifest saved on Windows gives %v", err)
	}
}

func FuzzManifest(f *testing.F) {
	text, _ := json.Marshal(Manifest{manifestVersion, []Entry{entryOf(table)}})
	f.Add(text)
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parseManifest(data)
		for _, e := range m.Tables {
			if err == nil && (filepath.Dir(filepath.Join("library", e.Name)) != "library" || e.Bytes <= 0) {
				t.Fatalf("accepted %+v", e)
			}
		}
	})
}

func FuzzContentRange(f *testing.F) {
	f.Add("bytes 100-199/200")
	f.Add("bytes 0-0/*")
	f.Fuzz(func(t *testing.T, header string) {
		if start, size, ok := contentRange(header); ok && (start < 0 || size != -1 && size <= start) {
			t.Fatalf("%q starts at %d of %d", header, start, size)
		}
	})
}

func TestATableThatCannotFitTheDiskIsNotFetched(t *testing.T) {
	e := entryOf(table)
	e.Bytes = 1 << 62
	dir, s := t.TempDir(), serve(t, e, sending(table))
	if _, err := install(t.Context(), s.URL+"/tables", dir, patience, false); !errors.Is(err, solve.ErrNoSpace) || s.requests() != "[]" {
		t.Errorf("got %v, after the requests %s", err, s.requests())
	}
	wantFiles(t, dir, nil)
}
