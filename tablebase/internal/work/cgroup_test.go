package work

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestMemoryHighIsTheLeastOnTheWayUp(t *testing.T) {
	for groups, want := range map[string]uint64{
		"0::/slurm/job/step\n": 500, "1:cpu:/x\n0::/slurm\n": 700, "0::/\n": 900, "0::/../..\n": 900, "4:memory:/slurm\n": math.MaxUint64,
	} {
		root := fstest.MapFS{
			"proc/self/cgroup":                         {Data: []byte(groups)},
			"sys/fs/cgroup/memory.high":                {Data: []byte("900\n")},
			"sys/fs/cgroup/slurm/memory.high":          {Data: []byte("700\n")},
			"sys/fs/cgroup/slurm/job/memory.high":      {Data: []byte("500\n")},
			"sys/fs/cgroup/slurm/job/step/memory.high": {Data: []byte("max\n")},
		}
		if got := memoryHigh(root); got != want {
			t.Errorf("%q gives %d, want %d", groups, got, want)
		}
	}
}
