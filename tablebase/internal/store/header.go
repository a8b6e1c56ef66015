// Package store is the table file: a bbolt database of checksummed blocks, and
// the only code that imports bbolt. docs/format.md specifies the bytes.
//
// One bucket holds a header and some series of blocks: one series for each
// stored kind of value, one of keys for each layer of a discovered index, and
// the blobs of a recorded game. Blocks are grouped 32 to a bbolt value, so that
// pages are full, but each has its own checksum, so that a lookup reads only one.
//
// A file may be damaged or hostile. Nothing in it is trusted before it is
// checked, not even bbolt's own pages.
package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// NewestVersion is the newest format that this code reads. A table is written in
// the lowest that can hold it, so that older programs read all that they can.
const NewestVersion = 2

// CyclesSince is the first format version that has games with cycles.
const CyclesSince = 2

// MaxPositions bounds a table's positions, so that sums of counts cannot overflow.
const MaxPositions = 1 << 62

// A Header holds the facts of a table. Its slices must not be changed.
type Header struct {
	// Version is that of the format; see Require.
	Version int         `json:"-"`
	Rules   games.Rules `json:"rules"`
	// Values are those that the table was built to hold, and Columns those of
	// them that are stored. The rest follow from the columns or from the index.
	Values  games.Values `json:"values"`
	Columns games.Values `json:"columns"`
	// Index names the kind of index, which package index knows.
	Index     string         `json:"index"`
	Start     games.Position `json:"start"`
	Positions uint64         `json:"positions"`
	// Layers holds the number of keys in each layer of a discovered index.
	Layers []uint64      `json:"layers,omitempty"`
	Blobs  []BlobSeries  `json:"blobs,omitempty"`
	Period *games.Period `json:"period,omitempty"`
	// TieredSlots is the number of slots of a tiered index, and Groups share them out.
	TieredSlots uint64  `json:"slots,omitempty"`
	Groups      []Group `json:"groups,omitempty"`
	value.Summary
	Digest string `json:"digest"`
}

// A BlobSeries says how many blobs one series has. They are listed in ascending order.
type BlobSeries struct {
	Series byte   `json:"series"`
	Count  uint64 `json:"count"`
}

// Slots returns how many entries each column has: fewer than Positions under a period.
func (h *Header) Slots() uint64 {
	if h.Period != nil {
		return h.Period.Preperiod + h.Period.Period
	}
	return h.End()
}

// Require raises the version to one that can hold something which the table has.
func (h *Header) Require(version int) { h.Version = max(h.Version, version) }

// Game returns as much as the header says of what decides its values.
func (h *Header) Game() value.Game {
	return value.Game{Kind: h.Rules.Kind, Parts: h.Rules.Declared.Parts, LayerIsDistance: !h.Columns.Has(games.Distance), Partisan: h.Rules.Kind == games.WinDrawLoss,
		Cycles: h.TieredSlots > 0 || h.Rules.Cyclic(),
		Tiered: h.TieredSlots > 0}
}

// validate checks that the facts agree with each other, as the reader relies on.
func (h *Header) validate() error {
	g := h.Game()
	for k := range value.Each(h.Values) {
		if k.Since > h.Version {
			return fmt.Errorf("format version %d has no %v values", h.Version, k.Value)
		}
		if k.Alone && h.Values != k.Value|g.Required() {
			return fmt.Errorf("its %v values cannot go with its others", k.Value)
		}
	}
	switch {
	case g.Cycles && (h.Version < CyclesSince || h.Rules.Declared.Parts):
		return errors.New("its game cannot have cycles")
	case g.Parts && g.Kind != games.Normal && !h.Values.Has(games.Canonical):
		return errors.New("its values cannot add up parts")
	case !h.Rules.Kind.Valid():
		return fmt.Errorf("%q is no kind of game", h.Rules.Kind)
	case !g.Applicable().Has(h.Values) || !h.Values.Has(g.Required()) || h.Columns != g.Columns(h.Values):
		return errors.New("its values do not suit its game")
	case h.Positions == 0 || h.Positions > MaxPositions:
		return errors.New("its number of positions is impossible")
	case !addsUp(h.Positions, h.Counts.Win, h.Counts.Loss, h.Counts.Draw):
		return errors.New("its counts do not add up")
	case len(h.Layers) > 0 && !addsUp(h.Positions, h.Layers...), len(h.Layers) > games.MaxLayers:
		return errors.New("its layers do not add up")
	case h.Largest != nil && h.Largest.Slot >= h.Positions:
		return errors.New("its largest value lies outside it")
	}
	repeats := h.Rules.Kind == games.Normal && h.Columns == games.Grundy || h.Rules.Kind == games.Misere && h.Columns == games.Outcome
	if p := h.Period; p != nil && (!repeats ||
		p.Period == 0 || p.Period > h.Positions || p.Preperiod > h.Positions-p.Period) {
		return errors.New("its period is impossible")
	}
	for i, b := range h.Blobs {
		if b.Count > MaxPositions || i > 0 && b.Series <= h.Blobs[i-1].Series {
			return errors.New("its list of blobs is impossible")
		}
	}
	return h.validateGroups()
}

func addsUp(total uint64, parts ...uint64) bool {
	for _, n := range parts {
		if n > total {
			return false
		}
		total -= n
	}
	return total == 0
}

const (
	bucketName = "mexbase"
	// headerKey sorts after every block, so that it can be written last.
	headerKey = "~header"
	// minHeader keeps the bucket over a quarter of a page. bbolt stores a smaller
	// one inline, where its page cannot be checked before bbolt follows it.
	minHeader = pageSize/4 + 1
	maxHeader = 16 << 20
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// encode returns the version, the JSON and a checksum of both.
func (h *Header) encode() ([]byte, error) {
	if err := h.validate(); err != nil {
		return nil, fmt.Errorf("the table would be invalid: %w", err)
	}
	text, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	b := append(binary.LittleEndian.AppendUint32(nil, uint32(h.Version)), text...)
	b = append(b, bytes.Repeat([]byte{' '}, max(minHeader-len(b), 0))...)
	if len(b)+4 > maxHeader {
		return nil, fmt.Errorf("the rules take %d bytes, and a table has room for %d", len(b), maxHeader)
	}
	return binary.LittleEndian.AppendUint32(b, crc32.Checksum(b, castagnoli)), nil
}

func (f *File) decodeHeader(b []byte) error {
	if len(b) < 8 || len(b) > maxHeader || crc32.Checksum(b[:len(b)-4], castagnoli) != binary.LittleEndian.Uint32(b[len(b)-4:]) {
		return f.Damaged("its header fails its checksum")
	}
	version := binary.LittleEndian.Uint32(b)
	if version > NewestVersion {
		return &DamagedError{f.path, fmt.Sprintf("has format version %d, and this program reads up to %d", version, NewestVersion), "install a newer mexbase"}
	}
	f.header.Version = int(version)
	if version == 0 || json.Unmarshal(b[4:len(b)-4], &f.header) != nil {
		return f.Damaged("its header cannot be read")
	}
	if err := f.header.validate(); err != nil {
		return f.Damaged("%v", err)
	}
	return nil
}
