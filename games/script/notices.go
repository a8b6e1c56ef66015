package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xrash/smetrics"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// readNames are the globals that we read.
var readNames = []string{"start", "moves", "misere", endResult, endPoints}

// nearMisses returns a remark on each name that may have been meant as one that we
// read. Without that one, another game is solved.
func nearMisses(tree *syntax.File, globals starlark.StringDict) (remarks []string) {
	mentions := map[string]int{}
	syntax.Walk(tree, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok {
			mentions[id.Name]++
		}
		return true
	})
	var uncalled []string
	for _, name := range globals.Keys() {
		unread := mentions[name] == 1 && !slices.Contains(readNames, name)
		_, isFunction := globals[name].(*starlark.Function)
		meant := slices.IndexFunc(readNames, func(read string) bool {
			return !globals.Has(read) && (strings.EqualFold(name, read) || unread && resembles(name, read))
		})
		keyword := slices.IndexFunc(declareKeywords, func(keyword string) bool { return strings.EqualFold(name, keyword) })
		if unread && isFunction {
			uncalled = append(uncalled, name)
		}
		if meant >= 0 {
			remarks = append(remarks, fmt.Sprintf("%s is not %s, and means nothing to tablegen; rename it if that was meant", name, readNames[meant]))
		} else if unread && keyword >= 0 {
			remarks = append(remarks, fmt.Sprintf("nothing reads %s; to tell tablegen, write declare(%s = ...)", name, declareKeywords[keyword]))
		}
	}
	if uncalled != nil {
		remarks = append(remarks, fmt.Sprintf("nothing calls %s; the end of a game is valued by %s or %s", strings.Join(uncalled, ", "), endResult, endPoints))
	}
	if mentions["misere"] == 1 && !globals.Has("misere") {
		remarks = append(remarks, "misere counts only at the top level, outside any function")
	}
	if moves, ok := globals["moves"].(*starlark.Function); ok && moves.NumParams() > 1 && moves.ParamDefault(1) != nil {
		if second, _ := moves.Param(1); second != "player" && resembles(second, "player") {
			remarks = append(remarks, fmt.Sprintf("%s is not player, so moves is never told whose turn it is; rename it, or remove its default", second))
		}
	}
	return remarks
}

// resembles reports whether a name is word but for case, two letters, or more words around it.
func resembles(name, word string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, word) || smetrics.WagnerFischer(name, word, 1, 1, 1) <= 2
}
