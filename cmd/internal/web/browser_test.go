//go:build browser

package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mexbase/mexbase/games"
)

func TestBrowser(t *testing.T) {
	s := newSite(t).withChomp().
		build("divisors.tb", "divisors", "n=10").
		build("nim.tb", "nim", "max=100").
		build("huge.tb", "kayles", "max=1000000000000000000").
		build("cram.tb", "cram", "rows=2", "cols=3").
		build("dots.tb", "dots-and-boxes", "rows=1", "cols=2").
		build("graph.tb", "graph", "family=cycle:5").
		build("connect4.tb", "connect4", "rows=2", "cols=4").
		build("xo.tb", "tictactoe").
		build("wythoff.tb", "wythoff", "max=4")
	browser := startBrowser(t)
	address, _ := s.listen()
	for name, test := range map[string]func(*tab){
		"ChompByClicks":    chompByClicks,
		"DivisorsByClicks": divisorsByClicks,
		"PerfectOpponent":  perfectOpponent,
		"Link":             link,
		"Keyboard":         keyboard,
		"TwoCellMove":      twoCellMove,
		"HiddenHints":      hiddenHints,
		"HugeTable":        hugeTable,
		"Sum":              sumBuilder,
		"EveryStyle":       everyStyleOnAPhone,
		"HostileLabels":    func(p *tab) { hostileLabels(p, s) },
	} {
		t.Run(name, func(t *testing.T) { test(openTab(t, browser, address)) })
	}
}

// On two rows of three, the P-positions are 3,2 and 2,1 and 1.
func chompByClicks(p *tab) {
	p.visit("")
	p.click(`#shelf a[href="#table=bar.tb"]`)
	p.wantText("#verdict strong", "Player 1 can win in 6 moves")
	p.wantText("#board .badge.win", "✓ *0")
	for _, step := range [][2]string{{"r2c3", "3,2"}, {"r1c3", "2,2"}, {"r2c2", "2,1"}, {"r2c1", "2"}, {"r1c2", "1"}, {"r1c1", "0"}} {
		p.clickCell(step[0])
		p.wantPosition(step[1])
	}
	p.wantText("#verdict", "Game over: player 1 wins")
	p.click("#undo")
	p.wantPosition("1")
	p.click("#redo")
	p.wantPosition("0")

	p.click("#statistics summary")
	p.until(`document.querySelector("#plot img")?.naturalWidth > 0`)
}

// Player 1 takes 7, and concedes 1. Player 2 takes 10, and concedes 2 and 5.
// Player 1 takes 9, and concedes 3. Player 2 takes 8, and concedes 4. The 6 is left.
func divisorsByClicks(p *tab) {
	p.visit("table=divisors")
	p.wantText("#verdict strong", "Player 1 can win by 3")
	for _, step := range [][3]string{{"7", "7", "1"}, {"10", "14", "11"}, {"9", "23", "14"}, {"8", "27", "22"}} {
		p.clickCell(step[0])
		p.wantText("#players .owner1 b", step[1])
		p.wantText("#players .owner2 b", step[2])
	}
	p.wantText("#verdict", "Game over: player 1 wins by 5")
}

func perfectOpponent(p *tab) {
	p.visit("table=bar&side=2")
	p.wantPosition("3,2")
	p.clickCell("r1c3")
	p.wantPosition("2,1")
	p.click("#undo")
	p.wantPosition("3,2")
	p.click("#redo")
	p.wantPosition("2,1")

	p.visit("table=bar&side=1")
	p.clickCell("r2c1")
	p.wantPosition("1")
	p.clickCell("r1c1")
	p.wantText("#verdict", "Game over: player 2 wins")
}

func link(p *tab) {
	p.visit("table=divisors")
	p.clickCell("7")
	p.wantPosition("2-6,8-10")
	p.click("#hints")
	p.wantText("#verdict", "Player 2 to move")
	var address string
	p.run(chromedp.Location(&address))
	_, hash, _ := strings.Cut(address, "#")

	p.visit(hash)
	p.wantPosition("2-6,8-10")
	p.wantText("#verdict", "Player 2 to move")
	p.wantText("#players .owner1 b", "7")
	p.click("#undo")
	p.wantPosition("1-10")

	p.visit("table=bar&position=1,2")
	p.until(`document.querySelector("#error:not([hidden])")?.textContent.includes("longer than the row below")`)
}

func keyboard(p *tab) {
	p.visit("table=bar")
	p.wantPosition("3,3")
	p.run(chromedp.Focus("#position-form button", chromedp.ByQuery))
	p.press(kb.Tab, kb.ArrowRight, kb.ArrowRight, kb.Enter)
	p.wantPosition("3,2")
	// The keyboard stays on the board, by the cell that has gone.
	p.press(kb.ArrowDown, " ")
	p.wantPosition("1,1")
	p.press("u")
	p.wantPosition("3,2")
	p.press("r")
	p.wantPosition("1,1")
	p.press("b")
	p.wantPosition("1")

	p.run(chromedp.Evaluate(`document.getElementById("position").select()`, nil), chromedp.Focus("#position", chromedp.ByQuery))
	p.press("2x2", kb.Enter)
	p.wantPosition("2,2")
	p.run(chromedp.Focus("#moves button", chromedp.ByQuery))
	p.press(kb.ArrowDown, kb.ArrowUp, kb.Enter)
	p.wantPosition("2,1")
}

