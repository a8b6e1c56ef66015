package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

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
		s.Tables = append(s.Tables, shelved{Info: info, Summary: cmp.Or(info.Rules.Declared.About, h.spec(info.Game).Summary), Adds: adds(info)})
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

// stamp names a table's file and its content. The page sends back, as seen=, the
// stamps of the tables that have answered it.
func stamp(info tablebase.Info) string { return info.Digest + " " + info.Table }

// checkSeen refuses to go on if one of these files now has other content.
func (h *handler) checkSeen(stamps []string) error {
	for _, seen := range stamps {
		_, file, _ := strings.Cut(seen, " ")
		selection, err := h.Library.Select(tablebase.Selector{Name: file})
		if err != nil { // a table that has gone has no values to mix
			continue
		}
		t, err := selection.Only()
		replaced := err == nil && stamp(t.Info()) != seen
		selection.Close()
		if replaced {
			return refuse(http.StatusConflict, file+" has been replaced by another table since this page read it. What is shown is from the old one.")
		}
	}
	return nil
}

// unmixed checks seen= after the route has run, so that no replacement slips in
// between. It explains the route's own failure too, such as a move that is no longer legal.
func (h *handler) unmixed(answer route) route {
	return func(out *bytes.Buffer, params url.Values) error {
		stamps := params["seen"]
		params.Del("seen")
		err := answer(out, params)
		return cmp.Or(h.checkSeen(stamps), err)
	}
}
