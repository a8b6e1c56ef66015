//go:build browser

package browsertest

import (
	"context"
	"os"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type chromium struct{ ctx context.Context }

// Chromium runs $MEXBASE_BROWSER, or else a Chromium or Chrome that it finds.
func Chromium(t *testing.T) *Browser {
	// The defaults turn background networking off. What ignores that finds no name and no proxy.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience))
	if path := os.Getenv("MEXBASE_BROWSER"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	ctx, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	b := &Browser{driver: chromium{ctx}}
	chromedp.ListenTarget(ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			b.fault(e.ExceptionDetails.Error())
		case *page.EventJavascriptDialogOpening:
			b.fault("a dialog: " + e.Message)
		case *log.EventEntryAdded:
			if e.Entry.Level == log.LevelError && e.Entry.Source != log.SourceNetwork {
				b.fault(e.Entry.Text)
			}
		}
	})
	check(t, chromedp.Run(ctx, page.BringToFront()))
	return b
}

func (c chromium) run(actions ...chromedp.Action) error {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, actions...)
}

func (c chromium) navigate(address string) error { return c.run(chromedp.Navigate(address)) }

func (c chromium) evaluate(expression string) (text string, err error) {
	err = c.run(chromedp.Evaluate(expression, &text))
	return text, err
}

// point spells its commands itself, since package input rounds their times to seconds.
func (c chromium) point(at click) error {
	send := func(method string, params object) chromedp.Action {
		params["timestamp"] = float64(at.at.UnixMicro()) / 1e6
		return chromedp.ActionFunc(func(ctx context.Context) error { return cdp.Execute(ctx, method, params, nil) })
	}
	if at.touch {
		return c.run(
			send(input.CommandDispatchTouchEvent, object{"type": input.TouchStart, "touchPoints": []object{{"x": at.x, "y": at.y}}}),
			send(input.CommandDispatchTouchEvent, object{"type": input.TouchEnd, "touchPoints": []object{}}))
	}
	button := func(kind input.MouseType) chromedp.Action {
		return send(input.CommandDispatchMouseEvent, object{"type": kind, "x": at.x, "y": at.y, "button": input.Left, "clickCount": 1})
	}
	return c.run(button(input.MousePressed), button(input.MouseReleased))
}

func (c chromium) press(key string) error {
	named := map[string]string{
		Left: kb.ArrowLeft, Right: kb.ArrowRight, Up: kb.ArrowUp, Down: kb.ArrowDown, Enter: kb.Enter, Escape: kb.Escape, Next: kb.Tab,
	}
	if code, ok := named[key]; ok {
		key = code
	}
	// As from a keyboard, the character goes with the key, so that a page can prevent both.
	events := kb.Encode([]rune(key)[0])
	events[0].Text = events[1].Text
	return c.run(events[0], events[len(events)-1])
}

func (c chromium) resize(width, height int) error {
	return c.run(chromedp.EmulateViewport(int64(width), int64(height)))
}

// Screenshot saves a part of the page as a PNG file, in the light theme or the dark. It needs Chromium.
func (p *Tab) Screenshot(selector, file string, dark bool) {
	p.T.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: map[bool]string{false: "light", true: "dark"}[dark]}
	var image []byte
	check(p.T, p.browser.driver.(chromium).run(emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{scheme}),
		chromedp.Screenshot(selector, &image, chromedp.ByQuery)))
	check(p.T, os.WriteFile(file, image, 0o644))
}
