package cluster

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/tablebase/internal/shard"
)

// A State is what one look at the folder showed.
type State struct {
	folder *Folder
	// Digest is the table's, once that is in place.
	Digest string
	// Missing has, for each step, the tasks that are still to be run.
	Missing [][]int
	// needed says of each step that its shards are still to be read.
	needed []bool
	files  []file
}

// A file is one that a task left. Mark is what follows the shard's name in its own.
type file struct {
	shard.ID
	mark string
}

// Look reads the names of the folder's files.
func (f *Folder) Look() (*State, error) {
	s := &State{folder: f, Missing: make([][]int, len(f.Steps)), needed: make([]bool, len(f.Steps))}
	if err := s.list(); err != nil {
		return nil, err
	}
	// This comes second, since the last shards are removed once it is there.
	var err error
	if s.Digest, err = f.digest(); s.Digest != "" || err != nil {
		return s, err
	}
	present := map[shard.ID]bool{}
	for _, file := range s.files {
		present[file.ID] = present[file.ID] || file.mark == ""
	}
	// From the end: a step is needed by the next that has a task to run, if that may read it.
	next := len(f.Steps) - 1
	s.needed[next], s.Missing[next] = true, []int{0}
	for step := next - 1; step >= 0; step-- {
		s.needed[step] = next <= f.Steps[step].Until
		for task := 0; s.needed[step] && task < f.Steps[step].Tasks; task++ {
			if !present[shard.ID{Step: step, Task: task}] {
				s.Missing[step], next = append(s.Missing[step], task), step
			}
		}
	}
	return s, nil
}

// list finds the tasks' files, and passes over any other.
func (s *State) list() error {
	folder, err := os.Open(s.folder.shardsPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer folder.Close()
	names, err := folder.Readdirnames(0)
	steps := map[string]int{}
	for i, step := range s.folder.Steps {
		steps[step.Name] = i
	}
	for _, name := range names {
		stepName, rest, _ := strings.Cut(name, ".")
		number, _, _ := strings.Cut(rest, ".")
		step, known := steps[stepName]
		task, _ := strconv.Atoi(number)
		mark := rest[len(number):]
		if known && strconv.Itoa(task) == number && task >= 0 && task < s.folder.Steps[step].Tasks &&
			(mark == "" || mark == failedMark || strings.HasPrefix(mark, draftMark)) {
			s.files = append(s.files, file{shard.ID{Step: step, Task: task}, mark})
		}
	}
	return err
}

func (s *State) missing(id shard.ID) bool {
	_, found := slices.BinarySearch(s.Missing[id.Step], id.Task)
	return found
}

// Next returns the first step that has a task to run, or -1.
func (s *State) Next() int {
	return slices.IndexFunc(s.Missing, func(tasks []int) bool { return len(tasks) > 0 })
}

// sweep removes the shards that no step will read, and the other files of tasks
// that need not run. Several may sweep at once, and what one cannot remove does no harm.
func (s *State) sweep() {
	f := s.folder
	for _, file := range s.files {
		if !s.needed[file.Step] || file.mark != "" && !s.missing(file.ID) {
			_ = os.Remove(f.path(file.ID) + file.mark)
		}
	}
	if s.Digest != "" {
		removeDrafts(f.tableStem())
		removeDrafts(f.finishedPath())
	}
}

// A Trouble is a task that is still to be run, and has been tried.
type Trouble struct {
	shard.ID
	// Failure is why it last failed. If it is empty, Host and Process name a run
	// that has begun and not ended: it is under way, or was killed.
	Failure, Host, Process string
}

// Troubles lists them in the order of their tasks.
func (s *State) Troubles() []Trouble {
	var list []Trouble
	for _, file := range s.files {
		if !s.missing(file.ID) {
			continue
		}
		t := Trouble{ID: file.ID}
		if file.mark == failedMark {
			text, err := os.ReadFile(s.folder.path(file.ID) + failedMark)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if t.Failure = strings.TrimSpace(string(text)); t.Failure == "" {
				t.Failure = "it could not write down why, so the disk is probably full"
			}
		} else if words := strings.Split(strings.TrimPrefix(file.mark, draftMark), "-"); len(words) >= 3 {
			t.Host, t.Process = strings.Join(words[:len(words)-2], "-"), words[len(words)-2]
		} else {
			continue
		}
		list = append(list, t)
	}
	slices.SortFunc(list, func(a, b Trouble) int {
		return cmp.Or(a.Step-b.Step, a.Task-b.Task, cmp.Compare(b.Failure, a.Failure), cmp.Compare(a.Process, b.Process))
	})
	return list
}

// Bytes returns the size of the tasks' files.
func (s *State) Bytes() (bytes int64) {
	for _, file := range s.files {
		if info, err := os.Stat(s.folder.path(file.ID) + file.mark); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}
