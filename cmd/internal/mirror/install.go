package mirror

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// downloadSuffix follows a table's name until its bytes are known to be right.
const downloadSuffix = ".partial-download"

// errMismatch marks bytes that are not those of the manifest.
var errMismatch = errors.New("it does not match the manifest")

// A Watcher checks files, and shows how that and their copying are going.
type Watcher struct {
	Inspect Inspector
	Meter   *progress.Meter
}

// Install copies one table into the library dir, and reports false if it was
// there already. An unfinished copy is kept, and the next call goes on from it.
func (m *Mirror) Install(ctx context.Context, e Entry, dir string, force bool, w Watcher) (copied bool, err error) {
	path := filepath.Join(dir, e.Name)
	scratch := path + downloadSuffix
	if there, err := w.present(ctx, e, path, force); there || err != nil {
		return false, err
	}
	missing := e.Bytes
	if info, err := os.Stat(scratch); err == nil {
		missing -= info.Size()
	}
	unlock, err := solve.Reserve(path, missing)
	if err != nil {
		return false, err
	}
	defer unlock()

	resumed, err := m.download(ctx, e, scratch, w)
	if resumed && errors.Is(err, errMismatch) {
		w.Meter.Notice(e.Name + ": the pieces do not add up to the file; starting again")
		if err := os.Remove(scratch); err != nil {
			return false, err
		}
		_, err = m.download(ctx, e, scratch, w)
	}
	if err == nil {
		err = w.checkContent(ctx, e, scratch)
	}
	if err != nil {
		return false, m.abandon(e, scratch, err)
	}
	// Hours may have passed since the first look.
	if _, err := os.Lstat(path); err == nil && !force {
		return false, fmt.Errorf("%s appeared during the download; run the same command again, with --force to replace it", path)
	}
	if err := os.Rename(scratch, path); err != nil {
		return false, fmt.Errorf("%w; the whole download is kept, so stop any program that has %s open, such as query serve, and run the same command again", err, e.Name)
	}
	return true, nil
}

// present reports whether path holds the table already, and refuses any other file there unless forced.
func (w Watcher) present(ctx context.Context, e Entry, path string, force bool) (bool, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, err
	case !info.Mode().IsRegular():
		return false, fmt.Errorf("%s is in the way and is not a regular file; move it", path)
	case info.Size() == e.Bytes:
		if sum, err := w.hashFile(ctx, path); err != nil || sum == e.FileSHA256 {
			return err == nil, err
		}
	}
	if force {
		return false, nil
	}
	facts, err := w.Inspect(ctx, path)
	switch {
	case ctx.Err() != nil:
		return false, ctx.Err()
	case err != nil:
		return false, fmt.Errorf("%s is already there but is not a sound table; --force replaces it", path)
	case facts.ContentDigest != e.ContentDigest:
		return false, fmt.Errorf("%s is already there and holds a different table; --force replaces it", path)
	}
	return true, nil
}

// abandon removes what cannot be resumed, and says what to do next.
func (m *Mirror) abandon(e Entry, scratch string, cause error) error {
	where := m.source.locate(e.Name)
	if errors.Is(cause, errMismatch) {
		os.Remove(scratch)
		return kit.WithCode(kit.ExitDamaged, fmt.Errorf(
			"%s was not installed: %w; try another mirror, or ask its owner to run \"tablegen manifest\" again", where, cause))
	}
	if info, err := os.Stat(scratch); err == nil && info.Size() > 0 {
		return fmt.Errorf("cannot copy %s: %w; %s are kept, and the same command goes on from there", where, cause, progress.Size(info.Size()))
	}
	os.Remove(scratch)
	return fmt.Errorf("cannot copy %s: %w", where, cause)
}

