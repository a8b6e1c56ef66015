//go:build browser

package web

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
