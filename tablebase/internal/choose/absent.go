package choose

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Absent says which of the library's folders, and of the links in them, lead nowhere.
func (l *Library) Absent() (causes []string) {
	for _, dir := range l.config.Dirs {
		entries, err := os.ReadDir(filepath.Clean(dir))
		if errors.Is(err, fs.ErrNotExist) {
			causes = append(causes, cmp.Or(dangling(dir), fmt.Sprintf("the folder %s does not exist%s", dir, listMember(dir))))
		}
		for _, e := range entries {
			if e.Type()&fs.ModeSymlink != 0 && hasExtension(e.Name()) && len(causes) < 3 {
				if cause := dangling(filepath.Join(dir, e.Name())); cause != "" {
					causes = append(causes, cause)
				}
			}
		}
	}
	return causes
}

// dangling names the link, at path or on the way to it, that leads nowhere; "" if there is none.
func dangling(path string) string {
	for path = filepath.Clean(path); path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		if target, err := os.Readlink(path); err == nil {
			return fmt.Sprintf("%s is a link to %s, which does not exist", path, target)
		}
	}
	return ""
}

// listMember says why a name was not taken for a list of folders, if it looks like one.
func listMember(dir string) string {
	for _, member := range filepath.SplitList(dir) {
		if _, err := os.Stat(member); err != nil && member != dir {
			return fmt.Sprintf(", nor is it a list of folders, since %q does not", member)
		}
	}
	return ""
}

// absent is Absent where that may be why a selection has no answer.
func (s *Selection) absent() []string {
	if s.byFile {
		return nil
	}
	return s.library.Absent()
}
