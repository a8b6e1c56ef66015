package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/cmd/internal/web/page"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// A site is a handler over a library of its own.
type site struct {
	*handler
	t   testing.TB
	dir string
}

func newSite(t testing.TB) *site {
	dir := filepath.Join(t.TempDir(), "library")
	library := tablebase.NewLibrary(tablebase.LibraryConfig{Dir: dir, Specs: catalog.All(), Resolve: catalog.Resolve})
	t.Cleanup(func() { library.Close() })
	return &site{newHandler(Config{Library: library, Specs: catalog.All(), Log: io.Discard}, true), t, dir}
}

// build puts a table into the library, over any of that name. Flags are name=value.
func (s *site) build(file, game string, flags ...string) *site {
	s.t.Helper()
	return s.solve(file, cmdtest.Game(s.t, game, flags...), 0)
}

func (s *site) solve(file string, g games.Game, values games.Values) *site {
	s.t.Helper()
	_, err := solve.Build(s.t.Context(), g, filepath.Join(s.dir, file), solve.Options{Force: true, Workers: 1, Values: values})
	check(s.t, err)
	return s
}

func (s *site) withChomp() *site { return s.build("bar.tb", "chomp", "rows=2", "cols=3") }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *site) send(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func (s *site) get(target string) *httptest.ResponseRecorder {
	return s.send(httptest.NewRequest(http.MethodGet, "http://localhost:8080"+target, nil))
}

// expect checks a reply's status, and that its body holds some text.
func (s *site) expect(target string, status int, text string) {
	s.t.Helper()
	if w := s.get(target); w.Code != status || !strings.Contains(w.Body.String(), text) {
		s.t.Errorf("%.100s: got %d %.300s, want %d with %q", target, w.Code, w.Body, status, text)
	}
}

func decode[T any](s *site, target string) (value T) {
	s.t.Helper()
	w := s.get(target)
	if w.Code != http.StatusOK || w.Header().Get("Content-Type") != jsonType {
		s.t.Fatalf("%s: got %d %s %s", target, w.Code, w.Header().Get("Content-Type"), w.Body)
	}
	check(s.t, json.Unmarshal(w.Body.Bytes(), &value))
	return value
}

func TestHostIsCheckedOnLoopbackOnly(t *testing.T) {
	s := newSite(t)
	for host, local := range map[string]bool{
		"localhost": true, "LocalHost:1": true, "localhost.:80": true, "127.0.0.1:8080": true, "127.1.2.3": true, "[::1]:8080": true, "[::1]": true,
		"": false, "example.org": false, "localhost.example.org:8080": false, "127.0.0.1.example.org": false, "0.0.0.0:8080": false, "192.0.2.1": false,
	} {
		for _, s.local = range []bool{true, false} {
			r := httptest.NewRequest(http.MethodGet, "/api/tables", nil)
			r.Host = host
			want := http.StatusOK
			if s.local && !local {
				want = http.StatusForbidden
			}
			if got := s.send(r).Code; got != want {
				t.Errorf("Host %q, on loopback %t: got %d, want %d", host, s.local, got, want)
			}
		}
	}
}

func TestOnlyReads(t *testing.T) {
	s := newSite(t)
	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodDelete} {
		w := s.send(httptest.NewRequest(method, "http://localhost/api/tables", nil))
		if w.Code != http.StatusMethodNotAllowed || w.Header().Get("Allow") != "GET, HEAD" {
			t.Errorf("%s: got %d, Allow %q", method, w.Code, w.Header().Get("Allow"))
		}
	}
}

func TestNoPathReachesAFile(t *testing.T) {
	s := newSite(t).withChomp().build("../outside.tb", "chomp", "rows=2", "cols=2").build("sub/inner.tb", "chomp", "rows=2", "cols=2")
	t.Chdir(filepath.Dir(s.dir))
	for _, name := range []string{
		"../outside.tb", "../outside", "outside.tb", "sub/inner.tb", `sub\inner.tb`, "library/bar.tb", "./bar.tb",
		filepath.Join(s.dir, "bar.tb"), filepath.Join(filepath.Dir(s.dir), "outside.tb"), "..", "bar.tb\x00",
	} {
		name = url.QueryEscape(name)
		for _, target := range []string{"/api/lookup?table=" + name, "/api/view?table=" + name, "/api/plot?table=" + name, "/api/sum?term=" + name + ":1"} {
			if w := s.get(target); w.Code != http.StatusNotFound && w.Code != http.StatusBadRequest {
				t.Errorf("%s: got %d %.200s", target, w.Code, w.Body)
			}
		}
	}
	for _, target := range []string{"/bar.tb", "/../server.go", "/%2e%2e/outside.tb", "/page/main.js", "/api/", "//"} {
		s.expect(target, http.StatusNotFound, `"error"`)
	}
}

