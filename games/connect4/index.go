package connect4

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

// cacheBits is the logarithm of the number of profiles kept.
const cacheBits = 12

// An index makes the keys that the package comment draws.
type index struct {
	size      board.Size
	symmetric bool
	// width is the number of bits of one height.
	width   int
	packing board.Packing
	// colourBits selects the colours from a key's low word.
	colourBits uint64
	// profiles is a hash table in which a newcomer displaces the old entry. A
	// profile never changes, so goroutines may race to store one.
	profiles [1 << cacheBits]atomic.Pointer[profile]
}

func newIndex(s board.Size, symmetric bool) *index {
	width := bits.Len(uint(s.Rows))
	return &index{
		size: s, symmetric: symmetric, width: width,
		packing: board.NewPacking((s.Cols-1)*width, s.Cells()), colourBits: s.All(),
	}
}

// Layer is the number of empty cells.
func (x *index) Layer(k games.Key) uint64 {
	return uint64(x.size.Cells() - bits.Len64(k.Lo&x.colourBits))
}

// unpack returns a key's profile and all its colours, the last disc's too.
func (x *index) unpack(k games.Key) (*profile, uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	stored, colours := x.packing.Unpack(k)
	discs := bits.Len64(colours)
	slot := &x.profiles[(stored<<6|uint64(discs))*goldenRatio>>(64-cacheBits)]
	p := slot.Load()
	if p == nil || p.stored != stored || p.discs != discs {
		p = x.newProfile(stored, discs)
		slot.Store(p)
	}
	// The player who moved last has half of the discs, rounded up, so one 1 too
	// many means that the last is really a 0.
	surplus := uint64(bits.OnesCount64(colours) - (discs+1)>>1)
	return p, colours ^ surplus<<((discs-1)&63)
}

func (x *index) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	p, colours := x.unpack(k)
	if hasLine(p.framed(colours), stride(x.size)) {
		return dst, -1
	}
	// An option's 1s are the mover's discs.
	colours ^= 1<<(p.discs&63) - 1
	var mirror uint64
	if p.mayTurn {
		mirror = p.mirrored(colours)
	}
	drops := p.drops
	dst = slices.Grow(dst, len(drops))
	options := dst[len(dst):][:len(drops)]
	for i := range drops {
		d := &drops[i]
		options[i] = games.Option{Key: d.choice.key(insert(colours, d.disc), insert(mirror, d.mirrorDisc))}
	}
	return dst[:len(dst)+len(drops)], 0
}

// insert puts a 1 among the colours at the bit disc: adding the higher bits to
// themselves moves them up.
func insert(colours, disc uint64) uint64 { return colours + colours&-disc + disc }

func (x *index) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g := board.Read(p)
	if g.Size != x.size {
		return dst, false
	}
	f := frameOf(g)
	var heights, colours uint64
	discs := 0
	for col := range g.Cols {
		foot := col * (g.Rows + 1)
		height := bits.TrailingZeros64(^((f.last | f.next) >> foot))
		heights |= uint64(height) << (col * x.width)
		colours |= f.last >> foot & (1<<height - 1) << discs
		discs += height
	}
	profile, _ := x.unpack(x.packing.Pack(heights>>x.width, 1<<discs>>1))
	return append(dst, profile.choice.key(colours, profile.mirrored(colours))), true
}

func (x *index) Position(k games.Key) games.Position {
	p, colours := x.unpack(k)
	last, next := p.framed(colours), p.framed(^colours)
	g, mover := board.Blank(x.size), games.Player(1+p.discs%2)
	for cell := range g.Marks {
		if bit := frameBit(x.size, cell); last&bit != 0 {
			g.Marks[cell] = board.MarkOf(board.Stones, mover.Other())
		} else if next&bit != 0 {
			g.Marks[cell] = board.MarkOf(board.Stones, mover)
		}
	}
	return g.Position()
}
