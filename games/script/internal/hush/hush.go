// Package hush keeps the interpreter from logging while it is initialised. Under
// a limit on address space it warns there that integers will be slower, which a
// user can neither understand nor mend.
//
// Since Go 1.21 the language initialises packages that are ready in the order of
// their paths. This one needs nothing that go.starlark.net does not, and "github"
// sorts before "go.", so it comes first. If it did not, the warning would only show.
package hush

import (
	"io"
	"log"
)

var usual = log.Writer()

func init() { log.SetOutput(io.Discard) }

// End gives the log its output back, unless a package has chosen another meanwhile.
func End() {
	if log.Writer() == io.Discard {
		log.SetOutput(usual)
	}
}
