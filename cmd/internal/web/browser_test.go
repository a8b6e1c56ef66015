//go:build browser

package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mexbase/mexbase/cmd/internal/browsertest"
	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/script"
)

// A tab is the page, with the server behind it.
type tab struct {
	*browsertest.Tab
	*server
}

// A server is a site whose answers can be made to fail or to wait.
type server struct {
	*site
	failing atomic.Bool
	held    sync.RWMutex
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.held.RLock()
	defer s.held.RUnlock()
	if s.failing.Load() {
		panic(http.ErrAbortHandler)
	}
	s.site.ServeHTTP(w, r)
}

// Where a scenario runs, besides Chromium with a mouse.
const (
	inFirefox = 1 << iota
	byTouch   // at a phone's size, and in Firefox too if it runs there
)

var scenarios = []struct {
	name  string
	test  func(tab)
	where int
}{
	{"ChompByClicks", chompByClicks, inFirefox},
	{"DivisorsByClicks", divisorsByClicks, 0},
	{"HeapsChangeWhereClicked", heapsChangeWhereClicked, inFirefox | byTouch},
	{"MarksAreTrue", marksAreTrue, 0},
	{"Picks", picks, inFirefox | byTouch},
	{"DoubleClick", doubleClick, byTouch},
	{"LastMoveAndLine", lastMoveAndLine, 0},
	{"Keyboard", keyboard, inFirefox},
	{"ArrowsReachEveryCell", arrowsReachEveryCell, 0},
	{"KeysWhileWaiting", keysWhileWaiting, inFirefox},
	{"PerfectOpponent", perfectOpponent, 0},
	{"Link", link, 0},
	{"PositionBox", positionBox, 0},
	{"HiddenHints", hiddenHints, 0},
	{"HugeTable", hugeTable, 0},
	{"ScriptWithoutBoard", scriptWithoutBoard, 0},
	{"ScriptBoard", scriptBoard, 0},
	{"ChessByClicks", chessByClicks, inFirefox | byTouch},
	{"AnotherEnding", anotherEnding, 0},
	{"SettingUp", settingUp, inFirefox},
	{"SettingUpStonesAndMen", settingUpStonesAndMen, 0},
	{"CheckersByClicks", checkersByClicks, inFirefox | byTouch},
	{"GoByClicks", goByClicks, inFirefox | byTouch},
	{"Repetition", repetition, 0},
	{"FailedRequests", failedRequests, inFirefox},
	{"ReplacedTable", replacedTable, 0},
	{"SumBuilder", sumBuilder, 0},
	{"SumAgainstComputer", sumAgainstComputer, inFirefox},
	{"PartisanValues", partisanValues, byTouch},
	{"MisereSum", misereSum, 0},
	{"Library", libraryPage, 0},
	{"HostileLabels", hostileLabels, 0},
	{"EveryStyle", everyStyle, inFirefox | byTouch},
}

func TestBrowser(t *testing.T) {
	library := newSite(t).withChomp().
		build("divisors.tb", "divisors", "n=10").
		build("nim.tb", "nim", "max=100").
		build("huge.tb", "kayles", "max=1000000000000000000").
		build("dawson.tb", "dawsons-chess", "max=20").
		build("pairs.tb", "dawsons-kayles", "max=20").
		build("cram.tb", "cram", "rows=2", "cols=3").
		build("dots.tb", "dots-and-boxes", "rows=2", "cols=2").
		build("graph.tb", "graph", "family=cycle:5").
		build("connect4.tb", "connect4", "rows=2", "cols=4").
		build("xo.tb", "tictactoe").
		build("wythoff.tb", "wythoff", "max=4").
		build("chess.tb", "chess", "material=KPvK").
		build("rook.tb", "chess", "material=KRvK").
		build("checkers.tb", "checkers", "pieces=3").
		build("go.tb", "go", "rows=3", "cols=3").
		build("quotient.tb", "nim", "max=3", "misere=true").
		solve("forms.tb", cmdtest.Game(t, "domineering", "rows=2", "cols=3"), games.Canonical).
		script("kalah").
		script("hexapawn")
	for name, start := range map[string]func(*testing.T) *browsertest.Browser{"Chromium": browsertest.Chromium, "Firefox": browsertest.Firefox} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := &server{site: library}
			listener := httptest.NewServer(s)
			t.Cleanup(listener.Close)
			browser := start(t)
			for _, c := range scenarios {
				run := func(t *testing.T, touch bool) {
					defer s.failing.Store(false)
					p := tab{browser.Open(t, listener.URL+"/"), s}
					if p.Touch = touch; touch {
						p.Resize(360, 740)
					}
					c.test(p)
				}
				if name == "Firefox" && c.where&inFirefox == 0 {
					continue
				}
				t.Run(c.name, func(t *testing.T) { run(t, false) })
				if c.where&byTouch != 0 {
					t.Run(c.name+"ByTouch", func(t *testing.T) { run(t, true) })
				}
			}
		})
	}
}

// script builds the table of one of the example scripts.
func (s *site) script(name string) *site {
	s.t.Helper()
	g, err := script.Spec().Make(games.Args{Params: games.Params{{Name: "file", Value: "../../../data/rules/" + name + ".star"}}})
	check(s.t, err)
	return s.solve(name+".tb", g, 0)
}

// cell selects a cell of the board by its number.
func cell(i int) string { return fmt.Sprintf(`#board [data-cell="%d"] .reach`, i) }

func (p tab) clickCells(cells ...int) {
	p.T.Helper()
	for _, i := range cells {
		p.Click(cell(i))
	}
}

// clickMove clicks the cell of the board that makes a move by itself.
func (p tab) clickMove(move string) {
	p.T.Helper()
	p.Click(fmt.Sprintf("#board [aria-label^=%s] .reach", browsertest.Quote(move+" ")))
}

// wantCells waits for just these cells to have a class.
func (p tab) wantCells(class, cells string) {
	p.T.Helper()
	p.WantAll("#board .cell."+class, "e.dataset.cell", cells)
}

// wantMarks waits for the hints on the board, each its place and its sign.
func (p tab) wantMarks(marks string) {
	p.T.Helper()
	p.Until(`[...document.querySelectorAll("#board .badge")].map((e) => e.dataset.at + e.textContent[0]).sort().join(" ") === ` + browsertest.Quote(marks))
}

// reload follows the page's own address, as someone who is sent the link would.
func (p tab) reload() {
	p.T.Helper()
	p.Visit(strings.TrimPrefix(p.Read("location.hash"), "#"))
}

// photograph saves the page in both themes, if $MEXBASE_SCREENSHOTS names a folder.
func (p tab) photograph(name string) {
	if dir := os.Getenv("MEXBASE_SCREENSHOTS"); dir != "" && strings.Contains(p.T.Name(), "Chromium") {
		file := fmt.Sprintf("%s/%s-%s", dir, name, p.Read("String(innerWidth)"))
		p.Screenshot("main", file+"-dark.png", true)
		p.Screenshot("main", file+"-light.png", false)
	}
}
