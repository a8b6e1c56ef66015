//go:build !linux

package main

import "os"

func peakAndWritten(*os.ProcessState) (resident, written int64) { return 0, 0 }
