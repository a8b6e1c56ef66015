// Package web is the explorer: a JSON API over a library of tables, and one
// embedded page that plays and explains them. It only reads, and a request can
// name a table of the library but never a path.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/netip"
	"path"
	"strings"
	"time"

	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/cmd/internal/web/page"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

const (
	// maxRequestBytes bounds a request's address and headers; no route reads a body.
	maxRequestBytes = 64 << 10
	readTimeout     = 10 * time.Second
	// answerTimeout bounds the wait for a worker, and a plot's work.
	answerTimeout = 45 * time.Second
	writeTimeout  = answerTimeout + 15*time.Second
	idleTimeout   = 2 * time.Minute
	// stopTimeout is what running requests get to finish in, once the server is told to stop.
	stopTimeout = time.Second
)

// pagePolicy lets the page load its own files, and nothing else.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// Config is what a server serves.
type Config struct {
	Library *tablebase.Library
	// Dir is the value of --dir, if any, for the commands that errors suggest.
	Dir string
	// Specs supply the rules and notation that the page shows beside a game.
	Specs []games.Spec
	// Origins are the other sites whose pages may ask, as ParseOrigin spells them.
	Origins []string
	// Log receives faults of the server itself.
	Log io.Writer
}

// Serve answers on l until ctx ends, and then returns nil.
func Serve(ctx context.Context, l net.Listener, c Config) error {
	server := &http.Server{
		Handler:        allowing(c.Origins, newHandler(c, IsLoopback(l.Addr().String()))),
		MaxHeaderBytes: maxRequestBytes,
		ReadTimeout:    readTimeout,
		WriteTimeout:   writeTimeout,
		IdleTimeout:    idleTimeout,
		ErrorLog:       log.New(c.Log, "", 0),
		BaseContext:    func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// IsLoopback reports whether a host, with or without a port, can only mean this machine.
func IsLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && address.IsLoopback() || strings.EqualFold(strings.TrimSuffix(host, "."), "localhost")
}

type handler struct {
	Config
	// local means that the server listens on loopback, where a foreign Host is a
	// web site that has pointed its own name at this machine.
	local   bool
	routes  map[string]route
	workers *gate
	plots   *plots
}

func newHandler(c Config, local bool) *handler {
	h := &handler{Config: c, local: local, workers: newWorkers(), plots: newPlots()}
	h.routes = map[string]route{
		"/api/tables":  h.tables,
		"/api/lookup":  h.lookup,
		"/api/library": h.library,
		"/api/view":    h.unmixed(h.view),
		"/api/spell":   h.spell,
		"/api/sum":     h.unmixed(h.sum),
	}
	return h
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-cache")
	if err := h.dispatch(w, r); err != nil {
		writeError(w, render.Error(err, h.Dir))
	}
}

func (h *handler) dispatch(w http.ResponseWriter, r *http.Request) error {
	switch {
	case h.local && !IsLoopback(r.Host):
		return refuse(http.StatusForbidden, "this server answers only as localhost; to serve others, start it with another --addr")
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		return refuse(http.StatusMethodNotAllowed, "this server only reads; use GET")
	case r.URL.Path == "/api/plot":
		return h.plot(w, r)
	}
	if answer, ok := h.routes[r.URL.Path]; ok {
		return h.serveJSON(w, r, answer)
	}
	return servePage(w, r)
}

// servePage serves an embedded file. Its type is fixed here, because the system's
// own list may call a script plain text, which a browser then will not run.
func servePage(w http.ResponseWriter, r *http.Request) error {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	data, err := fs.ReadFile(page.Files, strings.TrimPrefix(name, "/"))
	if err != nil {
		return refuse(http.StatusNotFound, fmt.Sprintf("there is no %.80q here; try /, /api/tables or /api/lookup", name))
	}
	writeBody(w, http.StatusOK, map[string]string{
		".html": "text/html; charset=utf-8",
		".css":  "text/css; charset=utf-8",
		".js":   "text/javascript; charset=utf-8",
		".svg":  svgType,
	}[path.Ext(name)], data)
	return nil
}
