//go:build browser

package web

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/browsertest"
)

func perfectOpponent(p tab) {
	p.Visit("table=bar&side=2")
	p.WantPosition("3,2")
	p.clickMove("r1c3")
	p.WantPosition("2,1")
	p.Click("#undo")
	p.WantPosition("3,2")
	p.Click("#redo")
	p.WantPosition("2,1")

	p.Visit("table=bar&side=1")
	p.clickMove("r2c1")
	p.WantPosition("1")
	p.clickMove("r1c1")
	p.WantText("#verdict", "Game over: player 2 wins")
}

func link(p tab) {
	p.Visit("table=divisors")
	p.clickMove("7")
	p.Click("#hints")
	p.WantText("#verdict", "Player 2 to move")
	p.Evaluate(`navigator.clipboard.writeText = async (text) => { window.copied = text }, 0`, nil)
	p.Click("#copy")
	p.Until(`window.copied === location.href`)
	p.reload()
	p.WantPosition("2-6,8-10")
	p.WantText("#verdict", "Player 2 to move")
	p.WantText("#players .owner1 b", "7")
	p.Click("#undo")
	p.WantPosition("1-10")

	p.Visit("table=bar&position=1,2")
	p.WantPart("#error", "longer than the row below")
}

func positionBox(p tab) {
	p.Visit("table=divisors&move=7")
	p.Click("#position-form button")
	p.WantText("#history", "Played: 7")
	p.WantText("#players .owner1 b", "7")

	// The start of this table is too large to click on, so it opens elsewhere.
	p.Visit("table=nim")
	p.WantPosition("3,11,5")
	p.Focus("#position")
	p.Press(" ")
	p.Click("#position-form button")
	p.WantPosition("100")
	p.reload()
	p.WantPosition("100")

	p.Visit("table=bar")
	p.WantPosition("3,3")
	p.Focus("#position")
	p.Press("2,")
	p.Choose("#side", "2")
	p.WantText("#history", "Played: r2c3")
	p.Press("1")
	p.WantPosition("2,1")
}

func hiddenHints(p tab) {
	p.Visit("table=bar&hints=off")
	p.WantText("#moves", "r1c1r1c2r1c3r2c1r2c2r2c3")
	p.Until(`!document.querySelector("#game .win, #game .loss, #game [aria-label*=win], #explanation .step")`)
	p.Click("#hints")
	p.WantText("#moves .win .name", "r2c3")
	p.Until(`document.querySelector("#explanation .step") !== null`)
}

// Its counts are past 2^53, where a number of JavaScript's loses digits.
func hugeTable(p tab) {
	p.Resize(375, 740)
	p.Visit("table=huge")
	p.WantPosition("3,11,5")
	p.Click("#statistics summary")
	p.WantPart("#facts", "Wins1,000,000,000,000,000,000 (over 99.9%)")
	p.Click(`#plot-kinds [data-kind=distance]`)
	// The whole plot is in sight, and a point of its lettering, 4/3 of a pixel, has shrunk to no less than 0.8.
	p.Until(`((e) => e?.naturalWidth > 0 && e.width > 0.6 * e.naturalWidth && e.x + e.width < 375)(document.querySelector("#plot img[src*=distance]"))`)
	p.Until(`document.documentElement.scrollWidth <= 375`)
	p.photograph("plot")
}

// Of Kalah's 12 seeds, 6 are left on player 1's side at the end.
func scriptWithoutBoard(p tab) {
	p.Visit("table=kalah")
	p.WantText(`#moves [data-move="2"] small`, "→ ((2,0,3),(2,2,2)) · scores 1 · extra turn")
	p.WantText("#game-name", "kalah")
	p.Click("#rules summary")
	p.WantText("#about p:nth-child(3)", "- If the last seed falls in your store, you move again.")
	p.photograph("kalah")
	p.Visit("table=kalah&move=" + strings.Join(strings.Fields("2 3 1 3 2 2 2 3"), "&move="))
	p.WantText("#verdict", "Game over: player 1 wins by 4")
	p.WantAll("#players b", "e.textContent", "8 4")
}

