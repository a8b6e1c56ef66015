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
)

// A Drawing is a position as cells. Edges and Clicks index Cells.
type Drawing struct {
	Style Style    `json:"style"`
	Cells []Cell   `json:"cells"`
	Edges [][2]int `json:"edges,omitempty"`
	// RowLabels (from the top) and ColLabels name the rows and columns as moves do.
	RowLabels []string `json:"row_labels,omitempty"`
	ColLabels []string `json:"col_labels,omitempty"`
	Clicks    []Click  `json:"clicks,omitempty"`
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
}

// A Click is a way to make a move by pointing. A move may have several.
type Click struct {
	Move string `json:"move"`
	// Cells are the one or two cells to pick: a bite's corner, a domino's halves,
	// the first and last pins that fall.
	Cells []int `json:"cells"`
	// Changes are the cells that the move alters, if not just those.
	Changes []int `json:"changes,omitempty"`
}
