package solve

import "github.com/mexbase/mexbase/tablebase/internal/engine/quotient"

// An OutgrownError is how [Build] fails when a misère quotient passes a limit.
// The table of the heaps up to Reached can be built, and its quotient has Order
// elements. Limit words the limit that the next heap passes.
type OutgrownError = quotient.OutgrownError
