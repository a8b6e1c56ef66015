package network

import "github.com/mexbase/mexbase/games"

// A Symmetry folds sets of vertices that induce the same graph: the turns and
// reflections of a family and, on a board, one shape wherever it stands. The
// zero Symmetry folds nothing.
type Symmetry struct {
	// images[i][v] is where the i-th automorphism takes v. With the identity
	// they form a group.
	images [][]uint8
	// rows is the height of a board, or 0, and bottom is its first row.
	rows   uint
	bottom Set
}

// Symmetry returns what is known of g's symmetry: nothing, for a file's graph.
func (g *Graph) Symmetry() Symmetry {
	var s Symmetry
	f := g.family
	if f == nil {
		return s
	}
	// Both a board and a set of rings number their vertices n*major + minor.
	add := func(to func(major, minor int) (int, int)) {
		image := make([]uint8, g.Len())
		for v := range image {
			major, minor := to(v/f.n, v%f.n)
			image[v] = uint8(f.n*major + minor)
		}
		s.images = append(s.images, image)
	}
	if !f.isBoard() {
		for turn := range f.n {
			if turn > 0 {
				add(func(ring, i int) (int, int) { return ring, (i + turn) % f.n })
			}
			add(func(ring, i int) (int, int) { return ring, (f.n - i + turn) % f.n })
		}
		return s
	}
	s.rows = uint(f.n)
	for col := range f.m {
		s.bottom = s.bottom.Or(Single(col * f.n))
	}
	const flipCols, flipRows, transpose = 1, 2, 4
	for way := 1; way < transpose || way < 2*transpose && f.n == f.m; way++ {
		add(func(col, row int) (int, int) {
			if way&flipCols != 0 {
				col = f.m - 1 - col
			}
			if way&flipRows != 0 {
				row = f.n - 1 - row
			}
			if way&transpose != 0 {
				return row, col
			}
			return col, row
		})
	}
	return s
}

// Fold returns the least of the sets that the symmetry makes equal to set.
func (s *Symmetry) Fold(set Set) Set {
	if len(s.images) == 0 || set.Empty() {
		return set
	}
	var buffer [MaxVertices]uint8
	members := buffer[:0]
	for rest := set; !rest.Empty(); rest = rest.Rest() {
		members = append(members, uint8(rest.First()))
	}
	least := s.slide(set)
	for _, to := range s.images {
		var image Set
		for _, v := range members {
			image = image.Or(Single(int(to[v])))
		}
		if image = s.slide(image); games.Key(image).Less(games.Key(least)) {
			least = image
		}
	}
	return least
}

// slide pushes a shape, not empty, into the bottom left corner of its board.
func (s *Symmetry) slide(set Set) Set {
	if s.rows == 0 {
		return set
	}
	for set.And(s.bottom).Empty() {
		set = set.lower(1)
	}
	first := uint(set.First())
	return set.lower(first - first%s.rows)
}
