package web

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/tablebase"
)

// A shelf is the library as the page lists it.
type shelf struct {
	Tables   []shelved `json:"tables"`
	Failures []string  `json:"failures"`
	// Starter is the command that fills an empty library.
	Starter string `json:"starter"`
}

type shelved struct {
	tablebase.Info
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Adds means that its positions can be terms of a sum.
	Adds bool `json:"adds"`
}

func (h *handler) library(out *bytes.Buffer, _ url.Values) error {
	infos, failures, err := h.Library.Tables()
	if err != nil {
		return err
	}
	s := shelf{Tables: []shelved{}, Failures: []string{}, Starter: h.command("tablegen", "batch")}
	for _, info := range infos {
		b := h.blurb(info.Rules)
		s.Tables = append(s.Tables, shelved{info, b.title, b.summary, adds(info)})
	}
	for _, failure := range failures {
		s.Failures = append(s.Failures, failure.Err.Error())
	}
	return json.NewEncoder(out).Encode(s)
}

func adds(info tablebase.Info) bool {
	return info.Quotient != nil || slices.Contains(info.Values, "grundy") || slices.Contains(info.Values, "canonical")
}

// command spells a command that works on the library that is served.
func (h *handler) command(words ...string) string {
	if h.Dir != "" {
		words = append(words, "--dir", h.Dir)
	}
	return kit.Command(words...)
}
