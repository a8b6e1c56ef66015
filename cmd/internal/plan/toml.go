package plan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// An entry is a key with its value, or with the members of its list, as text.
type entry struct {
	line   int
	key    string
	values []string
	// wholeNumbers means that all values were written as integers.
	wholeNumbers bool
}

// A section is one [[build]].
type section struct {
	line    int
	entries []entry
}

// A document gathers a plan from go-toml's syntax tree. Unlike the decoder, the
// tree keeps lines, the order of keys, and a code such as 0.10 as it was written.
type document struct {
	// lineStarts holds the offset of each line's first byte.
	lineStarts []int
	sections   []section
	faults     []Fault
}

func readTOML(text string) (top []entry, sections []section, faults []Fault) {
	if fault, bad := syntaxFault(text); bad {
		return nil, nil, []Fault{fault}
	}
	var d document
	offset := 0
	for line := range strings.Lines(text) {
		d.lineStarts, offset = append(d.lineStarts, offset), offset+len(line)
	}
	var p unstable.Parser
	p.Reset([]byte(text))
	for current := &top; p.NextExpression(); {
		n := p.Expression()
		key, line := d.key(n)
		switch {
		case n.Kind == unstable.ArrayTable && key == "build":
			current = d.open(line)
		case n.Kind != unstable.KeyValue:
			d.faults = append(d.faults, faultf(line, "a plan has no section %q with these brackets; begin each build with [[build]]", key))
			current = new([]entry)
		case current == &top && key == "build":
			d.inlineBuilds(n.Value(), line)
		default:
			d.add(current, n)
		}
	}
	if err := p.Error(); err != nil {
		d.faults = append(d.faults, Fault{0, err})
	}
	return top, d.sections, d.faults
}

// syntaxFault runs the decoder, which alone checks all of TOML's rules.
func syntaxFault(text string) (Fault, bool) {
	err := toml.Unmarshal([]byte(text), new(map[string]any))
	if err == nil {
		return Fault{}, false
	}
	fault := faultf(0, `not valid TOML: %s; begin each build with [[build]], give each key once, and put text, paths and ranges in single quotes, as in n = '10..60'`,
		strings.TrimPrefix(err.Error(), "toml: "))
	if located := (*toml.DecodeError)(nil); errors.As(err, &located) {
		fault.Line, _ = located.Position()
	}
	return fault, true
}

// key returns a node's key, spelt as a flag is, and its line.
func (d *document) key(n *unstable.Node) (key string, line int) {
	var parts []string
	for it := n.Key(); it.Next(); {
		parts = append(parts, string(it.Node().Data))
		line, _ = slices.BinarySearch(d.lineStarts, int(it.Node().Raw.Offset)+1)
	}
	key = strings.ToLower(strings.Join(parts, "."))
	return strings.TrimLeft(strings.ReplaceAll(key, "_", "-"), "-"), line
}

func (d *document) open(line int) *[]entry {
	d.sections = append(d.sections, section{line: line})
	return &d.sections[len(d.sections)-1].entries
}

// inlineBuilds reads build = [{...}, {...}], which TOML holds equal to [[build]] sections.
func (d *document) inlineBuilds(list *unstable.Node, line int) {
	for _, table := range members(list) {
		if table.Kind != unstable.InlineTable {
			d.faults = append(d.faults, faultf(line, "begin each build with a line [[build]]"))
			return
		}
		if table.Child() != nil {
			_, line = d.key(table.Child())
		}
		entries := d.open(line)
		for it := table.Children(); it.Next(); {
			d.add(entries, it.Node())
		}
	}
}

func members(n *unstable.Node) []*unstable.Node {
	if n.Kind != unstable.Array {
		return []*unstable.Node{n}
	}
	var nodes []*unstable.Node
	for it := n.Children(); it.Next(); {
		nodes = append(nodes, it.Node())
	}
	return nodes
}

// maxKeys is far more than any build has, and keeps the search for repeats short.
const maxKeys = 100

func (d *document) add(entries *[]entry, pair *unstable.Node) {
	e := entry{wholeNumbers: true}
	e.key, e.line = d.key(pair)
	var err error
	for _, n := range members(pair.Value()) {
		text := string(n.Data)
		switch n.Kind {
		case unstable.Integer:
			number, _ := strconv.ParseInt(text, 0, 64) // the decoder has accepted it
			text = strconv.FormatInt(number, 10)
		case unstable.String, unstable.Bool, unstable.Float:
			e.wholeNumbers = false
		default:
			err = fmt.Errorf("%s takes text, a number, true or false, or one list of these", e.key)
		}
		e.values = append(e.values, text)
	}
	switch {
	case err != nil:
	case len(e.values) == 0:
		err = fmt.Errorf("the list of %s is empty; fill it or leave the line out", e.key)
	case len(*entries) == maxKeys:
		err = fmt.Errorf("more than %d keys stand together", maxKeys)
	case slices.ContainsFunc(*entries, func(o entry) bool { return o.key == e.key }):
		err = fmt.Errorf("%s is given twice; give it once", e.key)
	default:
		*entries = append(*entries, e)
		return
	}
	d.faults = append(d.faults, Fault{e.line, err})
}
