// Api lists what the module's public packages export, a promise a line:
//
//	go run ./scripts/api > .ci/api.txt
//
// CI compares the listing with that file. A line that goes breaks somebody's
// program; so an interface is one line, which a new method changes too.
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.DepOnly}} {{.Export}}", "./...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		log.Fatal(err)
	}
	exports := map[string]string{}
	var public []string
	for line := range strings.Lines(string(out)) {
		f := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 4)
		exports[f[0]] = f[3]
		if f[1] != "main" && f[2] == "false" && f[3] != "" && !strings.Contains(f[0]+"/", "/internal/") {
			public = append(public, f[0])
		}
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var lines []string
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			log.Fatal(err)
		}
		for _, promise := range promises(pkg) {
			lines = append(lines, strings.TrimPrefix(path, "github.com/mexbase/mexbase/")+": "+promise)
		}
	}
	slices.Sort(lines)
	fmt.Println(strings.Join(lines, "\n"))
}

func promises(pkg *types.Package) []string {
	spell := func(t types.Type) string {
		return types.TypeString(unnamed(t), func(p *types.Package) string {
			if p == pkg {
				return ""
			}
			return p.Name()
		})
	}
	var lines []string
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch o := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprintf("const %s %s = %s", name, spell(o.Type()), o.Val().ExactString()))
		case *types.Var:
			lines = append(lines, fmt.Sprintf("var %s %s", name, spell(o.Type())))
		case *types.Func:
			lines = append(lines, "func "+name+strings.TrimPrefix(spell(o.Type()), "func"))
		case *types.TypeName:
			lines = append(lines, typePromises(name, o.Type(), spell)...)
		}
	}
	return lines
}

func typePromises(name string, t types.Type, spell func(types.Type) string) []string {
	var lines []string
	switch u := t.Underlying().(type) {
	case *types.Interface:
		var methods []string
		for m := range u.Methods() {
			methods = append(methods, m.Name()+strings.TrimPrefix(spell(m.Type()), "func"))
		}
		return []string{fmt.Sprintf("type %s interface { %s }", name, strings.Join(methods, "; "))}
	case *types.Struct:
		lines = append(lines, "type "+name+" struct")
		for i := range u.NumFields() {
			if f := u.Field(i); f.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, f.Name(), spell(f.Type()), u.Tag(i))))
			}
		}
	default:
		lines = append(lines, "type "+name+" "+spell(u))
	}
	byValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if o := m.Obj(); o.Exported() {
			receiver := name
			if byValue.Lookup(nil, o.Name()) == nil {
				receiver = "*" + name
			}
			lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, o.Name(), strings.TrimPrefix(spell(m.Type()), "func")))
		}
	}
	return lines
}

// unnamed drops the names of a function's parameters and results, which promise nothing.
func unnamed(t types.Type) types.Type {
	sig, ok := t.(*types.Signature)
	if !ok || sig.TypeParams().Len() > 0 {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(sig.Params()), strip(sig.Results()), sig.Variadic())
}
