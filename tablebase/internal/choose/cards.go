package choose

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"
)

// A stamp is what the file system says of a file. No write leaves it as it was:
// Changed is the inode's time, which no program can set.
type stamp struct {
	Size, Modified, Changed int64
	Inode                   uint64
}

// settled reports whether a later write is sure to alter the stamp. File systems
// count time in ticks: of two seconds at the most, and of milliseconds if they show fractions.
func (s stamp) settled(now time.Time) bool {
	last, tick := s.Changed, 2*time.Second
	if last%int64(10*time.Millisecond) != 0 {
		tick = 20 * time.Millisecond
	}
	return now.UnixNano()-last > int64(tick)
}

// A cardCache has one folder's cards. A card counts only for a file that
// still has its stamp, and the folder is always listed, so a cache that is stale,
// damaged or missing costs time and nothing else.
type cardCache struct {
	Files []cachedCard
	// Texts has each of the rules' texts once, since many tables may share a script.
	Texts []string
}

type cachedCard struct {
	Name  string
	Stamp stamp
	Card  card
	Text  int
}

// cardCachePath names a folder's cache, or is empty if there can be none. The name
// changes with the fields of a card, so versions of the program do not share one.
func (l *Library) cardCachePath(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil || l.config.Cache == "" {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v %s", cachedCard{}, dir))
	return filepath.Join(l.config.Cache, fmt.Sprintf("library-%x", sum[:12]))
}

// readCards returns the cards by their files' names.
func readCards(path string) map[string]*cachedCard {
	data, _ := os.ReadFile(path) // what cannot be read fails its checksum
	var d cardCache
	if len(data) < 4 || crc32.ChecksumIEEE(data[4:]) != binary.LittleEndian.Uint32(data) || gob.NewDecoder(bytes.NewReader(data[4:])).Decode(&d) != nil {
		return nil
	}
	cards := make(map[string]*cachedCard, len(d.Files))
	for i := range d.Files {
		if f := &d.Files[i]; uint(f.Text) < uint(len(d.Texts)) {
			f.Card.Rules.Text, cards[f.Name] = d.Texts[f.Text], f
		}
	}
	return cards
}

// writeCards keeps the cards of the volumes.
func writeCards(path string, volumes []*volume) error {
	var d cardCache
	texts := map[string]int{}
	for _, v := range volumes {
		if v.err != nil || !v.settled {
			continue
		}
		f := cachedCard{Name: v.name, Stamp: v.stamp, Card: v.card}
		var seen bool
		if f.Text, seen = texts[v.Rules.Text]; !seen {
			f.Text, texts[v.Rules.Text], d.Texts = len(d.Texts), len(d.Texts), append(d.Texts, v.Rules.Text)
		}
		f.Card.Rules.Text = ""
		d.Files = append(d.Files, f)
	}
	data := bytes.NewBuffer(make([]byte, 4))
	if err := gob.NewEncoder(data).Encode(d); err != nil {
		return err
	}
	binary.LittleEndian.PutUint32(data.Bytes(), crc32.ChecksumIEEE(data.Bytes()[4:]))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Two writers at once, or a reader between, make a cache that fails its checksum.
	return os.WriteFile(path, data.Bytes(), 0o600)
}
