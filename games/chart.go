package games

// A Charter has a picture of its own for a whole table, and describes it as
// data, so that it can be plotted without knowing any rules.
type Charter interface {
	// Chart asks a table of this game's Rules, which holds the values held, about
	// positions within the extent. It returns any error from probe at once: that
	// is how it is interrupted. It should ask a few million times at most.
	Chart(held Values, probe Probe) (Chart, error)
}

// A Probe looks a position up.
type Probe func(Position) (Worth, error)

// Worth is what a table says of a position. A value that it lacks is 0.
type Worth struct {
	// Lost means that the player to move loses.
	Lost               bool
	Grundy, Remoteness uint64
}

// A Chart is a heat map over two whole-number axes, with marks on it.
type Chart struct {
	// Title says what is shown, and Note how to read it or what was left out.
	Title, Note string
	X, Y        ChartAxis
	// Scale names what the colours measure.
	Scale string
	// Cells has the i-th place of X and the j-th of Y at j*X.Count+i. It is empty
	// in a chart of marks alone.
	Cells []ChartCell
	// Marks are x and y of the places to point out, and MarkName what they are.
	Marks    [][2]int
	MarkName string
}

// A ChartAxis has Count places, Step apart, from First.
type ChartAxis struct {
	Label              string
	First, Step, Count int
}

// A ChartCell is one place of a Chart.
type ChartCell struct {
	Value float64
	// Blank means that the place has no value.
	Blank bool
	// Label is written in the cell, where there is room: short lines of text.
	Label string
}
