// Package textfile reads text as people's editors and spreadsheets save it.
//
// It takes UTF-8, UTF-16 of either byte order and Windows-1252, with or without
// a byte order mark, and lines that end in LF, CRLF or CR. It gives UTF-8 with
// no mark, whose lines end in LF.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unsafe"

	"github.com/dustin/go-humanize"
)

// ErrTooLarge marks input that is longer than its limit.
var ErrTooLarge = errors.New("too large")

// ReadFile returns the clean text of a file of at most limit bytes. Its errors
// name the file. Unlike a stream, a file that holds a NUL is refused as not text.
func ReadFile(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return "", fmt.Errorf("%s is a folder; name a file in it", path)
	case info.Size() > limit:
		return "", fmt.Errorf("%s: %w", path, tooLarge(limit))
	}
	text, err := read(f, info.Size(), limit)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// ReadAll is [ReadFile] for the whole of a stream.
func ReadAll(r io.Reader, limit int64) (string, error) { return read(r, 0, limit) }

func read(r io.Reader, size, limit int64) (string, error) {
	raw := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := raw.ReadFrom(io.LimitReader(r, max(limit, limit+1))); err != nil {
		return "", err
	}
	if int64(raw.Len()) > limit {
		return "", tooLarge(limit)
	}
	text, err := decodeAll(raw.Bytes())
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return "", errors.New("it is not text; unpack it if it is compressed, or save it as plain text or CSV")
	}
	return unsafe.String(unsafe.SliceData(text), len(text)), nil // nothing else holds the bytes
}

func tooLarge(limit int64) error {
	return fmt.Errorf("%w: the limit is %s", ErrTooLarge, humanize.IBytes(uint64(max(limit, 0))))
}
