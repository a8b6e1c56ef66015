package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"sync"

	"github.com/mexbase/mexbase/tablebase"
)

const (
	jsonType = "application/json"
	svgType  = "image/svg+xml"
)

// A route writes the JSON that answers a request's parameters.
type route func(out *bytes.Buffer, params url.Values) error

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// maxPooledBytes keeps one large answer from holding its memory for good.
const maxPooledBytes = 256 << 10

// serveJSON answers into a buffer, so that a slow client holds no worker and no table.
func (h *handler) serveJSON(w http.ResponseWriter, r *http.Request, answer route) error {
	params, err := parameters(r)
	if err != nil {
		return err
	}
	out := buffers.Get().(*bytes.Buffer)
	out.Reset()
	err = h.workers.pass(r.Context(), func() error { return answer(out, params) })
	if err == nil {
		writeBody(w, http.StatusOK, jsonType, out.Bytes())
	}
	if out.Cap() <= maxPooledBytes {
		buffers.Put(out)
	}
	return err
}

// parameters refuses a malformed query, where URL.Query would drop a part and
// so answer for another position.
func parameters(r *http.Request) (url.Values, error) {
	params, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, badRequest(err.Error() + "; percent-encode each parameter")
	}
	return params, nil
}

func writeBody(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // A client that has gone needs no answer.
}

// A refusal is an error of the server's own, with its status.
type refusal struct {
	status int
	reason string
}

func (r refusal) Error() string { return r.reason }

func refuse(status int, reason string) error { return refusal{status, reason} }

func badRequest(reason string) error { return refuse(http.StatusBadRequest, reason) }

func statusOf(err error) int {
	var r refusal
	switch {
	case errors.As(err, &r):
		return r.status
	case errors.Is(err, tablebase.ErrDamaged):
		return http.StatusInternalServerError
	case errors.Is(err, tablebase.ErrNotFound), errors.Is(err, tablebase.ErrNotCovered):
		return http.StatusNotFound
	case errors.Is(err, tablebase.ErrIllegal), errors.Is(err, tablebase.ErrUnsupported), errors.Is(err, tablebase.ErrAmbiguous):
		return http.StatusBadRequest
	case errors.Is(err, context.Canceled):
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

func writeError(w http.ResponseWriter, err error) {
	body, _ := json.Marshal(struct { // A string always encodes.
		Error string `json:"error"`
	}{err.Error()})
	writeBody(w, statusOf(err), jsonType, append(body, '\n'))
}
