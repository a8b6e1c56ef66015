package store

import (
	"sync"

	"github.com/mexbase/mexbase/tablebase/internal/codec"
)

// cacheBytes caps the parsed blocks that one open file keeps, and likewise its packs.
const cacheBytes = 8 << 20

// A parsed block has passed its checksum and is ready to read. One field is set.
// A cache also keeps the places of packs in this form.
type parsed struct {
	values *codec.Values
	bits   *codec.Bits
	keys   *codec.Keys
	blob   []byte
	pack   *pack
}

func parse(h *Header, s Series, count int, payload []byte) (*parsed, error) {
	var (
		p   parsed
		err error
	)
	switch {
	case s.Tag == tagBlob:
		p.blob, err = decodeBlob(payload)
	case s.Tag == tagKeys:
		p.keys, err = codec.ParseKeys(payload, count)
	case h.IsBits(s):
		p.bits, err = codec.ParseBits(payload, (count+63)/64)
	default:
		p.values, err = codec.ParseValues(payload, count)
	}
	return &p, err
}

// read decodes values, or words of bits.
func (p *parsed) read(first int, dst []uint64) error {
	if p.bits != nil {
		return p.bits.Read(first, dst)
	}
	return p.values.Read(first, dst)
}

func (p *parsed) size() int {
	const overhead = 320
	switch {
	case p.values != nil:
		return overhead + p.values.Size()
	case p.bits != nil:
		return overhead + p.bits.Size()
	case p.keys != nil:
		return overhead + p.keys.Size()
	}
	return overhead + len(p.blob)
}

type blockID struct {
	series uint64 // one word, so that the struct has no padding to hash around
	number uint64
}

func idOf(s Series, number uint64) blockID { return blockID{uint64(s.Tag)<<16 | uint64(s.Sub), number} }

// A cache evicts at random, so that a hit writes nothing.
type cache struct {
	mu     sync.RWMutex
	blocks map[blockID]*parsed
	bytes  int
}

func (c *cache) get(id blockID) *parsed {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.blocks[id]
}

func (c *cache) put(id blockID, p *parsed) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.blocks[id] != nil || p.size() > cacheBytes {
		return
	}
	for victim, old := range c.blocks {
		if c.bytes+p.size() <= cacheBytes {
			break
		}
		delete(c.blocks, victim)
		c.bytes -= old.size()
	}
	if c.blocks == nil {
		c.blocks = map[blockID]*parsed{}
	}
	c.blocks[id] = p
	c.bytes += p.size()
}
