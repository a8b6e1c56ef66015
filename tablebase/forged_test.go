package tablebase_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

type headerFields map[string]json.RawMessage

func goldenVictim(t *testing.T, name string) victim {
	return victim{must(os.ReadFile("testdata/golden/" + name + ".tb")), filepath.Join(t.TempDir(), "victim.tb")}
}

// forgeFields writes the victim with some fields of its header changed, under a good checksum.
func (v victim) forgeFields(t *testing.T, change func(headerFields)) {
	v.write(t, v.rewriteHeader(t, func(header []byte) []byte {
		var fields headerFields
		if err := json.Unmarshal(header[4:], &fields); err != nil {
			t.Fatal(err)
		}
		change(fields)
		return fmt.Appendf(header[:4], "%-1100s", must(json.Marshal(fields)))
	}))
}

// No proof looks at such values, so a forged table would pass one and still answer wrongly.
func TestValuesThatCannotGoTogetherAreDamage(t *testing.T) {
	for _, c := range []struct{ table, values, columns, want string }{
		{"v2/script-canonical", "outcome,remoteness,canonical", "remoteness,canonical", "cannot go with"},
		{"v2/script-parts", "outcome,grundy,remoteness", "grundy,remoteness", "do not suit"},
		{"v2/script-parts", "outcome", "outcome", "do not suit"},
	} {
		v := goldenVictim(t, c.table)
		v.forgeFields(t, func(h headerFields) {
			h["values"], h["columns"] = must(json.Marshal(c.values)), must(json.Marshal(c.columns))
		})
		_, err := tablebase.Open(v.path, catalog.Resolve)
		wantError(t, err, tablebase.ErrDamaged, c.want)
	}
	v := goldenVictim(t, "v2/script-sorted")
	v.forgeFields(t, func(h headerFields) {
		h["rules"] = []byte(`{"game": "script", "kind": "misere", "declared": {"parts": true}}`)
		h["values"], h["columns"] = []byte(`"outcome"`), []byte(`"outcome"`)
	})
	_, err := tablebase.Open(v.path, catalog.Resolve)
	wantError(t, err, tablebase.ErrDamaged, "cannot add up parts")
}

// Each kind of table is given the fields that say what another kind holds. The
// result must be the same table, or one that fails its proof and crashes nothing.
func TestAHeaderWithAnotherKindsFieldsIsDamage(t *testing.T) {
	names := []string{"v1/kayles", "v1/divisors", "v2/go-komi", "v2/explicit-cycles", "v2/script-parts", "v2/domineering-canonical", "v2/kayles-quotient"}
	var headers []headerFields
	for _, name := range names {
		goldenVictim(t, name).forgeFields(t, func(h headerFields) { headers = append(headers, maps.Clone(h)) })
	}
	for i, name := range names {
		v := goldenVictim(t, name)
		for _, fields := range [][]string{{"index"}, {"values", "columns"}, {"blobs"}, {"period"}, {"start"}, {"largest"},
			{"positions", "counts", "layers", "slots", "groups"}, {"index", "values", "columns", "blobs", "period"}} {
			for j, other := range headers {
				if !slices.ContainsFunc(fields, func(f string) bool { return string(headers[i][f]) != string(other[f]) }) {
					continue
				}
				v.forgeFields(t, func(h headerFields) {
					for _, f := range fields {
						h[f] = other[f]
					}
				})
				replies := interrogate(t, v.path)
				if !errors.Is(replies[0].err, tablebase.ErrDamaged) {
					t.Errorf("%s with the %v of %s is verified: %v", name, fields, names[j], replies[0].err)
				}
			}
		}
	}
}
