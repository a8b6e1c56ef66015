package discover

import (
	"encoding/binary"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// runKeys is the most keys in a run. Runs are short so that a range of
// keys can be gathered without reading much beyond it.
const runKeys = 2048

// A run is some sorted keys of one layer, in the journal.
type run struct {
	first, last games.Key
	count       uint64
	ref         journal.Ref
}

func appendNumbers(dst []byte, numbers ...uint64) []byte {
	for _, n := range numbers {
		dst = binary.AppendUvarint(dst, n)
	}
	return dst
}

// readNumbers undoes appendNumbers, and returns the bytes after them.
func readNumbers(data []byte, numbers ...*uint64) ([]byte, error) {
	for _, p := range numbers {
		v, n := binary.Uvarint(data)
		if n <= 0 {
			return nil, work.ErrRecord
		}
		*p, data = v, data[n:]
	}
	return data, nil
}

// appendRun writes the layer, the count, the first and last keys, and then
// each further key less the one before, word by word.
func appendRun(dst []byte, layer uint64, keys []games.Key) []byte {
	first, last := keys[0], keys[len(keys)-1]
	dst = appendNumbers(dst, layer, uint64(len(keys)), first.Hi, first.Lo, last.Hi, last.Lo)
	for i, k := range keys[1:] {
		if first.Hi != last.Hi {
			dst = binary.AppendUvarint(dst, k.Hi-keys[i].Hi)
		}
		dst = binary.AppendUvarint(dst, k.Lo-keys[i].Lo)
	}
	return dst
}

func readRunHead(data []byte) (layer uint64, p run, rest []byte, err error) {
	rest, err = readNumbers(data, &layer, &p.count, &p.first.Hi, &p.first.Lo, &p.last.Hi, &p.last.Lo)
	return layer, p, rest, err
}

// appendRunKeys appends those of a run's keys that are from least to greatest.
func appendRunKeys(dst []games.Key, data []byte, least, greatest games.Key) ([]games.Key, error) {
	_, p, data, err := readRunHead(data)
	if err != nil {
		return nil, err
	}
	for k := p.first; !greatest.Less(k); {
		if !k.Less(least) {
			dst = append(dst, k)
		}
		if len(data) == 0 {
			break
		}
		if p.first.Hi != p.last.Hi {
			var hi uint64
			if data, err = readNumbers(data, &hi); err != nil {
				return nil, err
			}
			k.Hi += hi
		}
		lo, n := binary.Uvarint(data)
		if n <= 0 {
			return nil, work.ErrRecord
		}
		k.Lo, data = k.Lo+lo, data[n:]
	}
	return dst, nil
}
