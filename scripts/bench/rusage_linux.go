package main

import (
	"os"
	"syscall"
)

func peakAndWritten(state *os.ProcessState) (resident, written int64) {
	if u, ok := state.SysUsage().(*syscall.Rusage); ok {
		return u.Maxrss << 10, u.Oublock * 512
	}
	return 0, 0
}
