package store

import "github.com/mexbase/mexbase/games"

// A Scratch is one worker's space for encoding and decoding blocks.
type Scratch struct {
	Encoder Encoder
	Entries []uint64
	Keys    []games.Key
	Bytes   []byte
}

// A BlockSource returns a block, from a table or from a build's journal. Its payload
// lasts until scratch is used again. It is safe for goroutines with their own scratch.
type BlockSource func(scratch *Scratch, s Series, number uint64) (Block, error)
