// Package mirror shares tables: it writes a folder's manifest, and installs
// tables from a folder or a web server that has one. A manifest may come from a
// stranger, so nothing in it is used before it is checked.
package mirror

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/textfile"
)

// The files that make a folder a mirror.
const (
	ManifestFile = "manifest.json"
	SumsFile     = "SHA256SUMS"
)

const (
	manifestVersion = 1
	maxManifest     = 16 << 20
	// maxName leaves room for the endings of scratch files within the usual 255 bytes.
	maxName = 220
)

// A Manifest lists the tables of a mirror.
type Manifest struct {
	Version int     `json:"manifest_version"`
	Tables  []Entry `json:"tables"`
}

// An Entry describes one table file.
type Entry struct {
	Name string `json:"name"`
	Facts
	Bytes int64 `json:"bytes"`
	// FileSHA256 is the hash of the file's bytes, as sha256sum prints it.
	FileSHA256 string `json:"file_sha256"`
}

// Facts are what a table says about itself.
type Facts struct {
	// Rules leave out their Text, which may be long.
	Rules     games.Rules `json:"rules"`
	Values    []string    `json:"values"`
	Positions uint64      `json:"positions"`
	// ContentDigest is the same for every build of the table, whatever its bytes.
	ContentDigest string `json:"content_digest"`
}

// An Inspector checks a table file through and through, and returns its facts.
type Inspector func(ctx context.Context, path string) (Facts, error)

// Describe returns the entry for a sound table file.
func (w Watcher) Describe(ctx context.Context, path string) (Entry, error) {
	e := Entry{Name: filepath.Base(path)}
	if err := checkName(e.Name); err != nil {
		return e, kit.Usagef("%w; rename the file", err)
	}
	before, err := os.Stat(path)
	if err != nil {
		return e, err
	}
	if e.Facts, err = w.Inspect(ctx, path); err != nil {
		return e, err
	}
	e.Rules.Text, e.Bytes = "", before.Size()
	if e.FileSHA256, err = w.hashFile(ctx, path); err != nil {
		return e, err
	}
	after, err := os.Stat(path)
	if err != nil || !os.SameFile(before, after) || !before.ModTime().Equal(after.ModTime()) {
		return e, fmt.Errorf("%s changed while it was read; try again when it is finished", path)
	}
	return e, nil
}

// Write puts the manifest of these tables, and their SHA256SUMS, into dir.
func Write(dir string, tables []Entry) error {
	m := Manifest{Version: manifestVersion, Tables: tables}
	if err := m.check(); err != nil {
		return err
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	if len(text) >= maxManifest {
		return fmt.Errorf("the manifest of %d tables would pass %d MiB; split the folder", len(tables), maxManifest>>20)
	}
	var sums bytes.Buffer
	for _, e := range tables {
		fmt.Fprintf(&sums, "%s  %s\n", e.FileSHA256, e.Name)
	}
	if err := replaceFile(filepath.Join(dir, SumsFile), sums.Bytes()); err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, ManifestFile), append(text, '\n'))
}

// replaceFile never lets a web server see half a file.
func replaceFile(path string, data []byte) error {
	scratch := fmt.Sprintf("%s.partial-%d", path, os.Getpid())
	f, err := os.Create(scratch)
	if err != nil {
		return err
	}
	defer os.Remove(scratch)
	_, err = f.Write(data)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(scratch, path)
}

func parseManifest(data []byte) (Manifest, error) {
	var m Manifest
	if len(data) > maxManifest {
		return m, fmt.Errorf("it is larger than %d MiB", maxManifest>>20)
	}
	text, err := textfile.ReadAll(bytes.NewReader(data), maxManifest)
	if err != nil {
		return m, err
	}
	err = json.Unmarshal([]byte(text), &m)
	switch {
	case m.Version > manifestVersion:
		return m, fmt.Errorf("it has version %d and needs a newer tablegen", m.Version)
	case err != nil:
		return m, fmt.Errorf("it is not a manifest in JSON (%w)", err)
	case m.Version < manifestVersion:
		return m, errors.New("it has no manifest_version")
	}
	for i := range m.Tables {
		m.Tables[i].FileSHA256 = strings.ToLower(m.Tables[i].FileSHA256)
	}
	return m, m.check()
}

func (m Manifest) check() error {
	seen := map[string]bool{}
	for _, e := range m.Tables {
		if err := checkName(e.Name); err != nil {
			return err
		}
		sum, err := hex.DecodeString(e.FileSHA256)
		switch {
		case seen[strings.ToLower(e.Name)]:
			return fmt.Errorf("two tables are named %s, letter case aside", e.Name)
		case e.Bytes <= 0:
			return fmt.Errorf("%s has no size", e.Name)
		case err != nil || len(sum) != 32:
			return fmt.Errorf("the file_sha256 of %s is not 64 hex digits", e.Name)
		}
		seen[strings.ToLower(e.Name)] = true
	}
	return nil
}

// checkName allows only a name that stays inside a folder on every system, and
// that SHA256SUMS and a terminal show as it is.
func checkName(name string) error {
	if len(name) > maxName {
		return fmt.Errorf("the name %.40q... is longer than %d bytes", name, maxName)
	}
	if !kit.IsTableName(name) || !filepath.IsLocal(name) || name[0] == '.' ||
		strings.ContainsAny(name, `/\:`) || kit.Safe(name) != name {
		return fmt.Errorf("%q is not a plain file name that ends in .tb", name)
	}
	return nil
}

// Select returns the tables of these names, with or without .tb; all of them for
// no names. A name that is no table's may be a game's, and selects its tables.
func (m Manifest) Select(names []string) ([]Entry, error) {
	if len(names) == 0 {
		return m.Tables, nil
	}
	wanted := map[string]bool{}
	for _, name := range names {
		found := m.named(func(e Entry) bool { return strings.EqualFold(e.Name, name) || strings.EqualFold(e.Name, name+".tb") })
		if len(found) == 0 {
			found = m.named(func(e Entry) bool { return strings.EqualFold(e.Rules.Game, name) })
		}
		if len(found) == 0 {
			all := m.named(func(Entry) bool { return true })
			if len(all) > 20 {
				all = append(all[:20], fmt.Sprintf("and %d more", len(all)-20))
			}
			return nil, kit.Usagef("the mirror has no table %q; it has: %s", name, strings.Join(all, ", "))
		}
		for _, file := range found {
			wanted[file] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(m.Tables), func(e Entry) bool { return !wanted[e.Name] }), nil
}

func (m Manifest) named(match func(Entry) bool) []string {
	var names []string
	for _, e := range m.Tables {
		if match(e) {
			names = append(names, e.Name)
		}
	}
	return names
}