// download completes scratch and checks its hash. It reports whether the file came in more than one piece.
func (m *Mirror) download(ctx context.Context, e Entry, scratch string, w Watcher) (resumed bool, err error) {
	f, err := os.OpenFile(scratch, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	have, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return false, err
	}
	resumed = have > 0
	if have > e.Bytes {
		have = 0
	}
	// Good bytes came in an answer that agreed with the manifest as far as it went.
	// No later answer costs them until it has shown itself to be the file.
	good := have
	if have < e.Bytes {
		err = m.patience.retry(ctx, func(s string) { w.Meter.Notice(e.Name + ": " + s) }, func() (int64, error) {
			s, err := m.source.open(ctx, e.Name, have)
			if err != nil {
				return have, err
			}
			defer s.Close()
			switch {
			case s.size >= 0 && s.size != e.Bytes:
				resumed = false // another try would meet the same size
				return have, fmt.Errorf("%w: it has %d bytes, not %d", errMismatch, s.size, e.Bytes)
			case s.size < 0 && s.start < good:
				resumed = s.start > 0
				return have, w.receiveAside(ctx, e, f, s)
			}
			resumed = s.start > 0
			if have, err = w.receive(ctx, e, f, s); !errors.Is(err, errMismatch) {
				good = have
			}
			return have, err
		})
	}
	if good > 0 && errors.Is(err, errMismatch) {
		return false, errors.Join(fmt.Errorf("the answer, perhaps a sign-in page, is not the rest of the file (%v)", err), f.Truncate(good))
	}
	if err != nil {
		return resumed, err
	}
	if err := f.Sync(); err != nil {
		return resumed, err
	}
	sum, err := w.hashFile(ctx, scratch)
	if err == nil && sum != e.FileSHA256 {
		err = fmt.Errorf("%w: its SHA-256 is %s, not %s", errMismatch, sum, e.FileSHA256)
	}
	return resumed, err
}

// receive writes a stream into f, never past the declared size, and returns f's new length.
func (w Watcher) receive(ctx context.Context, e Entry, f *os.File, s stream) (int64, error) {
	if err := f.Truncate(s.start); err != nil {
		return s.start, err
	}
	step := progress.Step{Phase: "copying " + e.Name, Done: uint64(s.start), Total: uint64(e.Bytes)}
	n, err := w.copy(ctx, io.NewOffsetWriter(f, s.start), io.LimitReader(s, e.Bytes-s.start), step)
	have := s.start + n
	switch {
	case err != nil:
		return have, err
	case have < e.Bytes && s.size >= 0:
		return have, transient{errors.New("the server sent only a part")}
	case have < e.Bytes: // with no length given, a broken connection looks like a short file
		return have, transient{fmt.Errorf("%w: it ends after %d of %d bytes", errMismatch, have, e.Bytes)}
	}
	if extra, _ := io.CopyN(io.Discard, s, 1); extra > 0 {
		return have, fmt.Errorf("%w: it goes on past its %d bytes", errMismatch, e.Bytes)
	}
	return have, nil
}

// receiveAside is receive for a stream of unknown length that would overwrite
// good bytes. It leaves f alone unless the stream proves to be as long as the file.
func (w Watcher) receiveAside(ctx context.Context, e Entry, f *os.File, s stream) error {
	aside, err := os.Create(f.Name() + "-again")
	if err != nil {
		return err
	}
	defer os.Remove(aside.Name())
	defer aside.Close()
	if _, err = w.receive(ctx, e, aside, s); err == nil {
		_, err = io.Copy(io.NewOffsetWriter(f, s.start), io.NewSectionReader(aside, s.start, e.Bytes-s.start))
	}
	return err
}

// checkContent keeps out a file that has the right hash but is not the table that the manifest describes.
func (w Watcher) checkContent(ctx context.Context, e Entry, path string) error {
	facts, err := w.Inspect(ctx, path)
	switch {
	case kit.ExitCode(err, nil) == kit.ExitDamaged:
		return fmt.Errorf("%w: it is not a sound table (%v)", errMismatch, err)
	case err == nil && facts.ContentDigest != e.ContentDigest:
		return fmt.Errorf("%w: its content digest is %s, not %q", errMismatch, facts.ContentDigest, e.ContentDigest)
	}
	return err
}

func (w Watcher) hashFile(ctx context.Context, path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return "", err
	}
	h := sha256.New()
	_, err = w.copy(ctx, h, f, progress.Step{Phase: "hashing " + filepath.Base(path), Total: uint64(info.Size())})
	return hex.EncodeToString(h.Sum(nil)), err
}

// copy is io.Copy that can be cancelled and that moves the meter on from step.
func (w Watcher) copy(ctx context.Context, dst io.Writer, src io.Reader, step progress.Step) (int64, error) {
	step.Unit = progress.Bytes
	counted := readerFunc(func(b []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := src.Read(b)
		step.Done += uint64(n)
		w.Meter.Update(step)
		return n, err
	})
	return io.CopyBuffer(dst, counted, make([]byte, 256<<10))
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }
