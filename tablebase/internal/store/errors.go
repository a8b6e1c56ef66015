package store

import (
	"fmt"

	"github.com/mexbase/mexbase/tablebase/internal/fault"
)

// A DamagedError says that a file is no usable table: it is damaged,
// unfinished, something else altogether, or from a newer format.
type DamagedError struct {
	Path string
	// Reason completes a sentence that starts with the path.
	Reason string
	Remedy string
}

func (e *DamagedError) Error() string { return fmt.Sprintf("%s %s; %s", e.Path, e.Reason, e.Remedy) }

// Is makes every DamagedError match fault.ErrDamaged.
func (e *DamagedError) Is(target error) bool { return target == fault.ErrDamaged }

const replaceIt = "copy or download it again, or rebuild it with tablegen build --force"

// Damaged returns a DamagedError for this file, with a reason made as by fmt.Sprintf.
func (f *File) Damaged(format string, args ...any) error {
	return &DamagedError{f.path, "is damaged: " + fmt.Sprintf(format, args...), replaceIt}
}

func (f *File) notATable(what string) error {
	return &DamagedError{f.path, "is not a mexbase table: " + what, replaceIt}
}

func (f *File) unfinished() error {
	return &DamagedError{f.path, "is an unfinished build", "run the same tablegen command again to finish it"}
}
