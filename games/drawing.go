package games

// A Drawer describes its positions as data, which the terminal and the web
// explorer render without knowing any rules.
type Drawer interface {
	// Draw reports false for a position too large to draw.
	Draw(p Position) (Drawing, bool)
}

// Style picks a renderer and its look.
type Style string

// The styles. All but StyleGraph lay their cells out by Row and Col.
const (
	// StyleChocolate is a bar of Piece cells, with one Poison; Gone ones are eaten.
	StyleChocolate Style = "chocolate"
	// StyleTokens is a heap a row, of Piece cells. A heap too long to show is one
	// Piece whose Label is its size.
	StyleTokens Style = "tokens"
	// StyleNumbers is labelled tiles: Piece, Idle or Gone.
	StyleNumbers Style = "numbers"
	// StyleMarks is Empty squares, and Piece cells marked X or O by their Owner.
	StyleMarks Style = "marks"
	// StyleDiscs is an upright frame of Empty holes and owned Piece discs.
	StyleDiscs Style = "discs"
	// StyleDominoes is Empty squares and covered Piece cells; Edges join the two
	// halves of a domino where they are known.
	StyleDominoes Style = "dominoes"
	// StyleLines has a Dot where Row and Col are both even, a box (Empty or
	// Piece) where both are odd, and elsewhere a line, Empty or drawn (Piece).
	StyleLines Style = "lines"
	// StyleGraph is labelled vertices (Empty, owned Piece, or Gone) and Edges.
	StyleGraph Style = "graph"
	// StyleChess is all 64 squares, the eighth rank on top. A Piece's Label is one
	// of K, Q, R, B, N and P, and player 1 is White.
	StyleChess Style = "chess"
	// StyleCheckers is all 64 squares, of which the dark ones have a Name. A Piece
	// is a man, or with the Label K a king, and player 1 is Black.
	StyleCheckers Style = "checkers"
	// StyleGo is the points of a board: Empty, Banned, or a stone (Piece). Player 1 is Black.
	StyleGo Style = "go"
	// StyleGrid is a user's board: Empty squares, Gone ones that are no part of
	// it, and Piece cells whose Label is their character. An Owner only picks a colour.
	StyleGrid Style = "grid"
)

// State is what is in a cell.
type State string

// The states of a cell.
const (
	Empty  State = "empty"
	Piece  State = "piece"
	Poison State = "poison"
	Dot    State = "dot"
	// Idle is still there but can no longer matter.
	Idle State = "idle"
	Gone State = "gone"
	// Banned is empty, but closed for this turn, as by ko.
	Banned State = "banned"
)

// A Drawing is a position as cells. Edges, Marked and Clicks index Cells.
type Drawing struct {
	Style Style    `json:"style"`
	Cells []Cell   `json:"cells"`
	Edges [][2]int `json:"edges,omitempty"`
	// RowLabels (from the top) and ColLabels name the rows and columns as moves do.
	RowLabels []string `json:"row_labels,omitempty"`
	ColLabels []string `json:"col_labels,omitempty"`
	// Marked are the cells to notice: a winning line, a king in check.
	Marked []int `json:"marked,omitempty"`
	// Clicks leave out a move that has no place on the board, such as a pass.
	Clicks []Click `json:"clicks,omitempty"`
	// Setup is nil unless positions can be set up by placing pieces.
	Setup *Setup `json:"setup,omitempty"`
}

// A Setup makes a position from pieces that a user has placed on a drawing.
type Setup struct {
	// Pieces are those that can be placed: a State, an Owner and a Label each.
	Pieces []Cell `json:"pieces"`
	// Spell writes the drawing's cells, each now Empty or one of Pieces, in the
	// game's notation. It need not judge them, since [Game.Parse] reads the text.
	Spell func(cells []Cell, toMove Player) string `json:"-"`
}

// A Cell is one square, token, line or vertex.
type Cell struct {
	// Row counts from 0 at the top and Col from 0 at the left.
	Row int `json:"row"`
	Col int `json:"col"`
	// X and Y place a vertex of StyleGraph in the unit square, Y downwards.
	X     float64 `json:"x,omitempty"`
	Y     float64 `json:"y,omitempty"`
	State State   `json:"state"`
	// Owner is 0 for nobody.
	Owner Player `json:"owner,omitempty"`
	Label string `json:"label,omitempty"`
	// Name is what moves call the cell, where the row and column labels do not say.
	Name string `json:"name,omitempty"`
}

// A Click is a way to make a move by pointing. A move may have several, and
// moves may share their cells, as promotions do; the user is then asked which.
type Click struct {
	Move string `json:"move"`
	// Cells are the one or two cells to pick, in either order: a bite's corner, a
	// domino's halves, the first and last pins that fall. In StyleChess,
	// StyleCheckers and StyleGrid they are any number, picked in order: a piece,
	// and then each square that it lands on.
	Cells []int `json:"cells"`
	// Changes are the cells that the move alters, if not just those.
	Changes []int `json:"changes,omitempty"`
	// As spells the move for the game's [MoveParser] so that it is made at these
	// cells, where Move would make it at others: in the first of two equal heaps.
	As string `json:"as,omitempty"`
}
