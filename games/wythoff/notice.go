package wythoff

import "github.com/mexbase/mexbase/games/internal/thousands"

// Notice warns that 1,000 is the heaps 1 and 0.
func (*game) Notice(text string) string { return thousands.Notice(text) }
