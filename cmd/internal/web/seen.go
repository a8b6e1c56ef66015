package web

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/tablebase"
)

// stamp names a table's file and its content. The page sends back, as seen=, the
// stamps of the tables that have answered it.
func stamp(info tablebase.Info) string { return info.Digest + " " + info.Table }

func stamps(terms []tablebase.Term) []string {
	seen := []string{}
	for _, term := range terms {
		if term.Table != nil {
			seen = append(seen, stamp(term.Table.Info()))
		}
	}
	slices.Sort(seen)
	return slices.Compact(seen)
}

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
