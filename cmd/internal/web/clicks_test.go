//go:build browser

package web

import (
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/browsertest"
)

// On two rows of three, the P-positions are 3,2 and 2,1 and 1.
func chompByClicks(p tab) {
	p.Visit("")
	p.Click(`#shelf a[href="#table=bar.tb"]`)
	p.WantText("#verdict strong", "Player 1 can win in 6 moves")
	p.WantText("#board .badge.win", "✓ *0")
	for _, step := range [][2]string{{"r2c3", "3,2"}, {"r1c3", "2,2"}, {"r2c2", "2,1"}, {"r2c1", "2"}, {"r1c2", "1"}, {"r1c1", "0"}} {
		p.clickMove(step[0])
		p.WantPosition(step[1])
	}
	p.WantText("#verdict", "Game over: player 1 wins")
	p.Click("#undo")
	p.WantPosition("1")
	p.Click("#redo")
	p.WantPosition("0")
}

// Player 1 takes 7, and concedes 1. Player 2 takes 10, and concedes 2 and 5.
// Player 1 takes 9, and concedes 3. Player 2 takes 8, and concedes 4. The 6 is left.
func divisorsByClicks(p tab) {
	p.Visit("table=divisors")
	p.WantText("#verdict strong", "Player 1 can win by 3")
	for _, step := range [][2]string{{"7", "7 1"}, {"10", "14 11"}, {"9", "23 14"}, {"8", "27 22"}} {
		p.clickMove(step[0])
		p.WantAll("#players b", "e.textContent", step[1])
	}
	p.WantText("#verdict", "Game over: player 1 wins by 5")
}

func heapsChangeWhereClicked(p tab) {
	p.Visit("table=nim&position=3,4,3")
	p.clickCells(8)
	p.WantPosition("3,4,1")
	p.wantCells("moved", "7")

	p.Visit("table=huge&position=11,2,2")
	p.clickCells(14, 14)
	p.WantPosition("11,2,1")
	p.clickCells(8, 8)
	p.WantPosition("8,2,2,1")
	p.reload()
	p.WantPosition("8,2,2,1")
	p.WantText("#history", "Played: 2:1 · 11:2+8")
}

// In Dawson's chess rows of 5, 4, 3, 2 and 1 are worth 3, 0, 2, 1 and 1. In Kayles rows
// of 1, 2 and 3 are worth 1, 2 and 3, so 2,4 is won only by leaving 2,2.
func marksAreTrue(p tab) {
	p.Visit("table=dawson&position=7")
	p.wantMarks("0✕ 1✓ 2✕ 3✓ 4✕ 5✓ 6✕")
	p.clickCells(3)
	p.WantPosition("2,2")

	p.Visit("table=huge&position=xx.xxxx")
	p.wantMarks("0,1✕ 0✓ 1✓ 2,3✓ 2✕ 3,4✕ 3✕ 4,5✓ 4✕ 5✕")
	p.clickCells(3)
	p.wantMarks("2✓ 3✕ 4✕")
	p.Click("#drop", `#board .badge[data-at="4,5"]`)
	p.WantPosition("2,2")
}

func picks(p tab) {
	p.Visit("table=pairs&position=4")
	p.clickCells(0)
	p.wantCells("partner", "1")
	p.clickCells(1)
	p.WantText("#history", "Played: 4:2")

	p.Visit("table=huge&position=5")
	p.clickCells(1)
	p.WantPart("#choices", "Pick it again to take just this one")
	p.Click("#drop")
	p.wantCells("picked", "")

	p.Visit("table=cram&hints=off&move=c1-c2")
	p.clickCells(0)
	p.wantCells("partner", "1 3")
	p.clickCells(2) // a covered square
	p.wantCells("picked", "")
	p.clickCells(0, 0)
	p.wantCells("picked", "")
	p.clickCells(3, 0)
	p.WantText("#history", "Played: c1-c2 · a1-a2")
}

