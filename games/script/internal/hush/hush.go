// Package hush keeps the interpreter from logging while it is initialised. Under
// a limit on address space it warns there that integers will be slower, which a
// user can neither understand nor mend.
//
// Go initialises packages that are ready in the order of their paths, and this
// one needs nothing that go.starlark.net does not, so it comes first.
package hush

import (
	"io"
	"log"
)

var usual = log.Writer()

func init() { log.SetOutput(io.Discard) }

// End gives the log its output back.
func End() { log.SetOutput(usual) }
