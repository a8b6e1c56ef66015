package mirror

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/mexbase/mexbase/cmd/internal/kit"
)

// Patience bounds the wait for a web server.
type Patience struct {
	// Timeout is how long a connection may stay all but silent.
	Timeout time.Duration
	// Retries is how many more tries follow one that got no further.
	Retries int
	// Pause is the wait before the first of them. It doubles each time, and
	// a server's Retry-After takes its place.
	Pause time.Duration
}

// A Mirror is a folder or a web server with a manifest.
type Mirror struct {
	Manifest
	source   source
	patience Patience
}

type source interface {
	// open returns a file from offset on, or from an earlier byte if it must.
	open(ctx context.Context, name string, offset int64) (stream, error)
	// locate says where a file is, for messages.
	locate(name string) string
}

type stream struct {
	io.ReadCloser
	// start is the place of the first byte, and size that of the whole file, or -1.
	start, size int64
}

// A transient error may pass if the request is made again.
type transient struct{ error }

// A refused error is an answer with no file, which may say how long to wait.
type refused struct{ *http.Response }

func (r refused) Error() string {
	return fmt.Sprintf("the server answered %d %s", r.StatusCode, http.StatusText(r.StatusCode))
}

func (t transient) Unwrap() error { return t.error }

// Open reads the manifest of a folder or URL. Either may also name the manifest itself.
func Open(ctx context.Context, location string, p Patience, notice func(string)) (*Mirror, error) {
	src, err := newSource(location, p.Timeout)
	if err != nil {
		return nil, kit.WithCode(kit.ExitUsage, err)
	}
	var data bytes.Buffer
	err = p.retry(ctx, notice, func() (int64, error) {
		data.Reset()
		s, err := src.open(ctx, ManifestFile, 0)
		if err != nil {
			return 0, err
		}
		defer s.Close()
		_, err = data.ReadFrom(io.LimitReader(s, maxManifest+1))
		return 0, err
	})
	where := src.locate(ManifestFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, kit.Usagef("there is no %s; a mirror is a folder or URL where \"tablegen manifest\" has written one", where)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", where, err)
	}
	m, err := parseManifest(data.Bytes())
	if err != nil {
		return nil, kit.Usagef("cannot use %s: %w; check the address, or ask its owner to run \"tablegen manifest\" again", where, err)
	}
	return &Mirror{m, src, p}, nil
}

func newSource(location string, timeout time.Duration) (source, error) {
	if strings.Contains(location, "://") {
		u, err := url.Parse(location)
		switch {
		case err != nil:
			return nil, fmt.Errorf("the source is not a valid URL: %w", errors.Unwrap(err))
		case (u.Scheme == "http" || u.Scheme == "https") && u.Host != "":
			return newServer(u, timeout), nil
		case u.Scheme != "file" || u.Host != "" && u.Host != "localhost":
			return nil, fmt.Errorf("cannot install from %s; give a folder, or an http or https URL", u.Redacted())
		}
		location = u.Path
		if rest := strings.TrimPrefix(location, "/"); filepath.VolumeName(rest) != "" {
			location = rest
		}
	}
	if filepath.Base(location) == ManifestFile {
		location = filepath.Dir(location)
	}
	if info, err := os.Stat(location); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the folder that holds its %s, and then the table's name", location, ManifestFile)
	}
	return folder(location), nil
}

// retry repeats try while it fails in a transient way. A try returns how far it
// got; only tries that get no further than all before count against p.Retries.
func (p Patience) retry(ctx context.Context, notice func(string), try func() (int64, error)) error {
	const maxTries, maxWait = 1000, 2 * time.Minute
	var furthest int64
	for tries, failures := 1, 0; ; tries++ {
		reached, err := try()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if !errors.As(err, new(transient)) {
			return err
		}
		if reached > furthest && p.Retries > 0 {
			furthest, failures = reached, 0
		}
		if failures >= p.Retries || tries == maxTries {
			return fmt.Errorf("%w (gave up after try %d)", err, tries)
		}
		// The library's client repeats only requests, not bodies that break off, so it lends just its waits.
		var refusal refused
		errors.As(err, &refusal)
		wait := retryablehttp.DefaultBackoff(p.Pause, p.Pause<<7, failures, refusal.Response)
		if wait > maxWait {
			return fmt.Errorf("%w, and asks for a wait of %v; try again then", err, wait.Round(time.Second))
		}
		notice(fmt.Sprintf("%v; trying again in %v", err, wait.Round(10*time.Millisecond)))
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
		failures++
	}
}

type folder string

func (f folder) locate(name string) string { return filepath.Join(string(f), name) }

func (f folder) open(_ context.Context, name string, offset int64) (stream, error) {
	info, err := os.Stat(f.locate(name))
	if err != nil {
		return stream{}, err
	}
	if !info.Mode().IsRegular() { // opening a named pipe would wait for ever
		return stream{}, fmt.Errorf("%s is not a regular file", f.locate(name))
	}
	file, err := os.Open(f.locate(name))
	if err != nil {
		return stream{}, err
	}
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return stream{}, errors.Join(err, file.Close())
	}
	return stream{file, offset, info.Size()}, nil
}
