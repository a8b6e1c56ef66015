package tablebase_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
)

type docParam struct{ Name, Value string }

type docCounts struct{ Win, Loss, Draw uint64 }

type docLargest struct{ Grundy, Slot uint64 }

type docPeriod struct{ Period, Preperiod uint64 }

type docGroup struct {
	Name        string
	Slots       uint64
	Counts      docCounts
	LongestWin  uint64 `json:"longest_win"`
	LongestLoss uint64 `json:"longest_loss"`
}

type docHeader struct {
	Rules struct {
		Game, Kind, Text, Label string
		Params, Extent          []docParam
		Declared                *docDeclared
	}
	Values, Columns, Index, Start, Digest string

	Positions uint64
	Layers    []uint64
	Blobs     []struct{ Series, Count uint64 }
	Period    docPeriod
	Slots     uint64
	Groups    []docGroup
	Counts    docCounts
	Largest   *docLargest
}

// A docTable is a whole table, decoded.
type docTable struct {
	docHeader
	version uint32
	slots   uint64
	columns map[byte][]uint64 // by tag
	blobs   map[byte][][]byte // by series
	digest  string            // of what was decoded
	uses    map[string]bool   // the parts of the format that were met
}

type docSeries struct {
	kind          string // of its blocks
	tag           byte
	sub           uint16
	entries, full uint64
}

func (s docSeries) name(n uint64) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint16([]byte{s.tag}, s.sub), n)
}

func docCRC(parts ...[]byte) uint32 {
	return crc32.Checksum(slices.Concat(parts...), crc32.MakeTable(crc32.Castagnoli))
}

func docU64(n uint64) []byte { return binary.LittleEndian.AppendUint64(nil, n) }

func docText(x string) []byte { return append(docU64(uint64(len(x))), x...) }

func docList(numbers []uint64) []byte {
	width := 0
	for most := slices.Max(numbers); most>>(8*width) > 0; {
		width = max(1, 2*width)
	}
	list := []byte{byte(width)}
	for _, n := range numbers {
		list = binary.LittleEndian.AppendUint64(list, n)[:len(list)+width]
	}
	return list
}

// docBucket returns all that a table's one bucket holds.
func docBucket(path string) map[string][]byte {
	db := must(bolt.Open(path, 0, &bolt.Options{ReadOnly: true}))
	defer func() { _ = db.Close() }()
	tx := must(db.Begin(false))
	defer func() { _ = tx.Rollback() }()
	insist(db.Info().PageSize == 4096 && tx.Size() == must(os.Stat(path)).Size(), "wrong size of page or file")
	root := tx.Cursor()
	first, _ := root.First()
	last, _ := root.Last()
	insist(string(first) == "mexbase" && string(last) == "mexbase", "the buckets run from %q to %q", first, last)
	bucket, c := map[string][]byte{}, tx.Bucket(first).Cursor()
	for k, v := c.First(); k != nil; k, v = c.Next() {
		bucket[string(k)] = bytes.Clone(v)
	}
	return bucket
}

func docOpen(path string) *docTable {
	t := &docTable{columns: map[byte][]uint64{}, blobs: map[byte][][]byte{}, uses: map[string]bool{}}
	bucket := docBucket(path)
	t.readHeader(bucket["~header"])

	fingerprint, series := t.fingerprint(), t.series()
	digest := slices.Concat([]byte("mexbase table\n"), fingerprint, docText(t.Index), docText(t.Values), docText(t.Start),
		docU64(t.Positions), docU64(t.Period.Period), docU64(t.Period.Preperiod))
	for _, s := range series {
		digest = append(digest, s.name(s.entries)...)
	}
	for _, g := range t.Groups {
		digest = slices.Concat(digest, docText(g.Name), docU64(g.Slots),
			docU64(g.Counts.Win), docU64(g.Counts.Loss), docU64(g.Counts.Draw), docU64(g.LongestWin), docU64(g.LongestLoss))
	}
	keys := 1
	for _, s := range series {
		var n uint64
		for lengths := range slices.Chunk(pieces(s.entries, s.full), 32) {
			pack := bucket[string(s.name(n/32))]
			keys++
			start := uint32(4 * len(lengths))
			for i, length := range lengths {
				end := binary.LittleEndian.Uint32(pack[4*i:])
				crc, payload := binary.LittleEndian.Uint32(pack[start:]), pack[start+4:end]
				insist(crc == docCRC(fingerprint, s.name(n), payload), "wrong CRC of block %q", s.name(n))
				sum := sha256.Sum256(t.readBlock(s, payload, length))
				digest, start, n = append(digest, sum[:]...), end, n+1
			}
			insist(int(start) == len(pack), "a pack goes on after its last block")
		}
		t.use(n > 1, "several blocks of "+s.kind)
		t.use(n > 32, "several packs of "+s.kind)
	}
	insist(keys == len(bucket), "the bucket has %d keys, not %d", len(bucket), keys)
	t.digest = fmt.Sprintf("%x", sha256.Sum256(digest))
	return t
}

func (t *docTable) use(met bool, part string) {
	if met {
		t.uses[part] = true
	}
}

func (t *docTable) readHeader(frame []byte) {
	body, crc := frame[:len(frame)-4], frame[len(frame)-4:]
	insist(binary.LittleEndian.Uint32(crc) == docCRC(body), "wrong CRC of the header")
	t.version = binary.LittleEndian.Uint32(body)
	insist(t.version == 1 || t.version == 2, "version %d", t.version)
	decoder := json.NewDecoder(bytes.NewReader(body[4:]))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&t.docHeader)
	insist(err == nil, "the header: %v", err)
	t.slots = max(t.Positions, t.Slots)
	if t.Period.Period > 0 {
		t.slots = t.Period.Preperiod + t.Period.Period
	}
}

