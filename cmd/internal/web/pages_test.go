//go:build browser

package web

import (
	"net/url"

	"github.com/mexbase/mexbase/cmd/internal/browsertest"
)

// Nim's 3,5 is *6, and with *2 makes *4, which only taking 4 of the 5 brings to 0.
func sumBuilder(p tab) {
	p.Visit("table=nim&position=3,5")
	p.Click("#add-term")
	p.WantText("#terms b", "*6")
	p.Choose("#term-table", "*")
	p.Focus("#term-position")
	p.Press("2", browsertest.Enter)
	p.WantAll("#sum-moves .win .name", "e.textContent", "3,5 → 3,1")
	p.WantText("#sum-move-count", "10")
	p.photograph("sum")
	p.Click("#sum-moves button")
	p.WantText("#sum-verdict", "Player 1 can winPlayer 2 to move · P-position · Grundy value *0")
	p.WantText("#sum-move-count", "6")

	p.Visit("sum&term=*9007199254740993")
	p.WantText("#terms b", "*9007199254740993")

	// Faulty terms can be removed one by one.
	p.Visit("sum&term=nim:y&term=nim:z&term=*1")
	p.WantPart("#error", "term 1")
	p.Click("#terms button", "#terms button")
	p.WantAll("#terms b", "e.textContent", "*1")

	p.build("at 9:30.tb", "nim", "max=9")
	p.Visit("position=5&table=" + url.QueryEscape("at 9:30.tb"))
	p.Click("#add-term")
	p.WantText("#terms b", "*5")
}

// Without its poison, Chomp's 2 is *1. The computer copies each move.
func sumAgainstComputer(p tab) {
	p.Visit("sum&term=nim:2&term=*2&term=bar:2&term=*1&side=1")
	p.WantText("#sum-move-count", "6")
	p.Click(`#sum-moves [data-move="3:r1c2"]`)
	p.WantAll("#terms b", "e.textContent", "*2 *2 *0 *0")
	p.Click(`#sum-moves [data-move="1:2:0"]`)
	p.WantText("#sum-verdict", "Game over: player 2 wins")
	p.reload()
	p.WantText("#sum-history", "Played: r1c2 in 3 · *0 in 4 · 2:0 in 1 · *0 in 2")
	p.Click("#sum-undo")
	p.WantAll("#terms b", "e.textContent", "*2 *2 *0 *0")
}

func libraryPage(p tab) {
	for _, code := range []string{"0.6", "0.16", "0.137", "0.161", "0.04", "0.4", "0.007", "0.35", "0.106"} {
		p.build("octal-"+code+".tb", "octal", "code="+code, "max=10")
	}
	p.Visit("")
	p.WantText("#shelf .more", "Show all 7")
	p.photograph("library")
	p.Click("#shelf .more")
	p.WantAll("#shelf .card:has(:focus) a bdi", "e.textContent.slice(6)", "0.007 0.04 0.106 0.16 0.161 0.35 0.4")
	for filter, want := range map[string]string{"0.77": "huge", "20 KAYLES": "pairs", "code 0.137 10": "octal-0.137"} {
		p.Focus("#filter")
		p.Press(filter)
		p.WantAll("#shelf a bdi", "e.textContent", want)
	}
	p.Focus("#filter")
	p.Press("pairs")
	p.WantAll("#shelf .holds span", "e.textContent", "--code 0.07 --max 20 outcome, grundy, distance")
}

// Domineering on 2x2 is the switch +-1, and with the number 1 beside it, {2|0}.
func partisanValues(p tab) {
	p.Visit("table=forms&position=2x2")
	p.WantText("#verdict", "Left can winLeft to move · N-position · value +-1 · temperature 1 · mean 0")
	p.Click("#why summary")
	p.WantAll("#explanation .thermograph .stop", "e.textContent", "1 -1 0")
	p.photograph("partisan")
	p.Click("#add-term")
	p.Choose("#term-table", "=")
	p.Focus("#term-position")
	p.Press("1", browsertest.Enter)
	p.WantPart("#sum-verdict", "N-position · value {2|0} · temperature 1 · mean 1")
	p.WantAll("#sum-explanation .thermograph .stop", "e.textContent", "2 0 1")
	p.Until(`[...document.querySelectorAll("#sum .figures")].every((e) => e.scrollWidth <= e.clientWidth)`)
	p.WantAll("#sum-moves .worth", "e.textContent", "2 2 +-1")
	p.photograph("partisan-sum")
	p.Click("#sum-swap")
	p.WantText("#sum-verdict strong", "Right can win")
	p.Choose("#sum-side", "1")
	p.WantPart("#sum-verdict", "Left to move · P-position · value 0")
	p.Click("#sum-moves button")
	p.WantText("#sum-verdict", "Game over: Right wins")

	// Right, who was to move in the game, still is in the sum.
	p.Visit("table=forms&move=a1-a2")
	p.Click("#add-term")
	p.WantPart("#sum-verdict", "Right to move")
}

// In misère Nim, whoever faces an odd number of single tokens loses.
func misereSum(p tab) {
	p.Visit("table=quotient&position=1,1")
	p.Click("#why summary")
	p.WantPart("#explanation .quotient", "quotient")
	p.Click("#add-term")
	p.Choose("#term-table", "quotient.tb")
	p.Focus("#term-position")
	p.Press("2", browsertest.Enter)
	p.WantAll("#sum-moves .win .name", "e.textContent", "2 → 1")
	p.WantPart("#sum-explanation .quotient", "quotient")
	p.photograph("misere-sum")
	p.Press(browsertest.Next, "bbbb")
	p.WantText("#sum-verdict", "Game over: player 1 wins")

	p.Visit("sum&term=quotient:2&term=*1")
	p.WantPart("#error", "only positions of its own game")
}
