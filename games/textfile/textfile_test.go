package textfile_test

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/mexbase/mexbase/games/textfile"
)

func TestEverySavingReadsTheSame(t *testing.T) {
	const want = "a,é\n€\n"
	for name, saved := range map[string]string{
		"clean":             want,
		"mark":              "\xef\xbb\xbf" + want,
		"joined files":      "\xef\xbb\xbfa,é\n\xef\xbb\xbf€\n",
		"CRLF":              "a,é\r\n€\r\n",
		"CR":                "a,é\r€\r",
		"Windows-1252":      "a,\xe9\r\n\x80\r\n",
		"UTF-16LE":          "\xff\xfea\x00,\x00\xe9\x00\r\x00\n\x00\xac\x20\n\x00",
		"UTF-16BE":          "\xfe\xff\x00a\x00,\x00\xe9\x00\n\x20\xac\x00\n",
		"UTF-16LE, no mark": "a\x00,\x00\xe9\x00\n\x00\xac\x20\n\x00",
		"UTF-16BE, no mark": "\x00a\x00,\x00\xe9\x00\n\x20\xac\x00\n",
	} {
		if got, err := textfile.ReadAll(strings.NewReader(saved), 100); got != want || err != nil {
			t.Errorf("%s: ReadAll = %q, %v", name, got, err)
		}
		got, err := io.ReadAll(textfile.NewReader(iotest.OneByteReader(strings.NewReader(saved))))
		if string(got) != want || err != nil {
			t.Errorf("%s, a byte at a time: %q, %v", name, got, err)
		}
	}
}

func TestShortStreams(t *testing.T) {
	for saved, want := range map[string]string{"": "", "7": "7", "\xe9": "é", "\r": "\n"} {
		if got, err := io.ReadAll(textfile.NewReader(strings.NewReader(saved))); string(got) != want || err != nil {
			t.Errorf("%q gives %q, %v", saved, got, err)
		}
	}
}

// The writer sends a line only after the one before it was read, so a reader
// that looked ahead would never return.
func TestReaderDoesNotWaitForTheNextLine(t *testing.T) {
	for _, lines := range [][]string{{"\n", "1\n"}, {"1\r", "\n2\r\n"}, {"\xe9\n", "x\n"}, {"\xff\xfe1\x00\n\x00", "2\x00\n\x00"}} {
		r, w := io.Pipe()
		in := bufio.NewReader(textfile.NewReader(r))
		for _, line := range lines {
			go func() { _, _ = io.WriteString(w, line) }()
			if _, err := in.ReadString('\n'); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	for content, want := range map[string]string{
		strings.Repeat("x", 33):      "too large: the limit is 32 B",
		"\x1f\x8b\x08\x00\x00\x00":   "unpack it",
		"PK\x03\x04\x14\x00\x00\x00": "CSV",
		"\x7fELF\x00\x00":            "not text",
	} {
		path := filepath.Join(dir, "f")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := textfile.ReadFile(path, 32); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	if _, err := textfile.ReadFile(dir, 32); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder: %v", err)
	}
	if _, err := textfile.ReadAll(strings.NewReader("abc"), 2); !errors.Is(err, textfile.ErrTooLarge) {
		t.Errorf("a long stream: %v", err)
	}
}

func FuzzReadAll(f *testing.F) {
	f.Add("a,\xe9\r\n")
	f.Add("\xff\xfea\x00\x00\xd8")
	f.Fuzz(func(t *testing.T, saved string) {
		text, err := textfile.ReadAll(strings.NewReader(saved), 1<<20)
		if err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00\uFEFF")) {
			t.Errorf("%q is not clean", text)
		}
	})
}
