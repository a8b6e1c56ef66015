package progress

import (
	"strings"
	"testing"
	"time"
)

// fakeMeter writes to a log, by a clock that the test moves.
func fakeMeter() (*Meter, *strings.Builder, *time.Time) {
	log, clock := new(strings.Builder), time.Unix(1, 0)
	m := New(log)
	m.now = func() time.Time { return clock }
	return m, log, &clock
}

func TestResumedWorkHasItsOwnRate(t *testing.T) {
	m, log, clock := fakeMeter()
	m.Announce("Table 1")
	for tick := range uint64(21) {
		m.Update(Step{Phase: "solving", Layer: 7, HasLayer: true, Done: 800_000 + 100*tick, Total: 1_000_000, Unit: "positions"})
		*clock = clock.Add(100 * time.Millisecond)
	}
	want := "Table 1\n[2s] 80% solving layer 7, 802k of 1M positions, 1000/s, 3m19s left\n"
	if log.String() != want {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestWorkWithNoTotalShowsItsForecast(t *testing.T) {
	m, log, clock := fakeMeter()
	for tick := range uint64(3) {
		m.Update(Step{Phase: "finding", Done: 500 * tick, Unit: "positions", Left: 199 * time.Second})
		*clock = clock.Add(time.Second)
	}
	if want := "[2s] finding, 1000 positions, 500/s, about 3m20s left in all\n"; log.String() != want {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestQuickWorkIsSilentAndLongWorkBrief(t *testing.T) {
	m, log, clock := fakeMeter()
	work := func(seconds uint64) {
		for s := range seconds {
			m.Update(Step{Phase: "copying", Done: s << 20, Unit: Bytes})
			*clock = clock.Add(time.Second)
		}
		m.Done()
	}
	m.Announce("quick")
	work(2)
	if log.Len() > 0 {
		t.Errorf("quick work wrote %q", log)
	}
	work(3600)
	lines := strings.Split(strings.TrimSpace(log.String()), "\n")
	if len(lines) < 60 || len(lines) > 70 || lines[0] != "[2s] copying, 2.0 MiB, 1.0 MiB/s" {
		t.Errorf("an hour wrote %d lines, from %q on", len(lines), lines[0])
	}
}

func TestBarFitsItsTerminal(t *testing.T) {
	parts := []string{"solving layer 123", "15.8G of 15.8G positions", "123.4M/s", "12m03s left"}
	for _, columns := range []int{20, 40, 80, 200} {
		m, log, _ := fakeMeter()
		for _, s := range []Step{{Done: 5}, {Done: 5, Total: 10}, {Done: 11, Total: 10}, {Done: 1, Total: 10}} {
			m.draw(s, parts, columns)
		}
		lines := strings.Split(log.String(), "\r")
		for _, line := range lines {
			if len([]rune(line)) >= columns {
				t.Errorf("%q fills %d columns", line, columns)
			}
		}
		if last := lines[len(lines)-1]; !strings.Contains(last, " 10% ") || columns >= 80 && !strings.Contains(last, "12m03s left") {
			t.Errorf("at %d columns the bar ends as %q", columns, last)
		}
	}
}
