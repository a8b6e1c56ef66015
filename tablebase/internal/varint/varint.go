// Package varint reads the varints, and the texts with their lengths, of blobs that cannot be trusted.
package varint

import "encoding/binary"

// A Cursor reads from the front of some bytes. After its first failure it yields
// zeros, so a caller may check Bad once a record.
type Cursor struct {
	Rest []byte
	Bad  bool
}

// Fail marks the bytes as bad.
func (c *Cursor) Fail() { c.Rest, c.Bad = nil, true }

// Finished reports whether all was read, and well.
func (c *Cursor) Finished() bool { return !c.Bad && len(c.Rest) == 0 }

// UpTo reads a uvarint that may not pass limit.
func (c *Cursor) UpTo(limit uint64) uint64 {
	n, size := binary.Uvarint(c.Rest)
	if size <= 0 || n > limit {
		c.Fail()
		return 0
	}
	c.Rest = c.Rest[size:]
	return n
}

// Signed reads a zigzag varint within ±limit.
func (c *Cursor) Signed(limit int64) int64 {
	n := c.UpTo(2 * uint64(limit))
	return int64(n>>1) ^ -int64(n&1)
}

// Take reads n bytes.
func (c *Cursor) Take(n uint64) []byte {
	if n > uint64(len(c.Rest)) {
		c.Fail()
		return nil
	}
	taken := c.Rest[:n]
	c.Rest = c.Rest[n:]
	return taken
}

// Text reads what [AppendText] wrote.
func (c *Cursor) Text() []byte { return c.Take(c.UpTo(uint64(len(c.Rest)))) }

// AppendText appends a length, and then the text.
func AppendText[T ~string | []byte](dst []byte, text T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}
