package mirror

import (
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mexbase/mexbase/cmd/internal/kit"
)

// A server is a mirror behind a URL.
type server struct {
	base    *url.URL
	client  *http.Client
	timeout time.Duration
}

var errRedirect = errors.New("refused a redirect")

func newServer(base *url.URL, timeout time.Duration) server {
	if path.Base(base.Path) == ManifestFile {
		base = base.JoinPath("..")
	}
	return server{base, &http.Client{
		// Ranges and sizes must count the file's own bytes, so open does any unpacking.
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableCompression: true, IdleConnTimeout: timeout},
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if len(via) >= 10 {
				return fmt.Errorf("%w: it is the tenth in a row", errRedirect)
			}
			if via[len(via)-1].URL.Scheme == "https" && next.URL.Scheme != "https" {
				return fmt.Errorf("%w: it leaves https", errRedirect)
			}
			return nil
		},
	}, timeout}
}

func (s server) url(name string) *url.URL { return s.base.JoinPath(url.PathEscape(name)) }

func (s server) locate(name string) string { return s.url(name).Redacted() }

// noRange are the answers to a Range after which the whole file may still be had.
var noRange = []int{http.StatusPartialContent, http.StatusBadRequest, http.StatusRequestedRangeNotSatisfiable, http.StatusNotImplemented}

func (s server) open(ctx context.Context, name string, offset int64) (stream, error) {
	ctx, body := watch(ctx, s.timeout)
	resp, err := s.get(ctx, name, offset) //nolint:bodyclose // body closes it
	if err != nil {
		err = body.explain(err)
		return stream{}, errors.Join(err, body.Close())
	}
	body.from = resp.Body
	code, encoding := resp.StatusCode, strings.ToLower(resp.Header.Get("Content-Encoding"))
	zipped := encoding == "gzip" || encoding == "x-gzip"
	whole := code == http.StatusOK || code == http.StatusNonAuthoritativeInfo
	start, size, ranged := contentRange(resp.Header.Get("Content-Range"))
	switch {
	case whole && zipped:
		return stream{&unzipped{body: body}, 0, -1}, nil
	case whole && slices.Contains([]string{"br", "compress", "deflate", "zstd"}, encoding):
		return stream{}, errors.Join(fmt.Errorf("the server sends it encoded as %s, though asked not to; ask its owner to send it plain or as gzip", encoding), body.Close())
	case whole:
		return stream{body, 0, resp.ContentLength}, nil
	case code == http.StatusPartialContent && ranged && start <= offset && !zipped: // a range of gzip counts packed bytes
		return stream{body, start, size}, nil
	}
	body.Close()
	err = refused{resp}
	switch {
	case offset > 0 && slices.Contains(noRange, code):
		return s.open(body.parent, name, 0)
	case code == http.StatusNotFound || code == http.StatusGone:
		err = fmt.Errorf("%w: %w", err, fs.ErrNotExist)
	case code >= 500 && code != http.StatusNotImplemented || code == http.StatusRequestTimeout || code == http.StatusTooManyRequests:
		err = transient{err}
	}
	return stream{}, err
}

func (s server) get(ctx context.Context, name string, offset int64) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url(name).String(), nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "mexbase/"+kit.Version())
	req.Header.Set("Accept-Encoding", "identity")
	if offset > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	return s.client.Do(req)
}

// contentRange reads "bytes 100-199/200". The size is -1 for "*".
func contentRange(header string) (start, size int64, ok bool) {
	var last int64
	var total string
	if _, err := fmt.Sscanf(header, "bytes %d-%d/%s", &start, &last, &total); err != nil || start < 0 || last < start {
		return 0, 0, false
	}
	if total == "*" {
		return start, -1, true
	}
	size, err := strconv.ParseInt(total, 10, 64)
	return start, size, err == nil && size > last
}

// An unzipped body was sent as gzip, as hosts send a file that they store so.
type unzipped struct {
	body  *watched
	plain *gzip.Reader
}

func (u *unzipped) Read(b []byte) (n int, err error) {
	if u.plain == nil {
		u.plain, err = gzip.NewReader(u.body)
	}
	if err == nil {
		n, err = u.plain.Read(b)
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.As(err, new(transient)) {
		err = u.body.explain(err)
	}
	return n, err
}

func (u *unzipped) Close() error { return u.body.Close() }

// A watched body cancels its request when less than trickle bytes arrive within the timeout.
type watched struct {
	from    io.ReadCloser
	parent  context.Context
	cancel  context.CancelFunc
	timer   *time.Timer
	timeout time.Duration
	arrived int
}

const trickle = 1024

func watch(parent context.Context, timeout time.Duration) (context.Context, *watched) {
	ctx, cancel := context.WithCancel(parent)
	return ctx, &watched{from: http.NoBody, parent: parent, cancel: cancel, timer: time.AfterFunc(timeout, cancel), timeout: timeout}
}

func (w *watched) Read(b []byte) (int, error) {
	n, err := w.from.Read(b)
	if err != nil && err != io.EOF {
		return n, w.explain(err)
	}
	if w.arrived += n; w.arrived >= trickle {
		w.arrived = 0
		w.timer.Reset(w.timeout)
	}
	return n, err
}

func (w *watched) Close() error {
	w.timer.Stop()
	defer w.cancel()
	return w.from.Close()
}

// explain words a network error for a person, and marks it transient if another try may help.
func (w *watched) explain(err error) error {
	if request := (*url.Error)(nil); errors.As(err, &request) {
		err = request.Err
	}
	switch {
	case errors.Is(err, context.Canceled) && w.parent.Err() == nil:
		return transient{fmt.Errorf("the server stalled for %v", w.timeout)}
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return transient{errors.New("the connection broke")}
	case errors.Is(err, errRedirect) || errors.As(err, new(*tls.CertificateVerificationError)):
		return err
	}
	return transient{err}
}
