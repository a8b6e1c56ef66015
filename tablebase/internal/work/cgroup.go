package work

import (
	"io/fs"
	"math"
	"path"
	"strconv"
	"strings"
)

// memoryHigh returns the least memory.high of this process's cgroup and those above
// it. Past that the kernel does not kill, but slows the process to a crawl. Slurm
// and systemd set it, and the library that reads memory.max does not look at it.
func memoryHigh(root fs.FS) uint64 {
	least := uint64(math.MaxUint64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // no file, no limit
	for line := range strings.Lines(string(groups)) {
		group, unified := strings.CutPrefix(strings.TrimSpace(line), "0::/")
		for above := ""; unified && above != "."; group = path.Dir(group) {
			above = path.Clean(group)
			text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", group, "memory.high"))
			if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
				least = min(least, limit)
			}
		}
	}
	return least
}
