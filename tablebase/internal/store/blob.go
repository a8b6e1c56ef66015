package store

// BlobCount returns how many blobs a series has.
func (h *Header) BlobCount(series byte) uint64 { return h.entries(BlobsOf(series)) }

// Blob unpacks a block that is a blob.
func (b Block) Blob() ([]byte, error) { return decodeBlob(b.Payload) }
