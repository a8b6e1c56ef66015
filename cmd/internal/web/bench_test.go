package web

import (
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// BenchmarkLookups has 64 loopback clients, in this process, ask for uniformly
// random positions of Chomp 12x12 with all their moves.
func BenchmarkLookups(b *testing.B) {
	const clients, side = 64, 12
	address, _ := newSite(b).build("bar.tb", "chomp", "rows=12", "cols=12").listen()
	random := rand.New(rand.NewPCG(1, 2))
	targets := make([]string, 20_000)
	for i := range targets {
		// A position is a staircase: any 12 of its 24 steps go up.
		steps := random.Perm(2 * side)[:side]
		slices.Sort(steps)
		rows := make([]string, side)
		for j, step := range steps {
			rows[side-1-j] = strconv.Itoa(step - j)
		}
		targets[i] = address + "/api/lookup?table=bar.tb&position=" + strings.Join(rows, ",")
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients, ReadBufferSize: 32 << 10}}
	defer client.CloseIdleConnections()

	b.ResetTimer()
	var next atomic.Int64
	var group sync.WaitGroup
	for range clients {
		group.Go(func() {
			for i := int(next.Add(1)); i <= b.N; i = int(next.Add(1)) {
				if status, err := fetchStatus(client, targets[i%len(targets)]); status != http.StatusOK || err != nil {
					b.Errorf("got %d, %v", status, err)
					return
				}
			}
		})
	}
	group.Wait()
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "lookups/s")
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "live-MiB")
}
