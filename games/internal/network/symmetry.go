package network

import "github.com/mexbase/mexbase/games"

// A Symmetry folds sets of vertices that induce the same graph: the turns and
// reflections of a family and, on a board, one shape wherever it stands. The
// zero Symmetry folds nothing.
type Symmetry struct {
	// images[i][v] is where the i-th automorphism takes v. With the identity
	// they form a group. A board has board instead.
	images [][]uint8
	board  *boardSymmetry
}

// Symmetry returns what is known of g's symmetry: nothing, for a file's graph.
func (g *Graph) Symmetry() Symmetry {
	var s Symmetry
	f := g.family
	if f == nil {
		return s
	}
	if f.isBoard() {
		return Symmetry{board: newBoardSymmetry(f.n, f.m)}
	}
	// A set of rings numbers its vertices n*major + minor.
	add := func(to func(major, minor int) (int, int)) {
		image := make([]uint8, g.Len())
		for v := range image {
			major, minor := to(v/f.n, v%f.n)
			image[v] = uint8(f.n*major + minor)
		}
		s.images = append(s.images, image)
	}
	for turn := range f.n {
		if turn > 0 {
			add(func(ring, i int) (int, int) { return ring, (i + turn) % f.n })
		}
		add(func(ring, i int) (int, int) { return ring, (f.n - i + turn) % f.n })
	}
	return s
}

// Fold returns the least of the sets that the symmetry makes equal to set.
func (s *Symmetry) Fold(set Set) Set {
	if s.board != nil && !set.Empty() {
		return s.board.fold(set)
	}
	if len(s.images) == 0 || set.Empty() {
		return set
	}
	var buffer [MaxVertices]uint8
	members := buffer[:0]
	for rest := set; !rest.Empty(); rest = rest.Rest() {
		members = append(members, uint8(rest.First()))
	}
	least := set
	for _, to := range s.images {
		var image Set
		for _, v := range members {
			image = image.Or(Single(int(to[v])))
		}
		if games.Key(image).Less(games.Key(least)) {
			least = image
		}
	}
	return least
}