func twoCellMove(p *tab) {
	p.visit("table=cram&hints=off")
	p.click(`[data-cell="0"]`)
	p.until(`document.querySelectorAll("#board .partner").length === 2 && document.querySelectorAll("#choices button").length === 2`)
	p.click(`[data-cell="3"]`)
	p.wantText("#history", "Played: a1-a2")
}

func hiddenHints(p *tab) {
	p.visit("table=bar&hints=off")
	p.wantText("#moves", "r1c1r1c2r1c3r2c1r2c2r2c3")
	p.until(`!document.querySelector("#game .win, #game .loss, #game [aria-label*=win], #explanation .step")`)
	p.click("#hints")
	p.wantText("#moves .win .name", "r2c3")
	p.until(`document.querySelector("#explanation .step") !== null`)
}

// Its counts are past 2^53, where a number of JavaScript's loses digits.
func hugeTable(p *tab) {
	p.visit("table=huge")
	p.wantPosition("3,11,5")
	p.click("#statistics summary")
	p.until(element("#facts") + `.textContent.includes("Wins1,000,000,000,000,000,000 (100%)")`)
	p.click(`#plot-kinds [data-kind=distance]`)
	p.until(`document.querySelector("#plot img[src*=distance]")?.naturalWidth > 0`)
}

func sumBuilder(p *tab) {
	p.visit("table=nim&position=3,5")
	p.click("#add-term")
	p.wantText("#terms b", "*6")
	p.run(chromedp.SetValue("#term-table", "*", chromedp.ByQuery), chromedp.SendKeys("#term-position", "2"+kb.Enter, chromedp.ByQuery))
	p.wantText("#sum-moves .name", "3,5 → 3,1")
	p.click("#sum-moves button")
	p.wantText("#sum-verdict strong", "The player to move loses")

	p.visit("sum&term=*9007199254740993")
	p.wantText("#terms b", "*9007199254740993")
}

func everyStyleOnAPhone(p *tab) {
	p.run(chromedp.EmulateViewport(360, 740))
	for table, style := range map[string]games.Style{
		"bar": games.StyleChocolate, "nim": games.StyleTokens, "wythoff": games.StyleTokens, "divisors": games.StyleNumbers,
		"xo": games.StyleMarks, "connect4": games.StyleDiscs, "cram": games.StyleDominoes, "dots": games.StyleLines, "graph": games.StyleGraph,
	} {
		p.visit("table=" + table)
		p.until(fmt.Sprintf(`document.querySelector(".board.%s .badge") !== null`, style))
		p.until(`document.documentElement.scrollWidth <= 360`)
		for !strings.HasPrefix(p.text("#verdict"), "Game over") {
			played := p.text("#history")
			p.press("b")
			p.until(`document.getElementById("history").textContent !== ` + quote(played))
		}
	}
}

func hostileLabels(p *tab, s *site) {
	labels := []string{`<img src=x onerror=alert(1)>`, `</text><script>alert(2)</script>`, `a'b & c#`}
	file := filepath.Join(p.t.TempDir(), "edges.csv")
	check(p.t, os.WriteFile(file, fmt.Appendf(nil, "from,to\n%s,%s\n%[2]s,%s\n", labels[0], labels[1], labels[2]), 0o644))
	const name = "a&b=#c 'd'.tb"
	s.build(name, "graph", "file="+file)
	s.build("moves.tb", "explicit", "file="+file)

	p.visit("")
	p.click(`#shelf a[href=` + quote("#table="+url.QueryEscape(name)) + `]`)
	p.wantText("#table-name", name)
	for _, selector := range []string{"#board title", "#moves .name"} {
		var got []string
		p.run(chromedp.Evaluate(`[...document.querySelectorAll(`+quote(selector)+`)].map((e) => e.textContent)`, &got))
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(labels))) {
			p.t.Errorf("%s: got %q", selector, got)
		}
	}
	for _, label := range labels {
		p.clickCell(label)
		p.until(`document.getElementById("history").textContent.endsWith(` + quote(label) + `)`)
		p.until(`!document.querySelector("main img, main script")`)
	}

	// A game with no drawing shows its position as text.
	p.visit("table=moves")
	p.wantText("#board", labels[0])
	p.click("#moves button")
	p.wantText("#board", labels[1])
	p.until(`!document.querySelector("main img, main script")`)
}

func quote(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSpace(b.String())
}

// startBrowser runs $MEXBASE_BROWSER, or else a Chromium or Chrome that it finds.
func startBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience))
	if path := os.Getenv("MEXBASE_BROWSER"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	check(t, chromedp.Run(browser))
	return browser
}
