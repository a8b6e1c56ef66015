package main

import (
	"errors"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// The textbook baseline: memoised recursion on a Go map, and then one bbolt key
// a position. It is given every easy advantage: positions are short byte
// strings that are not allocated to be looked up, and keys are written in
// order, into full pages, in large transactions.

type values struct {
	grundy, remoteness, distance uint8
	win                          bool
}

// A textbook solves a misère game whose positions are lists of small numbers.
type textbook struct {
	memo map[string]values
	// options calls visit with each option, which lasts only for that call.
	options func(position []byte, visit func([]byte))
}

func (t *textbook) solve(position []byte) values {
	if v, ok := t.memo[string(position)]; ok {
		return v
	}
	var (
		v               values
		seen            [256]bool
		moves           bool
		quickest, stall = uint8(255), uint8(0)
	)
	t.options(position, func(option []byte) {
		o := t.solve(option)
		moves, seen[o.grundy] = true, true
		v.distance, stall = max(v.distance, o.distance+1), max(stall, o.remoteness+1)
		if !o.win {
			v.win, quickest = true, min(quickest, o.remoteness+1)
		}
	})
	for seen[v.grundy] {
		v.grundy++
	}
	if v.remoteness = stall; v.win {
		v.remoteness = quickest
	}
	v.win = v.win || !moves
	t.memo[string(position)] = v
	return v
}

// chompOptions takes the row lengths. With the poison as a cell like any other,
// the mex is one more than Chomp's Grundy value.
func chompOptions(rows []byte, visit func([]byte)) {
	option := make([]byte, len(rows))
	for r, length := range rows {
		copy(option, rows)
		for left := int(length) - 1; left >= 0; left-- {
			for above := r; above < len(option) && option[above] > byte(left); above++ {
				option[above] = byte(left)
			}
			visit(option)
		}
	}
}

// kaylesOptions takes the heaps in ascending order.
func kaylesOptions(heaps []byte, visit func([]byte)) {
	option := make([]byte, 0, len(heaps)+1)
	for i, heap := range heaps {
		if i > 0 && heap == heaps[i-1] {
			continue
		}
		for take := byte(1); take <= min(2, heap); take++ {
			for left := byte(0); 2*left <= heap-take; left++ {
				option = append(append(option[:0], heaps[:i]...), heaps[i+1:]...)
				for _, part := range [2]byte{left, heap - take - left} {
					if part > 0 {
						at, _ := slices.BinarySearch(option, part)
						option = slices.Insert(option, at, part)
					}
				}
				visit(option)
			}
		}
	}
}

// eachPartition visits every ascending list of heaps with at most total tokens.
func eachPartition(heaps []byte, least, total int, visit func([]byte)) {
	visit(heaps)
	for heap := least; heap <= total; heap++ {
		eachPartition(append(heaps, byte(heap)), heap, total-heap, visit)
	}
}

var textbookBucket = []byte("positions")

// write stores the memo, and returns the bytes that it takes.
func (t *textbook) write(path string) (size int64, err error) {
	db, err := bolt.Open(path, 0o600, nil)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	for batch := range slices.Chunk(slices.Sorted(maps.Keys(t.memo)), 200_000) {
		err := db.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists(textbookBucket)
			if err != nil {
				return err
			}
			bucket.FillPercent = 1
			for _, position := range batch {
				v, key := t.memo[position], []byte(position)
				if len(key) == 0 {
					key = []byte{0} // bbolt has no empty key
				}
				if err := bucket.Put(key, []byte{v.grundy, v.remoteness, v.distance}); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	err = db.View(func(tx *bolt.Tx) error {
		size = tx.Size()
		return nil
	})
	return size, err
}
