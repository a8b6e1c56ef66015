//go:build !linux

package memory

import "os"

func preferHugePages([]byte) {}

func claim(f *os.File, size int64) error { return writeZeros(f, size) }