func (t *docTable) fingerprint() []byte {
	b := append(docText(t.Rules.Game), docText(t.Rules.Kind)...)
	for _, params := range [][]docParam{t.Rules.Params, t.Rules.Extent} {
		b = append(b, docU64(uint64(len(params)))...)
		for _, p := range params {
			b = slices.Concat(b, docText(p.Name), docText(p.Value))
		}
	}
	return fmt.Appendf(nil, "%x", sha256.Sum256(append(b, slices.Concat(docText(t.Rules.Text), t.Rules.Declared.fingerprint())...)))
}

func (t *docTable) impartial() bool {
	return t.Rules.Kind != "win-draw-loss" && t.Rules.Kind != "scoring"
}

func (t *docTable) cyclic() bool {
	return t.Index == "tiered" || slices.Contains(t.Rules.Params, docParam{"cycles", "draw"})
}

// series lists the table's series in the order of tag and sub.
func (t *docTable) series() (all []docSeries) {
	for _, b := range t.Blobs {
		all = append(all, docSeries{"blobs", 'b', uint16(b.Series), b.Count, 1})
	}
	for layer, keys := range t.Layers {
		if keys > 0 {
			all = append(all, docSeries{"keys", 'k', uint16(layer), keys, 8192})
		}
	}
	for column := range strings.SplitSeq(t.Columns, ",") {
		if column == "outcome" && t.impartial() {
			all = append(all, docSeries{"bits", 'o', 0, t.slots, 262144})
		} else if column == "round" {
			all = append(all, docSeries{"values", 'n', 0, t.slots, 8192})
		} else {
			all = append(all, docSeries{"values", column[0], 0, t.slots, 8192})
		}
	}
	slices.SortFunc(all, func(a, b docSeries) int { return bytes.Compare(a.name(0), b.name(0)) })
	return all
}

// readBlock keeps a block's n entries, and returns its content for the digest.
func (t *docTable) readBlock(s docSeries, payload []byte, n uint64) []byte {
	if s.kind == "blobs" {
		blob := docBlob(payload)
		t.blobs[byte(s.sub)] = append(t.blobs[byte(s.sub)], blob)
		t.use(len(blob) == 0, "an empty blob")
		return blob
	}
	mode, rest := payload[0], payload[1:]
	insist(mode <= 1 || mode == 2 && s.kind == "values" && t.Index == "tiered", "%s in mode %d", s.kind, mode)
	t.use(true, fmt.Sprintf("%s in mode %d", s.kind, mode))
	switch s.kind {
	case "keys":
		lows, highs := docKeys(mode, rest, n)
		t.use(slices.Max(highs) > 0, "128-bit keys")
		return append(docList(lows), docList(highs)...)
	case "bits":
		words := docBits(mode, rest, n)
		for i := range n {
			t.columns[s.tag] = append(t.columns[s.tag], uint64(words[i/8]>>(i%8)&1))
		}
		return words
	}
	entries := docValues(mode, rest, n)
	t.columns[s.tag] = append(t.columns[s.tag], entries...)
	return docList(entries)
}

// grundy returns a slot's Grundy value, if it has one.
func (t *docTable) grundy(slot uint64) (uint64, bool) {
	column := t.columns['g']
	switch {
	case column == nil, t.columns['n'] != nil && t.columns['n'][slot] == 0:
		return 0, false
	case t.Rules.Kind == "poisoned":
		return column[slot] - 1, column[slot] > 0
	}
	return column[slot], true
}

// result says how a slot ends for the player to move.
func (t *docTable) result(slot uint64) string {
	var draw, loss bool
	switch c := t.columns; {
	case c['s'] != nil:
		draw, loss = c['s'][slot] == 0, unzigzag(c['s'][slot]) < 0
	case c['g'] != nil && !t.cyclic():
		g, ok := t.grundy(slot)
		loss = ok && g == 0
	case c['r'] != nil:
		draw, loss = c['r'][slot] == 0, c['r'][slot]%2 == 1
	default:
		draw, loss = c['o'][slot] == 0 && !t.impartial(), c['o'][slot] == 1
	}
	switch {
	case draw:
		return "draw"
	case loss:
		return "loss"
	}
	return "win"
}

// slot returns the slot of a rank, through the period if it lies past the last.
func (t *docTable) slot(rank uint64) uint64 {
	if rank < t.slots {
		return rank
	}
	return t.Period.Preperiod + (rank-t.Period.Preperiod)%t.Period.Period
}

// summary works out the header's counts and largest value.
func (t *docTable) summary() (counts docCounts, largest *docLargest) {
	if t.Index == "tiered" {
		var slots uint64
		for _, g := range t.Groups {
			slots += g.Slots
			counts = docCounts{counts.Win + g.Counts.Win, counts.Loss + g.Counts.Loss, counts.Draw + g.Counts.Draw}
			insist(g.Slots%8192 == 0, "the group %s has %d slots", g.Name, g.Slots)
			longest := slices.Max(t.columns['r'][slots-g.Slots : slots])
			insist(max(longest, 1) == max(2*g.LongestLoss+1, min(g.Counts.Win, 1)*(2*g.LongestWin+2)), "the group %s has the entry %d", g.Name, longest)
		}
		insist(slots == t.Slots, "the groups have %d slots", slots)
		return counts, nil
	}
	for rank := range t.Positions {
		slot := t.slot(rank)
		switch t.result(slot) {
		case "win":
			counts.Win++
		case "loss":
			counts.Loss++
		default:
			counts.Draw++
		}
		if g, ok := t.grundy(slot); ok && (largest == nil || g > largest.Grundy) && (g > 0 || !t.cyclic()) {
			largest = &docLargest{g, slot}
		}
	}
	return counts, largest
}
