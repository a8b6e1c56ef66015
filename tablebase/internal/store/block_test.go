package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"runtime"
	"testing"

	"github.com/mexbase/mexbase/tablebase/internal/codec"
)

func TestABlobMustBeAsLongAsItSays(t *testing.T) {
	data := bytes.Repeat([]byte("abc"), 40)
	b, err := BlobBlock('N', 0, data)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := decodeBlob(b.Payload); err != nil || !bytes.Equal(got, data) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, claim := range []uint64{0, 119, 121, MaxBlob + 1, 1 << 40} {
		if _, err := decodeBlob(append(binary.AppendUvarint(nil, claim), b.Payload[1:]...)); !errors.Is(err, codec.ErrCorrupt) {
			t.Errorf("a claim of %d bytes gave %v", claim, err)
		}
	}
}

func TestTheCacheStaysWithinItsCap(t *testing.T) {
	var c cache
	for n := range uint64(100) {
		c.put(blockID{number: n}, &parsed{blob: make([]byte, 1<<18)})
		if c.bytes > cacheBytes || c.get(blockID{number: n}) == nil {
			t.Fatalf("after block %d the cache has %d bytes in %d blocks", n, c.bytes, len(c.blocks))
		}
	}
}

func FuzzBlob(f *testing.F) {
	for _, data := range [][]byte{nil, []byte("3,4"), bytes.Repeat([]byte("some names"), 500)} {
		b, err := BlobBlock('N', 0, data)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(b.Payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		data, err := decodeBlob(payload)
		runtime.ReadMemStats(&after)
		if claim, _ := binary.Uvarint(payload); err == nil && uint64(len(data)) != claim {
			t.Fatalf("%d bytes came of a claim of %d", len(data), claim)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 2*MaxBlob {
			t.Fatalf("decoding took %d bytes of memory", used)
		}
	})
}
