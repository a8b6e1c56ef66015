//go:build browser

package browsertest

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience only ends a test that has already failed; a passing one never waits for it.
const patience = 60 * time.Second

// doubleClick is how soon a second click in the same place counts as part of the first.
const doubleClick = 500 * time.Millisecond

// The keys that have names; any other string is typed letter by letter.
const (
	Left, Right, Up, Down = "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"
	Enter, Escape, Next   = "Enter", "Escape", "Tab"
)

// A driver is one page of a running browser.
type driver interface {
	navigate(address string) error
	// evaluate returns the value of an expression that gives a string.
	evaluate(expression string) (string, error)
	point(c click) error
	press(key string) error
	resize(width, height int) error
}

type click struct {
	x, y  float64
	touch bool
	at    time.Time
}

// A Browser has one page, which its tests use in turn.
type Browser struct {
	driver
	mu sync.Mutex
	// faults are exceptions, dialogs and breaches of the content security policy.
	faults []string
	visits int
}

func (b *Browser) fault(text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.faults = append(b.faults, text)
}

// A Tab is a test's use of the page. A fault in the page fails the test.
type Tab struct {
	T *testing.T
	// Touch makes every click a tap.
	Touch bool
	// Hurried makes each click follow the last at once, by the time that it bears. Only
	// in Chromium does a click bear a time of its own, however slow the machine.
	Hurried bool
	browser *Browser
	address string
	// last is the latest click, and ended when the browser had taken it.
	last  click
	ended time.Time
}

// Open returns the page at a desk's size, for visits to an address.
func (b *Browser) Open(t *testing.T, address string) *Tab {
	t.Cleanup(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, fault := range b.faults {
			t.Error(fault)
		}
		b.faults = nil
	})
	p := &Tab{T: t, browser: b, address: address}
	p.Resize(1280, 900)
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Resize sets the size of the window, in the page's pixels.
func (p *Tab) Resize(width, height int) {
	p.T.Helper()
	check(p.T, p.browser.resize(width, height))
}

// Visit loads the page afresh, as someone who is sent a link would.
func (p *Tab) Visit(hash string) {
	p.T.Helper()
	p.browser.visits++
	p.last = click{}
	check(p.T, p.browser.navigate(fmt.Sprintf("%s?%d#%s", p.address, p.browser.visits, hash)))
	// Firefox takes the old page's change of its own address for the end of the navigation.
	arrived := fmt.Sprintf(`String(location.search === "?%d" && document.readyState === "complete")`, p.browser.visits)
	if !soon(func() bool { text, _ := p.browser.evaluate(arrived); return text == "true" }) { // it may fail between pages
		p.T.Fatalf("#%s never loaded", hash)
	}
}

// soon reports whether a condition comes to hold.
func soon(holds func() bool) bool {
	for start := time.Now(); !holds(); time.Sleep(15 * time.Millisecond) {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}

// Evaluate runs an expression, and stores its value in result unless that is nil.
func (p *Tab) Evaluate(expression string, result any) {
	p.T.Helper()
	text, err := p.browser.evaluate("JSON.stringify((" + expression + ") ?? null)")
	check(p.T, err)
	if result != nil {
		check(p.T, json.Unmarshal([]byte(text), result))
	}
}

// Read returns the value of an expression that gives a string.
func (p *Tab) Read(expression string) (text string) {
	p.T.Helper()
	p.Evaluate(expression, &text)
	return text
}

// Until waits for a condition to hold while no answer is awaited.
func (p *Tab) Until(condition string) {
	p.T.Helper()
	if !soon(func() (holds bool) {
		p.Evaluate(`!document.querySelector("section[aria-busy=true]:not([hidden])") && Boolean(`+condition+`)`, &holds)
		return holds
	}) {
		p.T.Fatalf("never true: %s\nat %s the position box has %q, and the page says:\n%s",
			condition, p.Read("location.hash"), p.Read(Element("#position")+".value"), p.Read("document.body.innerText"))
	}
}

// Quote spells a string for JavaScript and for CSS.
func Quote(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSpace(b.String())
}

// Element is the expression for the first element that a selector finds.
func Element(selector string) string { return "document.querySelector(" + Quote(selector) + ")" }

// WantText waits for an element to have this text.
func (p *Tab) WantText(selector, want string) {
	p.T.Helper()
	p.Until(Element(selector) + "?.textContent === " + Quote(want))
}

// WantPart waits for an element to be shown, with this among its text.
func (p *Tab) WantPart(selector, want string) {
	p.T.Helper()
	p.Until(fmt.Sprintf("%s?.checkVisibility() && %[1]s.textContent.includes(%s)", Element(selector), Quote(want)))
}

// WantAll waits for the elements that a selector finds to give these values, joined
// by spaces, for an expression in e.
func (p *Tab) WantAll(selector, each, want string) {
	p.T.Helper()
	p.Until(fmt.Sprintf(`[...document.querySelectorAll(%s)].map((e) => %s).join(" ") === %s`, Quote(selector), each, Quote(want)))
}

// WantPosition waits for a game's position.
func (p *Tab) WantPosition(want string) {
	p.T.Helper()
	p.Until(Element("#position") + ".value === " + Quote(want))
}

// Click points at the centre of each element in turn, so whatever covers it takes the click.
func (p *Tab) Click(selectors ...string) {
	p.T.Helper()
	for _, selector := range selectors {
		p.Until(Element(selector) + "?.checkVisibility()")
		var at [2]float64
		p.Evaluate(fmt.Sprintf(`((e) => {
			e.scrollIntoView({ block: "nearest", inline: "nearest" });
			const box = e.getBoundingClientRect();
			return [box.x + box.width / 2, box.y + box.height / 2];
		})(%s)`, Element(selector)), &at)
		p.point(math.Round(at[0]), math.Round(at[1]), p.Hurried)
	}
}

func (p *Tab) point(x, y float64, hurried bool) {
	p.T.Helper()
	at := p.last.at.Add(doubleClick / 4)
	if !hurried {
		// Two clicks in one place must lie this far apart to count as two.
		if math.Hypot(x-p.last.x, y-p.last.y) < 20 {
			time.Sleep(doubleClick - time.Since(p.ended))
		}
		at = time.Now()
	}
	p.last = click{x, y, p.Touch, at}
	check(p.T, p.browser.point(p.last))
	p.ended = time.Now()
}

// ClickAgain makes the last click a double one, once the page has answered it. It needs Chromium.
func (p *Tab) ClickAgain() {
	p.T.Helper()
	p.Until("true")
	p.point(p.last.x, p.last.y, true)
}

// Press presses keys.
func (p *Tab) Press(keys ...string) {
	p.T.Helper()
	for _, key := range keys {
		letters := strings.Split(key, "")
		if _, named := firefoxKeys[key]; named {
			letters = []string{key}
		}
		for _, letter := range letters {
			check(p.T, p.browser.press(letter))
		}
	}
}

// Focus puts the keyboard in an element, and selects any text that it has.
func (p *Tab) Focus(selector string) {
	p.T.Helper()
	p.Until(Element(selector) + "?.checkVisibility()")
	p.Evaluate(fmt.Sprintf("%s.focus(), %[1]s.select?.()", Element(selector)), nil)
}

// Choose picks an option of a select element.
func (p *Tab) Choose(selector, value string) {
	p.T.Helper()
	p.Until(Element(selector + " [value=" + Quote(value) + "]"))
	p.Evaluate(fmt.Sprintf(`%s.value = %s, %[1]s.dispatchEvent(new Event("change"))`, Element(selector), Quote(value)), nil)
}
