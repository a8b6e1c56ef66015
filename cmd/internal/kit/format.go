package kit

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// Format returns the value of --format, which must be one of these. --json means jsonl.
func Format(c *cli.Context, formats []string) (string, error) {
	format := strings.ToLower(c.String("format"))
	if c.Bool("json") && !c.IsSet("format") {
		format = "jsonl"
	}
	switch {
	case !slices.Contains(formats, format):
		return "", Usagef("--format is one of %s, not %q", strings.Join(formats, ", "), c.String("format"))
	case c.Bool("json") && format != "jsonl":
		return "", Usagef("--json means --format jsonl; give one of the two")
	}
	return format, nil
}
