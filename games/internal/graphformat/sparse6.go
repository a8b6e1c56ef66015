package graphformat

import (
	"errors"
	"math/bits"
	"strconv"
	"strings"
)

// parseSparse6 parses one graph, from its colon on.
//
// A character holds six bits. After the number of vertices come pairs of one bit,
// which moves on to the next vertex, and a vertex: a later one to move on to, or
// the other end of an edge. Bits that make no whole pair are padding.
func parseSparse6(code string, b Builder) error {
	code, ok := strings.CutPrefix(code, ":")
	at, end := 0, 6*len(code)
	take := func(width int) (x int64) {
		for ; width > 0; width, at = width-1, at+1 {
			if ok = ok && at < end; ok {
				x = x<<1 | int64(code[at/6]-'?')>>(5-at%6)&1
			}
		}
		return x
	}
	width := 6
	if strings.HasPrefix(code, "~~") {
		at, width = 12, 36
	} else if strings.HasPrefix(code, "~") {
		at, width = 6, 18
	}
	n := take(width)
	if !ok || strings.ContainsFunc(code, func(r rune) bool { return r < '?' || r > '~' }) {
		return errors.New("this is not sparse6, or is cut short; copy it again, or name its format with --file-format")
	}
	err := numberNodes(b, 0, int(min(n, 1<<31-1)))
	width = bits.Len64(uint64(max(n, 1) - 1))
	for v := int64(0); err == nil && at+1+width <= end; {
		v += take(1)
		if u := take(width); u > v {
			v = u
		} else if v < n {
			err = b.Edge(Edge{From: strconv.FormatInt(u, 10), To: strconv.FormatInt(v, 10)})
		}
	}
	return err
}
