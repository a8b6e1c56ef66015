//go:build browser

package web

import (
	"net/url"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/browsertest"
	"github.com/mexbase/mexbase/games"
)

// clickSquares clicks squares of a chessboard, such as e4.
func (p tab) clickSquares(squares ...string) {
	p.T.Helper()
	for _, square := range squares {
		p.clickCells(8*int('8'-square[1]) + int(square[0]-'a'))
	}
}

// A queen would stalemate here. A rook mates: 1. f8=R Kh6 2. Rh8.
func chessByClicks(p tab) {
	p.Visit("table=chess")
	p.Focus("#position")
	p.Press("8/5P1k/5K2/8/8/8/8/8 w", browsertest.Enter)
	p.WantText("#verdict strong", "White mates in 2")
	p.wantMarks("")
	p.clickSquares("f6")
	p.wantMarks("12✓ 20✓ 28= 29= 30=")
	p.photograph("chess")
	p.clickSquares("f7")
	p.WantText("#board .badge", "✓ M2…")
	p.clickSquares("f8")
	p.WantAll("#choices .move", "e.dataset.move + e.firstChild.textContent", "f7f8q= f7f8r✓ f7f8b= f7f8n=")
	p.photograph("promotion")
	p.Click(`#choices [data-move="f7f8r"]`)
	p.wantCells("moved", "5 13")
	p.clickSquares("h7", "h6", "f8", "h8")
	p.WantText("#verdict", "Game over: White wins")
	p.wantCells("marked", "23")
	p.WantText("#history", "Played: f8=R · Kh6 · Rh8#")
}

func settingUp(p tab) {
	p.Visit("table=chess&side=2&position=" + url.QueryEscape("7k/8/8/8/8/8/8/KR6 b"))
	// Black's side of the board is now the near one.
	p.Until(browsertest.Element(cell(7)) + "?.getBoundingClientRect().y > " + browsertest.Element(cell(56)) + "?.getBoundingClientRect().y")
	p.Click("#set-up", "#setup-clear", `.palette [title="White king"]`)
	p.clickSquares("g6")
	p.Click(`.palette [title="White queen"]`)
	p.clickSquares("d4", "d4", "a1")
	p.Press("h") // which must not throw the pieces away
	p.Click("#setup-done")
	p.WantPart("#error", "king")
	p.Click(`.palette [title="Black king"]`)
	p.clickSquares("g8")
	p.Choose("#setup-turn", "1")
	p.photograph("setup")
	p.Click("#setup-done")
	p.WantText("#verdict", "Game over: White wins")
	p.Until(`location.hash.includes(new URLSearchParams({ position: "6k1/8/6K1/8/8/8/8/Q7 w" })) && document.getElementById("error").hidden`)
}

func settingUpStonesAndMen(p tab) {
	p.Visit("table=go")
	p.Click("#set-up", cell(4), `.palette [title="White stone"]`, cell(0))
	p.Choose("#setup-turn", "2")
	p.Click("#setup-done")
	p.WantPosition("o../.x./...:o")

	p.Visit("table=checkers")
	p.Click("#set-up", "#setup-clear", `.palette [title="Black man"]`, cell(17), `.palette [title="White king"]`, cell(26), "#setup-done")
	p.WantPosition("B:WK14:B9")
}

// A position that the table lacks opens in another of the same rules.
func anotherEnding(p tab) {
	p.Visit("table=rook.tb")
	p.Focus("#position")
	p.Press("k7/8/1K6/8/8/8/7Q/8 w", browsertest.Enter)
	p.WantText("#table-name", "chess.tb")
	p.reload()
	p.WantText("#verdict strong", "White mates in 1")
	p.Focus("#position")
	p.Press("k7/8/1K6/8/8/8/6QQ/8 b", browsertest.Enter)
	p.WantPart("#error", "--material KQQvK")
}

// The man on 9 jumps to 18, and must go on to 27.
func checkersByClicks(p tab) {
	p.Visit("table=checkers&position=B:W14,23:B9")
	p.clickCells(17, 35)
	p.wantCells("picked", "17 35")
	p.wantMarks("53✓")
	p.photograph("checkers")
	p.clickCells(53)
	p.WantText("#history", "Played: 9x18x27")
	p.WantText("#verdict", "Game over: Black wins")
}

