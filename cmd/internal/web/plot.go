package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"github.com/mexbase/mexbase/cmd/internal/chart"
	"github.com/mexbase/mexbase/tablebase"
)

const maxCachedPlots = 32

// plotPolicy allows an SVG its own styles and bitmaps, and nothing that runs.
const plotPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"

// A plotKey has the digest, so that a replaced table is plotted afresh.
type plotKey struct {
	table, digest string
	kind          chart.Kind
	format        chart.Format
	dark, narrow  bool
}

// plots makes one plot at a time, apart from the lookups, and keeps the latest.
type plots struct {
	gate   *gate
	mu     sync.Mutex
	latest []cachedPlot
}

type cachedPlot struct {
	key   plotKey
	image []byte
}

func newPlots() *plots { return &plots{gate: newGate(1, 64)} }

func (p *plots) cached(key plotKey) []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.latest, func(c cachedPlot) bool { return c.key == key }); i >= 0 {
		return p.latest[i].image
	}
	return nil
}

func (p *plots) keep(key plotKey, image []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.latest) == maxCachedPlots {
		p.latest = slices.Delete(p.latest, 0, 1)
	}
	p.latest = append(p.latest, cachedPlot{key, image})
}

func (p *plots) get(ctx context.Context, t *tablebase.Table, key plotKey) ([]byte, error) {
	if image := p.cached(key); image != nil {
		return image, nil
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	var image []byte
	err := p.gate.pass(ctx, func() error {
		// A request ahead in the queue may have made it.
		if image = p.cached(key); image != nil {
			return nil
		}
		figure, err := chart.New(ctx, t, key.kind)
		if err != nil {
			return err
		}
		figure.Narrow = key.narrow
		if image, err = figure.Render(key.format, key.dark); err == nil {
			p.keep(key, image)
		}
		return err
	})
	return image, err
}

func plotOptions(params url.Values) (key plotKey, err error) {
	if key.kind, err = chart.ParseKind(params.Get("kind")); err != nil {
		return key, badRequest(err.Error())
	}
	key.format = chart.SVG
	if name := params.Get("format"); name != "" {
		var ok bool
		if key.format, ok = chart.ParseFormat(name); !ok {
			return key, badRequest("format is svg or png")
		}
	}
	theme := params.Get("theme")
	if theme != "" && theme != "light" && theme != "dark" {
		return key, badRequest("theme is light or dark")
	}
	key.dark, key.narrow = theme == "dark", params.Has("narrow")
	return key, nil
}

func (h *handler) plot(w http.ResponseWriter, r *http.Request) error {
	params, err := parameters(r)
	if err != nil {
		return err
	}
	key, err := plotOptions(params)
	if err != nil {
		return err
	}
	image, err := h.plotImage(r.Context(), params, key)
	if err := cmp.Or(h.checkSeen(params["seen"]), err); err != nil {
		return err
	}
	contentType := svgType
	if key.format == chart.PNG {
		contentType = "image/png"
	}
	w.Header().Set("Content-Security-Policy", plotPolicy)
	writeBody(w, http.StatusOK, contentType, image)
	return nil
}

func (h *handler) plotImage(ctx context.Context, params url.Values, key plotKey) ([]byte, error) {
	selection, err := h.selection(params)
	if err != nil {
		return nil, err
	}
	defer selection.Close()
	t, err := selection.Only()
	if err != nil {
		return nil, err
	}
	info := t.Info()
	key.table, key.digest = info.Table, info.Digest
	image, err := h.plots.get(ctx, t, key)
	if errors.Is(err, context.DeadlineExceeded) {
		err = refuse(http.StatusServiceUnavailable, "this plot takes too long to make here; run: "+
			h.command("query", "plot", key.table, "--kind", string(key.kind), "-o", "plot."+string(key.format)))
	}
	return image, err
}
