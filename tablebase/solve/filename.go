package solve

import (
	"regexp"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9._+-]+`)

// FileName returns the usual name of a table, such as "chomp-4x7.tb". Different
// rules or values get different names: a label that is missing, or that has to
// be cleaned or cut, gains some digits of the rules' fingerprint.
func FileName(g games.Game, values games.Values) (string, error) {
	held, err := work.HeldValues(g, values)
	if err != nil {
		return "", err
	}
	rules := g.Rules()
	label := rules.Label
	if label == "" {
		label = rules.Game
	}
	const longest = 80
	name := strings.Trim(unsafeInName.ReplaceAllString(label, "_"), "-.")
	if name != label || name == "" || len(name) > longest ||
		rules.Label == "" && len(rules.Params)+len(rules.Extent)+len(rules.Text) > 0 {
		name = strings.TrimPrefix(name[:min(len(name), longest)]+"-"+rules.Fingerprint()[:8], "-")
	}
	if held != index.Describe(g).Usual() {
		name += "-" + strings.Join(held.Names(), "-")
	}
	return name + ".tb", nil
}
