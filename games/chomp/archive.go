package chomp

import (
	"math/bits"
	"sort"

	"github.com/mexbase/mexbase/games"
)

// An archive is all that later positions need of the finished ones: which are P.
// Fewer than one in a hundred are, so listing them takes a tenth of the memory of
// a bit for each position, and marking from the list is quicker than reading the bits.
type archive []stretch

// A stretch lists the P-positions of some whole strips, so no run of options crosses its end.
type stretch struct {
	// Ranks count from base, which is the first that its words of the column held.
	base, end uint64
	// low has each P-position's low 16 bits, in order. starts[i] is the number of
	// them before chunk i, and has an entry past the last group of chunks.
	low    []uint16
	starts []uint32
}

const (
	chunkBits = 13
	// groupChunks are those whose ranks differ only in the low 16 bits.
	groupChunks = 1 << (16 - chunkBits)
	// archiveBytes is the cost of a position, at one P-position in 150.
	archiveBytes = 2.0/150 + 4.0/(1<<chunkBits)
)

// add lists the ranks from first to end of a column. They have fewer than 2^32
// P-positions: at most one for each way to fill all rows but the lowest.
func (a *archive) add(ws games.Workspace, column games.Array, first, end uint64) error {
	s := stretch{base: first &^ 63, end: end}
	words := games.Entries[uint64](column)[(s.base-column.First)/64 : (end-column.First+63)/64]
	count := 0
	for _, w := range words {
		count += bits.OnesCount64(w)
	}
	const chunkWords = 1 << chunkBits / 64
	chunks := (len(words)/chunkWords/groupChunks+1)*groupChunks + 1
	room, err := ws.Scratch(int64(4*chunks + 2*count))
	if err != nil {
		return err
	}
	s.starts, s.low = games.Entries[uint32](room)[:chunks], games.Entries[uint16](room)[2*chunks:][:count]
	n := 0
	for chunk := range s.starts {
		s.starts[chunk] = uint32(n)
		for i := chunk * chunkWords; i < min((chunk+1)*chunkWords, len(words)); i++ {
			for w := words[i]; w != 0; w &= w - 1 {
				s.low[n] = uint16(64*i + bits.TrailingZeros64(w))
				n++
			}
		}
	}
	*a = append(*a, s)
	return nil
}

// mark sets the bit of marks at at+i for each i below n such that rank+i is P.
func (a archive) mark(marks []uint64, at, rank, n uint64) {
	s := &a[sort.Search(len(a), func(i int) bool { return a[i].end > rank })]
	from := rank - s.base
	next := s.starts[from>>chunkBits]
	for group := from >> 16; group<<16 < from+n; group++ {
		last, origin := s.starts[(group+1)*groupChunks], group<<16-from
		for _, low := range s.low[next:last] {
			// One before the run wraps round, and so is past n too.
			if i := origin + uint64(low); i < n {
				marks[(at+i)/64] |= 1 << ((at + i) % 64)
			} else if int64(i) > 0 {
				return
			}
		}
		next = last
	}
}