func repetition(p tab) {
	p.Visit("table=checkers&position=B:WK32:BK1,K2&move=1-5&move=32-28&move=5-1")
	p.Until(`document.getElementById("notice").hidden`)
	p.photograph("kings")
	p.Click(`#moves [data-move="28-32"]`)
	p.WantPart("#notice", "This position repeats the one at the start")

	p.Visit("table=chess&move=a1a2&move=e8e7&move=a2a1&move=e7e8&position=" + url.QueryEscape("4k3/8/8/8/8/8/8/R3K3 w"))
	p.WantPart("#notice", "This position repeats the one at the start")

	// The computer mates in three here, whatever else it could do for ever.
	p.Visit("table=chess&side=2&position=" + url.QueryEscape("4k3/8/4K3/8/8/8/8/4R3 w"))
	p.Until(browsertest.Element("#history b"))
	p.Press("bb")
	p.WantText("#verdict", "Game over: White wins")
}

// Black's A3 takes B3, where White may not take back at once. When both pass, Black
// has three stones and the point between two of them, and White has one stone.
func goByClicks(p tab) {
	p.Visit("table=go&position=.ox/ox./...")
	p.clickCells(0)
	p.wantCells("banned", "1")
	p.wantCells("piece", "0 2 3 4")
	p.photograph("go")
	p.clickCells(1)
	p.Click(`#choices [data-move="pass"]`)
	p.WantText("#history", "Played: A3 · pass")
	p.wantCells("banned", "")
	p.Click(`#choices [data-move="pass"]`)
	p.WantText("#verdict", "Game over: Black wins by 3")
	p.photograph("goend")
}

func scriptBoard(p tab) {
	p.Visit("table=hexapawn")
	p.WantText("#game-name", "Hexapawn")
	p.Click("#rules summary")
	p.WantPart("#about", "A pawn steps forwards")
	p.clickCells(8, 5, 1)
	// Player 2 wins Hexapawn, and after a pawn on the edge only by taking it.
	p.wantMarks("4✕ 5✓")
	p.photograph("hexapawn")
	p.clickCells(5)
	p.WantText("#history", "Played: c3-c2 · b1-c2")
	p.wantCells("moved", "1 5")
}

// Each style of board fits the window, its marks can be read, and a game is played out by clicks.
func everyStyle(p tab) {
	for _, c := range []struct {
		name, link string
		style      games.Style
	}{
		{"chomp", "bar", games.StyleChocolate},
		{"kayles", "huge&position=7,1", games.StyleTokens},
		{"wythoff", "wythoff&position=3,4", games.StyleTokens},
		{"divisors", "divisors", games.StyleNumbers},
		{"xo", "xo&move=a1&move=b1", games.StyleMarks},
		{"connect4", "connect4&move=1&move=2&move=3", games.StyleDiscs},
		{"cram", "cram", games.StyleDominoes},
		{"dots", "dots&move=a1-b1&move=b1-c1&move=a1-a2&move=c1-c2&move=a3-b3&move=b3-c3", games.StyleLines},
		{"graph", "graph", games.StyleGraph},
		{"pawns", "hexapawn", games.StyleGrid},
	} {
		p.Visit("table=" + c.link)
		p.Until(browsertest.Element(".board." + string(c.style)))
		p.Until(`document.documentElement.scrollWidth <= innerWidth`)
		p.clickTrueMark()
		p.photograph(c.name)
		for !strings.HasPrefix(p.Read(browsertest.Element("#verdict")+".textContent"), "Game over") {
			p.clickTrueMark()
		}
	}
}

// clickTrueMark makes a move by clicks, and holds the verdict to the mark on the last cell.
func (p tab) clickTrueMark() {
	p.T.Helper()
	const played = `String(document.querySelectorAll("#history bdi").length)`
	before, mover := p.Read(played), p.Read(browsertest.Element("#players .active")+".textContent.slice(0, 8).toLowerCase()")
	var next struct {
		Cell int
		Mark string
	}
	for p.Read(played) == before {
		p.Until(`[...document.querySelectorAll(".badge text")].every((e) => e.getAttribute("font-size") * e.getScreenCTM().a >= 9)`)
		p.Evaluate(`(() => {
			const mark = (e) => document.querySelector('.badge[data-at="' + e.dataset.cell + '"]')?.textContent;
			const open = [...document.querySelectorAll(".cell[role]")], marked = open.filter(mark);
			const cells = marked.length > 0 ? marked : open, e = cells[Math.floor(cells.length / 3)];
			return { cell: Number(e.dataset.cell), mark: mark(e) };
		})()`, &next)
		p.clickCells(next.Cell)
		p.Until("true")
	}
	verdict, sign := strings.ToLower(p.Read(browsertest.Element("#verdict strong")+".textContent")), "✕"
	if strings.Contains(verdict, "draw") {
		sign = "="
	} else if strings.Contains(verdict, mover) {
		sign = "✓"
	}
	if !strings.HasPrefix(next.Mark, sign) {
		p.T.Fatalf("at %s, %s clicked the mark %q, and then: %s", p.Read("location.hash"), mover, next.Mark, verdict)
	}
}
