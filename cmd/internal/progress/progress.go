// Package progress shows how far long work has come: as a bar on a terminal,
// and as a plain line now and then in a log.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/mexbase/mexbase/cmd/internal/kit"
)

// Bytes is the Unit of work that is counted in bytes.
const Bytes = "bytes"

// A Step is where the work stands. Total is 0 if unknown. Done may start above 0.
type Step struct {
	Phase       string
	Layer       uint64
	HasLayer    bool
	Done, Total uint64
	Unit        string
	// Left, unless 0, is a forecast for this phase and those after it.
	Left time.Duration
}

const (
	// quiet spares quick work any display.
	quiet = 200 * time.Millisecond
	// redraw is the least time between two drawings of the bar.
	redraw = 90 * time.Millisecond
	// Log lines start after firstLine and thin out to one in lastGap, so that a night fills few pages.
	firstLine = 2 * time.Second
	lastGap   = time.Minute
	// window is how far back the rate looks.
	window = 30 * time.Second
	// notches is the length of the bar, whatever the work: progressbar cannot be
	// resumed, go backwards, or be drawn again once it is full.
	notches = 1000
)

// A Meter writes progress and notices to one stream. It is safe for goroutines.
type Meter struct {
	w   io.Writer
	now func() time.Time

	mu         sync.Mutex
	began, due time.Time
	title      string
	last       Step
	samples    []sample
	bar        *progressbar.ProgressBar
	barShape   barShape
}

type sample struct {
	at   time.Time
	done uint64
}

type barShape struct {
	columns int
	spinner bool
}

// New returns a meter that writes to w, usually standard error.
func New(w io.Writer) *Meter { return &Meter{w: w, now: time.Now} }

// Announce names the coming work, in a line that is written only if it takes long enough to show.
func (m *Meter) Announce(title string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.title = title
}

func (m *Meter) announce() {
	if m.title != "" {
		fmt.Fprintln(m.w, kit.Safe(m.title))
		m.title = ""
	}
}

// Update takes in a step, and shows it if it is time to.
func (m *Meter) Update(s Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.now()
	if m.began.IsZero() {
		m.began, m.due = now, now.Add(quiet)
	}
	m.sample(s, now)
	if now.Before(m.due) {
		return
	}
	if columns, ok := kit.Terminal(m.w); ok {
		m.announce()
		m.draw(s, m.describe(s, now), columns)
		m.due = now.Add(redraw)
		return
	}
	elapsed := now.Sub(m.began)
	if elapsed < firstLine {
		m.due = m.began.Add(firstLine)
		return
	}
	m.announce()
	share := ""
	if s.Total > 0 {
		share = fmt.Sprintf("%.0f%% ", 100*fraction(s))
	}
	fmt.Fprintf(m.w, "[%s] %s%s\n", Duration(elapsed), share, strings.Join(m.describe(s, now), ", "))
	m.due = now.Add(min(elapsed, lastGap))
}

// sample keeps about one reading a second of the present phase.
func (m *Meter) sample(s Step, now time.Time) {
	if s.Phase != m.last.Phase || s.Done < m.last.Done {
		m.samples = nil
	}
	m.last = s
	if n := len(m.samples); n == 0 || now.Sub(m.samples[n-1].at) >= time.Second {
		m.samples = append(m.samples, sample{now, s.Done})
	}
	for len(m.samples) > 2 && now.Sub(m.samples[0].at) > window {
		m.samples = m.samples[1:]
	}
}

// describe returns the phase, the count, and once they are known the rate and the time left.
func (m *Meter) describe(s Step, now time.Time) []string {
	amount, unit := Count, " "+s.Unit
	if s.Unit == Bytes {
		amount, unit = func(n uint64) string { return Size(int64(n)) }, ""
	}
	phase, count := kit.Safe(s.Phase), amount(s.Done)
	if s.HasLayer {
		phase += fmt.Sprintf(" layer %d", s.Layer)
	}
	if s.Total > 0 {
		count += " of " + amount(s.Total)
	}
	parts := []string{phase, strings.TrimSpace(count + unit)}
	from := m.samples[0]
	if seconds := now.Sub(from.at).Seconds(); seconds > 0 && s.Done > from.done {
		rate := float64(s.Done-from.done) / seconds
		parts = append(parts, amount(uint64(rate+0.5))+"/s")
		if s.Total > s.Done {
			left := min(float64(s.Total-s.Done)/rate, 1e9)
			parts = append(parts, Duration(time.Duration(left+1)*time.Second)+" left")
		}
	}
	if s.Left > 0 {
		parts = append(parts, "about "+Duration(s.Left+time.Second)+" left in all")
	}
	return parts
}

func fraction(s Step) float64 { return min(1, float64(s.Done)/float64(max(s.Total, 1))) }

func (m *Meter) draw(s Step, parts []string, columns int) {
	shape := barShape{columns, s.Total == 0}
	width := max(columns/5-4, 4)
	if m.bar == nil || shape != m.barShape {
		m.clear()
		length := int64(notches)
		if shape.spinner {
			length = -1
		}
		m.bar, m.barShape = progressbar.NewOptions64(length,
			progressbar.OptionSetWriter(m.w), progressbar.OptionSetWidth(width),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetSpinnerChangeInterval(0),
		), shape
	}
	// A line that wraps, even by an echoed ^C, cannot be drawn over. The count is the first thing to go.
	room := max(columns-width-14, 0)
	text := []rune(strings.Join(parts, ", "))
	if len(text) > room && len(parts) > 2 {
		text = []rune(parts[0] + ", " + strings.Join(parts[2:], ", "))
	}
	if !shape.spinner {
		_ = m.bar.Set(min(int(fraction(s)*notches), notches-1)) // work goes on without its display
	}
	m.bar.Describe(string(text[:min(len(text), room)]))
}

func (m *Meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear() // work goes on without its display
		m.bar = nil
	}
}

// Notice writes a line of its own, above the bar.
func (m *Meter) Notice(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clear()
	fmt.Fprintln(m.w, kit.SafeLines(text))
}

// Done takes the bar away and makes the meter ready for other work.
func (m *Meter) Done() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clear()
	m.began, m.samples, m.title = time.Time{}, nil, ""
}