func failedRequests(p tab) {
	p.Resize(1280, 400)
	p.Visit("table=bar")
	p.WantPosition("3,3")
	p.failing.Store(true)
	p.Evaluate("scrollTo(0, 1000)", nil)
	p.Choose("#side", "2")
	p.WantPart("#error", "The computer could not move")
	p.Until(`scrollY > 100 && document.getElementById("error").getBoundingClientRect().top >= 0 && location.hash.endsWith("side=2")`)
	p.failing.Store(false)
	p.Click("#error button")
	p.WantPosition("3,2")
	p.Until(`document.getElementById("error").hidden && !document.querySelector("#moves :disabled")`)

	// The user may take the side over instead.
	p.Visit("table=bar")
	p.WantPosition("3,3")
	p.failing.Store(true)
	p.Choose("#side", "2")
	p.WantPart("#error", "The computer could not move")
	p.failing.Store(false)
	p.Choose("#side", "0")
	p.Until(`document.getElementById("error").hidden && !document.querySelector("#moves :disabled")`)

	p.Visit("sum&term=*1&term=*2")
	p.WantAll("#terms b", "e.textContent", "*1 *2")
	p.failing.Store(true)
	p.Click("#terms li:last-child button")
	p.WantPart("#error", "does not answer")
	p.WantAll("#terms b", "e.textContent", "*1 *2")
	p.Until(`location.hash === "#sum&term=*1&term=*2"`)
	p.failing.Store(false)
	p.Click("#error button")
	p.WantAll("#terms b", "e.textContent", "*1")
	p.Until(`location.hash === "#sum&term=*1"`)
}

func replacedTable(p tab) {
	p.build("swap.tb", "chomp", "rows=2", "cols=3")
	p.Visit("table=swap&move=r2c3")
	p.WantPosition("3,2")
	p.build("swap.tb", "chomp", "rows=2", "cols=4")
	p.clickMove("r2c2")
	p.WantPart("#error", "swap.tb has been replaced")
	p.WantPosition("3,2")
	p.Click("#error button")
	p.WantPosition("4,2")

	// In this one the move is not even legal.
	p.build("swap.tb", "chomp", "rows=2", "cols=2")
	p.clickMove("r2c2")
	p.Click("#error button")
	p.WantPart("#error", "illegal move")
	p.Click("#error button")
	p.WantPosition("2,2")
}

func hostileLabels(p tab) {
	labels := []string{`</text><script>alert(2)</script>`, `<img src=x onerror=alert(1)>`, `a'b & c#`}
	file := filepath.Join(p.T.TempDir(), "edges.csv")
	check(p.T, os.WriteFile(file, fmt.Appendf(nil, "from,to\n%s,%s\n%[2]s,%s\n", labels[0], labels[1], labels[2]), 0o644))
	const name, noMarkup = "a&b=#c 'd'.tb", `!document.querySelector("main img, main script")`
	p.build(name, "graph", "file="+file)
	p.build("moves.tb", "explicit", "file="+file)

	p.Visit("")
	p.Click(`#shelf a[href=` + browsertest.Quote("#table="+url.QueryEscape(name)) + `]`)
	p.WantText("#table-name", name)
	for _, selector := range []string{"#board title", "#moves .name"} {
		p.Until(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).sort().join() === %s`, selector, browsertest.Quote(strings.Join(labels, ","))))
	}
	for _, label := range labels {
		p.clickMove(label)
		p.WantText("#history b", label)
		p.Until(noMarkup)
	}

	// A game with no drawing shows its position as text.
	p.Visit("table=moves")
	p.WantText("#board", labels[0])
	p.Click("#moves button")
	p.WantText("#board", labels[1])
	p.Until(noMarkup)
}
