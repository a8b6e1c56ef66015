//go:build browser

package web

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience only ends a test that has already failed; a passing one never waits for it.
const patience = time.Minute

// A tab is one page of the browser. An exception, a dialog or a breach of the
// content security policy in it fails the test.
type tab struct {
	t       *testing.T
	ctx     context.Context
	address string
}

func openTab(t *testing.T, browser context.Context, address string) *tab {
	ctx, closeTab := chromedp.NewContext(browser)
	var mu sync.Mutex
	var faults []string
	chromedp.ListenTarget(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Error())
		case *cdppage.EventJavascriptDialogOpening:
			faults = append(faults, "a dialog: "+e.Message)
		case *log.EventEntryAdded:
			if e.Entry.Level == log.LevelError && e.Entry.Source != log.SourceNetwork {
				faults = append(faults, e.Entry.Text)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	check(t, chromedp.Run(ctx, cdppage.BringToFront()))
	return &tab{t, ctx, address}
}

func (p *tab) run(actions ...chromedp.Action) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	check(p.t, chromedp.Run(ctx, actions...))
}

// visit loads the page afresh, as someone who is sent a link would.
func (p *tab) visit(hash string) {
	p.t.Helper()
	p.run(chromedp.Navigate("about:blank"), chromedp.Navigate(p.address+"/#"+hash))
}

// until waits for a condition to hold while no answer is awaited.
func (p *tab) until(condition string) {
	p.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		var holds bool
		p.run(chromedp.Evaluate(`!document.querySelector("section[aria-busy=true]:not([hidden])") && Boolean(`+condition+`)`, &holds))
		if holds {
			return
		}
		if time.Since(start) > patience {
			p.t.Fatalf("never true: %s\nthe position box has %q, and the page says:\n%s",
				condition, p.evaluate(`document.getElementById("position").value`), p.evaluate("document.body.innerText"))
		}
	}
}

func (p *tab) evaluate(expression string) (text string) {
	p.t.Helper()
	p.run(chromedp.Evaluate(expression, &text))
	return text
}

func element(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

func (p *tab) text(selector string) string {
	p.t.Helper()
	return p.evaluate(element(selector) + ".textContent")
}

func (p *tab) wantText(selector, want string) {
	p.t.Helper()
	p.until(element(selector) + "?.textContent === " + quote(want))
}

func (p *tab) wantPosition(want string) {
	p.t.Helper()
	p.until(element("#position") + ".value === " + quote(want))
}

// click points the mouse at an element's centre, so whatever covers it takes the click.
func (p *tab) click(selector string) {
	p.t.Helper()
	p.until(element(selector) + "?.checkVisibility()")
	var at [2]float64
	p.run(chromedp.Evaluate(fmt.Sprintf(`((e) => {
		e.scrollIntoView({ block: "nearest" });
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(%s)`, element(selector)), &at))
	p.run(chromedp.MouseClickXY(at[0], at[1]))
}

// clickCell clicks the cell of the board that makes a move by itself.
func (p *tab) clickCell(move string) {
	p.t.Helper()
	p.click(fmt.Sprintf("#board [aria-label^=%s] .reach", quote(move+" ")))
}

func (p *tab) press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		p.run(chromedp.KeyEvent(key))
	}
}