func doubleClick(p tab) {
	p.Visit("table=connect4")
	p.clickCells(0)
	p.ClickAgain()
	p.clickCells(3)
	p.WantText("#history", "Played: 1 · 4")

	// With another click between them, two clicks on one square are no double click.
	p.Visit("table=hexapawn")
	p.clickCells(8, 5)
	p.Hurried = true
	p.clickCells(1, 5)
	p.Hurried = false
	p.WantText("#history", "Played: c3-c2 · b1-c2")

	p.Visit("sum&term=*1&term=*2&term=*3&hints=off")
	p.Click("#terms button")
	p.ClickAgain()
	p.WantAll("#terms .term", "e.textContent", "*2 *3")
	p.Choose("#term-table", "*")
	p.Click("#term-form button")
	p.ClickAgain()
	p.WantAll("#terms .term", "e.textContent", "*2 *3 *5")
}

func lastMoveAndLine(p tab) {
	p.Visit("table=xo&move=a1&move=a2&move=b2&move=a3")
	p.wantCells("moved", "6")
	p.wantCells("marked", "")
	p.clickMove("c3")
	p.wantCells("moved", "8")
	p.wantCells("marked", "0 4 8")
	p.photograph("line")

	p.Visit("table=dots&move=a1-b1")
	p.wantCells("moved", "1")
	p.Visit("table=bar&move=r1c3&move=r2c2")
	p.wantCells("moved", "1")

	var moves strings.Builder
	for heap := 100; heap > 40; heap-- {
		fmt.Fprintf(&moves, "&move=%d:%d", heap, heap-1)
	}
	p.Visit("table=nim&position=100" + moves.String())
	p.WantText("#history b", "41:40")
	p.Until(`((e) => e.scrollTop > 0 && e.scrollTop + e.clientHeight >= e.scrollHeight - 1)(document.getElementById("history"))`)

	// Another table's board takes nothing from this one.
	const frame = `document.querySelector(".board.marks")?.getAttribute("viewBox")`
	p.Evaluate(`location.hash = "table=xo&move=a1"`, nil)
	p.Until(frame)
	followed := p.Read(frame)
	p.reload()
	p.Until(frame + " === " + browsertest.Quote(followed))
}

func keyboard(p tab) {
	p.Visit("table=bar")
	p.WantPosition("3,3")
	p.Focus("#position-form button")
	p.Press(browsertest.Next, browsertest.Right, browsertest.Right, browsertest.Enter)
	p.WantPosition("3,2")
	// The keyboard stays on the board, by the cell that has gone.
	p.Press(browsertest.Down, " ")
	p.WantPosition("1,1")
	for _, step := range [][2]string{{"u", "3,2"}, {"r", "1,1"}, {"b", "1"}} {
		p.Press(step[0])
		p.WantPosition(step[1])
	}

	p.Focus("#position")
	p.Press("2x2", browsertest.Enter)
	p.WantPosition("2,2")
	p.Focus("#moves button")
	p.Press(browsertest.Down, browsertest.Up, browsertest.Enter)
	p.WantPosition("2,1")
}

func arrowsReachEveryCell(p tab) {
	for table, cells := range map[string]int{"dots": 12, "graph": 5} {
		p.Visit("table=" + table)
		p.Focus(`#board [tabindex="0"]`)
		reached := map[string]bool{}
		for _, key := range []string{browsertest.Left, browsertest.Right} {
			for range cells {
				p.Press(key)
				reached[p.Read("document.activeElement.dataset.cell")] = true
			}
		}
		if len(reached) != cells {
			p.T.Errorf("%s: the arrows reach %v, not %d cells", table, reached, cells)
		}
	}
}

// The computer answers a move in one of two equal heaps with the same in the other.
func keysWhileWaiting(p tab) {
	p.Resize(1280, 700)
	p.Visit("table=nim&position=4,4&side=1")
	p.Focus(`#board [tabindex="0"]`)
	top := p.Read("String(scrollY)")
	func() {
		p.held.Lock()
		defer p.held.Unlock()
		p.Press(browsertest.Right, browsertest.Right, browsertest.Right, " ", browsertest.Left, " ", "b")
	}()
	p.WantText("#history", "Played: 4:3 · 4:3 · 3:1 · 3:1 · 1:0 · 1:0")
	p.Until("document.documentElement.scrollHeight > innerHeight && scrollY === " + top)
}
