package textfile

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = '\uFEFF'

// NewReader returns the clean text of a stream of any length. It hands on each
// line as soon as its end arrives, so it can stand before an interactive pipe.
func NewReader(r io.Reader) io.Reader { return &reader{src: bufio.NewReader(r)} }

type reader struct {
	src   *bufio.Reader
	clean io.Reader // nil until the first Read has chosen the encoding
}

func (r *reader) Read(p []byte) (int, error) {
	if r.clean == nil {
		head, err := r.src.Peek(1)
		if err != nil {
			return 0, err
		}
		// A lone line end may be all that the writer has to say for now.
		var rest io.Reader = r.src
		if head[0] != '\n' && head[0] != '\r' {
			if head, err = r.src.Peek(2); err != nil {
				rest = io.MultiReader(bytes.NewReader(head), failing{err})
			}
		}
		head, _ = r.src.Peek(r.src.Buffered())
		r.clean = transform.NewReader(rest, decoder(head))
	}
	return r.clean.Read(p)
}

// failing repeats an error that bufio.Reader.Peek has consumed.
type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

func decodeAll(raw []byte) ([]byte, error) {
	if utf8.Valid(raw) && !bytes.ContainsAny(raw, "\x00\r") && !bytes.ContainsRune(raw, byteOrderMark) {
		return raw, nil
	}
	text, _, err := transform.Bytes(decoder(raw), raw)
	return text, err
}

// decoder chooses by the first bytes. Text in UTF-16 without a mark shows itself
// by the zero halves of its digits, separators and line ends.
func decoder(head []byte) transform.Transformer {
	var zeros [2]int
	for i, b := range head[:min(len(head), 4096)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	many := min(len(head), 4096) / 16
	order := unicode.LittleEndian
	switch {
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE}):
	case bytes.HasPrefix(head, []byte{0xFE, 0xFF}), zeros[0] > max(many, 2*zeros[1]):
		order = unicode.BigEndian
	case zeros[1] > max(many, 2*zeros[0]):
	default:
		return &cleaner{}
	}
	return transform.Chain(unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder(), &cleaner{})
}

// A cleaner reads bytes that are not UTF-8 as Windows-1252, ends every line with
// LF, and drops byte order marks, also those that joining files leaves inside.
type cleaner struct{ afterCR bool }

func (c *cleaner) Reset() { *c = cleaner{} }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		r, size := utf8.DecodeRune(src[nSrc:])
		if r == utf8.RuneError && size == 1 {
			if !atEOF && !utf8.FullRune(src[nSrc:]) {
				return nDst, nSrc, transform.ErrShortSrc
			}
			r = charmap.Windows1252.DecodeByte(src[nSrc])
		}
		if nDst+utf8.RuneLen(r) > len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		switch {
		case r == '\r':
			nDst += utf8.EncodeRune(dst[nDst:], '\n')
		case r == byteOrderMark, r == '\n' && c.afterCR:
		default:
			nDst += utf8.EncodeRune(dst[nDst:], r)
		}
		c.afterCR = r == '\r'
		nSrc += size
	}
	return nDst, nSrc, nil
}
