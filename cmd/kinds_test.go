package cmd_test

import "github.com/mexbase/mexbase/tablebase"

// A kind is a row of the matrix: a small table, and what theory or the literature
// says of one of its positions.
type kind struct {
	name string
	// build follows "tablegen build", and info is in the table's description.
	build, info string
	position    string
	result      tablebase.Result
	// value is in the position's lookup, why in its explanation, and plot in the title or note of the table's plot.
	value, why, plot string
	// star is in the sum of the position and *.
	star string
	// theorem holds at every position.
	theorem string
	// export is where an export begins, if play from position reaches too much.
	export []string
	// refuses holds the commands that must refuse, each with its reason. All others must work.
	refuses map[string]refusal
}

type refusal struct {
	exit   int
	reason string
}

const (
	win, draw, loss = tablebase.Win, tablebase.Draw, tablebase.Loss

	rules = "script --file ../data/rules/"
)

func noSum(exit int, reason string) map[string]refusal {
	return map[string]refusal{"sum": {exit, reason}}
}

var kinds = []kind{{
	name: "dense", build: "chomp --rows 3 --cols 3", info: `"index":"dense"`,
	position: "2,2", result: win, value: `"grundy":2`, why: "mex{0, 1} = 2", plot: "Winning first bites", star: `"grundy":3`,
	theorem: `len(p) != 2 or (outcome == "P") == (p[0] == p[1] + 1)`,
}, {
	name: "period", build: "kayles --max 200", info: `"period":{"period":12,"preperiod":71}`,
	position: "300", result: win, value: `"grundy":4`, why: "the mex is 4", plot: "12", star: `"grundy":5`,
	theorem: `p < 71 or grundy == [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][p % 12]`, export: []string{"--start", "7"},
}, {
	name: "discovered", build: "connect4 --rows 2 --cols 4", info: `"index":"discovered"`,
	position: "start", result: draw, value: `"minimax":0`, why: "draw", plot: "distance",
	theorem: `p.count(".") >= distance`, refuses: noSum(2, "not an impartial game"),
}, {
	name: "parts", build: "node-kayles --family path:7", info: `"index":"discovered"`,
	position: "1-3,5-7", result: loss, value: `"grundy":0`, why: "xor", plot: "distance", star: `"grundy":1`,
	theorem: `grundy <= distance`,
}, {
	name: "scoring", build: "dots-and-boxes --rows 1 --cols 1", info: `"kind":"scoring"`,
	position: "start", result: loss, value: `"final_margin":-1`, why: "-1", plot: "distance",
	theorem: `distance == 0 or score == (1 if distance % 2 == 1 else -1)`, refuses: noSum(2, "scoring"),
}, {
	name: "misere", build: "nim --total 8 --misere", info: `"kind":"misere"`,
	position: "1,1", result: win, value: `"remoteness":2`, why: "N-position", plot: "distance",
	theorem: `len(p) != 2 or (outcome == "P") == (p[0] == p[1] and p[0] > 1)`, refuses: noSum(2, "misère"),
}, {
	name: "script", build: rules + "silver-dollar.star --param coins=2 --param squares=7", info: `"index":"recorded"`,
	position: "(2,6)", result: win, value: `"grundy":3`, why: "= 3", plot: "Grundy values", star: `"grundy":2`,
	theorem: `grundy == p[1] - p[0] - 1`,
}, {
	name: "script-parts", build: rules + "arc-kayles.star --param vertices=10", info: `"name":"Arc Kayles"`,
	position: "4+6", result: win, value: `"grundy":1`, why: "xor", plot: "Grundy values", star: `"grundy":0`,
	theorem: `grundy == [0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3][p]`,
}, {
	name: "script-symmetry", build: rules + "hex.star --param size=2", info: `"symmetry":"half-turn"`,
	position: "start", result: win, value: `"remoteness":3`, why: "win", plot: "distance",
	theorem: `result != "draw"`, refuses: noSum(3, "without canonical values"),
}, {
	name: "explicit", build: "explicit --file ../data/graphs/take-away.csv", info: `"game":"explicit"`,
	position: "5", result: win, value: `"grundy":2`, why: "mex{0, 1} = 2", plot: "distance", star: `"grundy":3`,
	theorem: `grundy == int(p) % 3`,
}, {
	name: "cycles", build: rules + "three-mens-morris.star", info: `"cycles":"draw"`,
	position: "start", result: draw, value: `"distance":null`, why: "draw", plot: "remoteness",
	theorem: `(remoteness == None) == (result == "draw")`, refuses: noSum(2, "not an impartial game"),
}, {
	name: "infinite", build: "explicit --file testdata/loops.csv --cycles draw", info: `"cycles":"draw"`,
	position: "stay", result: win, value: `"infinite_grundy":[0]`, why: "∞(0)", plot: "remoteness", star: `"infinite_grundy":[1]`,
	theorem: `infinite_grundy == None or (outcome == "N") == (0 in infinite_grundy)`,
}, {
	name: "go", build: "go --rows 1 --cols 3", info: `"index":"tiered"`,
	position: "start", result: win, value: `"final_margin":3`, why: "B1", plot: "remoteness",
	theorem: `abs(score) <= 3`, refuses: noSum(2, "scoring"),
}, {
	name: "chess", build: "chess --material KRvK", info: `"index":"tiered"`,
	position: "k7/8/2K5/8/8/8/8/7R w", result: win, value: `"remoteness":3`, why: "win", plot: "remoteness",
	theorem: `result == "draw" or remoteness <= 32`, export: []string{"--start", "k7/8/2K5/8/8/8/8/7R w", "--strategy", "1"},
	refuses: noSum(2, "not an impartial game"),
}, {
	name: "checkers", build: "checkers --pieces 2", info: `"index":"tiered"`,
	position: "B:W15:B10", result: win, value: `"move":"10x19"`, why: "10x19", plot: "remoteness",
	theorem: `result == "draw" or (remoteness % 2 == 1) == (result == "win")`, refuses: noSum(2, "not an impartial game"),
}, {
	name: "canonical", build: "domineering --rows 3 --cols 3 --values canonical", info: `"index":"regions"`,
	position: "2x3", result: win, value: `"value":"{2|-1/2}"`, why: "{2|-1/2}", plot: "temperature 1", star: `"value":"{2*|-1/2*}"`,
	theorem: `(result == "win") == (canonical.outcome in ("L", "N"))`,
}, {
	name: "script-canonical", build: rules + "toads-and-frogs-parts.star --param strip=TFT.TFF --values canonical", info: `"canonical"]`,
	position: "start", result: win, value: `"value":"^"`, why: "^", plot: "temperature 0", star: `"value":"^*"`,
	theorem: `temperature >= -1 and (mean <= 0 or canonical.outcome in ("L", "N"))`,
}, {
	name: "quotient", build: "kayles --misere --max 200", info: `"order":40`,
	position: "2,6,11,135,140", result: win, value: `"outcome":"N"`, why: "P-portion", plot: "distance",
	theorem: `(outcome == "P") == (p in (1, 4, 9, 12, 20))`, export: []string{"--start", "4,5"}, refuses: noSum(2, "misère"),
}}
