package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"io"
	"slices"
	"sort"
)

// bbolt trusts its pages. One that points at itself overflows the stack, which
// no recover can catch, and a wrong length reads outside the file. So before
// bbolt searches for a key, the pages on the way to that key are checked here.

const (
	pageSize = 4096
	// A page starts with its id (8 bytes), flags (2), element count (2) and
	// number of further pages (4). Its elements follow.
	pageHeaderSize = 16
	elementSize    = 16
	branchFlag     = 0x01
	leafFlag       = 0x02
	// maxDepth is far above the height of any real tree.
	maxDepth = 12
)

var errPage = errors.New("its pages do not form a tree")

// A page is a checked branch or leaf.
type page struct {
	keys     [][]byte // of a branch, ascending
	children []uint64
	size     int64
}

// A tree checks the pages of one file. It keeps the branches, which are few,
// so checkPath is for one goroutine at a time.
type tree struct {
	file     io.ReaderAt
	pages    uint64
	branches map[uint64]*page
	latest   [pageSize]byte
}

// checkPath follows bbolt's own search for key, down to its leaf.
func (t *tree) checkPath(root uint64, key []byte) error {
	id := root
	for range maxDepth {
		p, err := t.page(id)
		if err != nil || p.children == nil {
			return err
		}
		after := sort.Search(len(p.keys), func(i int) bool { return bytes.Compare(p.keys[i], key) > 0 })
		id = p.children[max(after-1, 0)]
	}
	return errPage
}

func (t *tree) page(id uint64) (*page, error) {
	if p := t.branches[id]; p != nil {
		return p, nil
	}
	if id < 2 || id >= t.pages {
		return nil, errPage
	}
	b := t.latest[:]
	if _, err := t.file.ReadAt(b, int64(id)*pageSize); errors.Is(err, io.EOF) {
		return nil, errPage
	} else if err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	flags, count, span := le.Uint16(b[8:]), int(le.Uint16(b[10:])), uint64(le.Uint32(b[12:]))+1
	if le.Uint64(b) != id || span > t.pages-id || pageHeaderSize+count*elementSize > pageSize {
		return nil, errPage
	}
	p := &page{size: int64(span) * pageSize}
	switch {
	case flags == leafFlag && p.leafFits(b, count):
		return p, nil
	case flags == branchFlag && count > 0 && span <= 2:
		// bbolt lets the last branch of a level run a little over one page.
		b = slices.Concat(b, make([]byte, p.size-pageSize))
		if _, err := t.file.ReadAt(b[pageSize:], int64(id+1)*pageSize); err == nil && p.readBranch(b, count) {
			t.branches[id] = p
			return p, nil
		}
	}
	return nil, errPage
}

// leafFits reports whether every key and value lies within the leaf. An element
// is flags, the key's offset from the element, the key's size and the value's.
func (p *page) leafFits(b []byte, count int) bool {
	for i := range count {
		at := pageHeaderSize + i*elementSize
		end := int64(at)
		for field := 1; field <= 3; field++ {
			end += int64(binary.LittleEndian.Uint32(b[at+4*field:]))
		}
		if end > p.size {
			return false
		}
	}
	return true
}

// readBranch reports whether the keys lie within the page and ascend, so that
// any binary search takes the same way. An element is the key's offset from the
// element, the key's size and the child's id.
func (p *page) readBranch(b []byte, count int) bool {
	for i := range count {
		at := pageHeaderSize + i*elementSize
		from := int64(at) + int64(binary.LittleEndian.Uint32(b[at:]))
		to := from + int64(binary.LittleEndian.Uint32(b[at+4:]))
		if to > int64(len(b)) || i > 0 && bytes.Compare(p.keys[i-1], b[from:to]) >= 0 {
			return false
		}
		p.keys = append(p.keys, b[from:to])
		p.children = append(p.children, binary.LittleEndian.Uint64(b[at+8:]))
	}
	return true
}

// metasIntact reports whether both meta pages pass their checksum. bbolt makes
// do with one, which hides damage to the other.
func (t *tree) metasIntact() bool {
	const summed = 56
	b := make([]byte, summed+8)
	for id := range int64(2) {
		if _, err := t.file.ReadAt(b, id*pageSize+pageHeaderSize); err != nil {
			return false
		}
		sum := fnv.New64a()
		sum.Write(b[:summed])
		if sum.Sum64() != binary.LittleEndian.Uint64(b[summed:]) {
			return false
		}
	}
	return true
}
