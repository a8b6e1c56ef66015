package gametest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestEveryOptionalInterfaceIsChecked(t *testing.T) {
	// The compiler holds a value to these, so none can be missed in silence.
	typed := []string{"Game", "Nimbers", "Regions", "Workspace"}
	files, err := filepath.Glob("../*.go")
	if err != nil {
		t.Fatal(err)
	}
	found := 0
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.TypeSpec)
			if !ok || !spec.Name.IsExported() || slices.Contains(typed, spec.Name.Name) {
				continue
			}
			if _, ok := spec.Type.(*ast.InterfaceType); !ok {
				continue
			}
			if found++; !slices.ContainsFunc(optional, func(o reflect.Type) bool { return o.Name() == spec.Name.Name }) {
				t.Errorf("games.%s is not in the list of optional interfaces", spec.Name.Name)
			}
		}
	}
	if found != len(optional) {
		t.Errorf("found %d optional interfaces, and the list has %d", found, len(optional))
	}
}