func TestPageIsSelfContained(t *testing.T) {
	s := newSite(t)
	s.expect("/", http.StatusOK, "<title>mexbase</title>")
	files, err := page.Files.ReadDir(".")
	check(t, err)
	for _, file := range files {
		w := s.get("/" + file.Name())
		if w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" || !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: got %d with %v", file.Name(), w.Code, w.Header())
		}
		text := strings.ReplaceAll(w.Body.String(), "http://www.w3.org/2000/svg", "")
		for _, banned := range []string{"://", "innerHTML", "insertAdjacentHTML"} {
			if strings.Contains(text, banned) {
				t.Errorf("%s holds %q", file.Name(), banned)
			}
		}
	}
}

func TestGateRefusesPastItsQueue(t *testing.T) {
	g := newGate(1, 0)
	err := g.pass(t.Context(), func() error {
		return g.pass(t.Context(), func() error { return errors.New("two worked at once") })
	})
	if statusOf(err) != http.StatusServiceUnavailable {
		t.Errorf("with the one place taken: got %v", err)
	}
	check(t, g.pass(t.Context(), func() error { return nil }))
}

// listen serves on loopback until stop is called, which returns what Serve did.
func (s *site) listen() (address string, stop func() error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(s.t, err)
	ctx, cancel := context.WithCancel(s.t.Context())
	var served error
	done := make(chan struct{})
	go func() {
		served = Serve(ctx, listener, s.Config)
		close(done)
	}()
	stop = func() error {
		cancel()
		<-done
		return served
	}
	s.t.Cleanup(func() { check(s.t, stop()) })
	return "http://" + listener.Addr().String(), stop
}

func fetchStatus(client *http.Client, address string) (int, error) {
	response, err := client.Get(address)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}

func TestServeLimitsRequestsAndStops(t *testing.T) {
	address, stop := newSite(t).withChomp().listen()
	for padding, want := range map[int]int{0: http.StatusOK, 2 * maxRequestBytes: http.StatusRequestHeaderFieldsTooLarge} {
		got, err := fetchStatus(http.DefaultClient, fmt.Sprintf("%s/api/lookup?table=bar&_=%s", address, strings.Repeat("1", padding)))
		if got != want {
			t.Errorf("with %d more bytes: got %d, %v; want %d", padding, got, err, want)
		}
	}
	check(t, stop())
	if _, err := fetchStatus(http.DefaultClient, address); err == nil {
		t.Error("the server still answers")
	}
}

func TestTablesAreNoticed(t *testing.T) {
	s := newSite(t)
	s.expect("/api/tables", http.StatusOK, "[]")
	s.expect("/api/lookup?table=chomp&position=3,2", http.StatusNotFound, "tablegen build chomp")

	s.withChomp()
	s.expect("/api/lookup?table=chomp&position=3,2", http.StatusOK, `"table":"bar.tb"`)
	s.expect("/api/lookup?table=bar&position=4", http.StatusNotFound, "does not cover")
	before := s.get("/api/plot?table=bar").Body.String()

	s.build("bar.tb", "chomp", "rows=2", "cols=4")
	s.expect("/api/lookup?table=bar&position=4", http.StatusOK, `"outcome":"N"`)
	if after := s.get("/api/plot?table=bar").Body.String(); strings.Contains(before, "r2c4") || !strings.Contains(after, "r2c4") {
		t.Error("the plot did not follow the table from 3 columns to 4")
	}

	check(t, os.Remove(filepath.Join(s.dir, "bar.tb")))
	s.expect("/api/lookup?table=bar", http.StatusNotFound, `"error"`)
	s.expect("/api/tables", http.StatusOK, "[]")
}
