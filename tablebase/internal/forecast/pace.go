package forecast

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/mexbase/mexbase/tablebase/internal/codec"
)

// usualPacking is how long the work of [Pace] takes on the machine to which fixed costs were fitted.
const usualPacking = 27 * time.Microsecond

// Pace returns how many times as long as that machine this one takes, by packing a block.
var Pace = sync.OnceValue(func() float64 {
	values, random := make([]uint64, 8192), rand.New(rand.NewPCG(1, 1))
	for i := range values {
		values[i] = random.Uint64N(100)
	}
	var (
		e      codec.Encoder
		packed []byte
		took   [15]time.Duration
	)
	for i := range took {
		began := time.Now()
		packed = e.AppendValues(packed[:0], values)
		took[i] = time.Since(began)
	}
	slices.Sort(took[:])
	// A clock may be too coarse to see it.
	return max(float64(took[len(took)/2])/float64(usualPacking), 0.5)
})
