package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

func ofFamily(t testing.TB, name string) *Graph {
	t.Helper()
	g, err := Load(games.Args{Params: games.Params{{Name: "family", Value: name}}}, MaxVertices)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestFamilies(t *testing.T) {
	for _, c := range []struct {
		flag, spelt     string
		vertices, edges int
		// near lists the neighbours of the last vertex.
		near string
	}{
		{"path:1", "path:1", 1, 0, "none"},
		{"Path:007", "path:7", 7, 6, "6"},
		{"cycle:7", "cycle:7", 7, 7, "1,6"},
		{"complete:128", "complete:128", 128, 128 * 127 / 2, "1-127"},
		{"GRID:3X4", "grid:3x4", 12, 3*3 + 2*4, "c3,d2"},
		{"grid:1x28", "grid:1x28", 28, 27, "aa1"},
		{"queens:5x5", "queens:5", 25, 5 * 4 * (5*5 - 1) / 3, "a1,a5,b2,b5,c3,c5,d4,d5,e1-e4"},
		{"queens:2,3", "queens:2x3", 6, 13, "a2,b1,b2,c1"},
		{"petersen:5,2", "petersen", 10, 15, "5,7,8"},
		{"petersen:7,3", "petersen:7,3", 14, 21, "7,10,11"},
	} {
		g := ofFamily(t, c.flag)
		near := g.Format(g.Neighbours(g.Len() - 1).Members())
		if g.family.String() != c.spelt || g.Len() != c.vertices || len(g.edges()) != c.edges || near != c.near {
			t.Errorf("%s is %s with %d vertices, %d edges and neighbours %s; want %+v", c.flag, g.family, g.Len(), len(g.edges()), near, c)
		}
	}
}

func TestBadFamilies(t *testing.T) {
	for flag, want := range map[string]string{
		"wheel:5": "path:7", "": "not known", "path": "path:7", "path:0": "1 or more", "path:-3": "1 or more", "path:3x4": "path:7",
		"cycle:2": "3 or more", "grid:3": "3x4", "grid:3x0": "3x4", "petersen:6,3": "k < n/2", "petersen:7": "petersen:7,2", "petersen:": "k < n/2",
		"queens:12": "limit", "path:129": "limit", "grid:99999999999999999999x2": "limit", "queens:32767": "limit",
	} {
		if _, err := parseFamily(flag, MaxVertices); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", flag, err, want)
		}
	}
}

func TestSymmetriesAreAutomorphisms(t *testing.T) {
	for name, order := range map[string]int{"cycle:9": 18, "complete:4": 8, "grid:3x4": 4, "queens:11": 8, "petersen:8,3": 16} {
		g := ofFamily(t, name)
		symmetry := g.Symmetry()
		images := symmetry.images
		for way := 1; symmetry.board != nil && way < order; way++ {
			to := make([]uint8, g.Len())
			for v := range to {
				s := &symmetry.board.squares[v]
				to[v] = uint8(append(s.flips[:], s.transposed[:]...)[way].First())
			}
			images = append(images, to)
		}
		if len(images)+1 != order {
			t.Errorf("%s has %d symmetries, want %d", name, len(images)+1, order)
		}
		for _, to := range images {
			for _, e := range g.edges() {
				if !g.Neighbours(int(to[e[0]])).Has(int(to[e[1]])) {
					t.Fatalf("%s: %v does not keep the edge %v", name, to, e)
				}
			}
		}
	}
}

func TestFoldSlidesAndTurnsAShape(t *testing.T) {
	g := ofFamily(t, "grid:11x11")
	symmetry := g.Symmetry()
	for shape, want := range map[string]string{"k11": "a1", "j11,k11": "a1,a2", "f9-f11,g11": "a1-a3,b1", "a11,b1": "a11,b1", "none": "none"} {
		lists, err := g.ParseLists(shape)
		if err != nil {
			t.Fatal(err)
		}
		if got := g.FormatSet(symmetry.Fold(SetOf(lists[0]))); got != want {
			t.Errorf("%s folds to %s, want %s", shape, got, want)
		}
	}
}

func TestFoldIsTheLeastImageInTheCorner(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"grid:3x4", "grid:11x11", "grid:2x60", "grid:60x2", "path:128"} {
		g := ofFamily(t, name)
		symmetry, rows, cols := g.Symmetry(), g.family.n, g.family.m
		for range 200 {
			members, want := random.Perm(g.Len())[:1+random.IntN(5)], g.All()
			for way := 0; way < 4 || way < 8 && rows == cols; way++ {
				var ys, xs []int
				for _, v := range members {
					y, x := v%rows*(1-way&2), v/rows*(1-way&1*2)
					if way >= 4 {
						y, x = x, y
					}
					ys, xs = append(ys, y), append(xs, x)
				}
				var image Set
				for i := range members {
					image = image.Or(Single((xs[i]-slices.Min(xs))*rows + ys[i] - slices.Min(ys)))
				}
				if games.Key(image).Less(games.Key(want)) {
					want = image
				}
			}
			if got := symmetry.Fold(SetOf(members)); got != want {
				t.Fatalf("%s: %v folds to %v, want %v", name, members, got.Members(), want.Members())
			}
		}
	}
}

func TestLayoutsKeepVerticesApartAndRepeat(t *testing.T) {
	for _, name := range []string{"path:1", "path:40", "cycle:12", "complete:6", "grid:5x6", "petersen", "petersen:20,3"} {
		natural := ofFamily(t, name)
		asFile := func() *Graph { return &Graph{labels: natural.labels, neighbours: natural.neighbours} }
		if !slices.Equal(asFile().Drawing().Cells, asFile().Drawing().Cells) {
			t.Errorf("%s is drawn in two ways", name)
		}
		for _, g := range []*Graph{natural, asFile(), newGraph(natural.labels)} {
			cells := g.Drawing().Cells
			for v, a := range cells {
				if !(a.X >= 0 && a.X <= 1 && a.Y >= 0 && a.Y <= 1) {
					t.Fatalf("%s: %+v is outside the square", name, a)
				}
				for _, b := range cells[:v] {
					if math.Hypot(a.X-b.X, a.Y-b.Y) < 0.04 {
						t.Errorf("%s: %+v is on top of %+v", name, a, b)
					}
				}
			}
		}
	}
}

func TestStressLayoutUnfoldsAGrid(t *testing.T) {
	g := ofFamily(t, "grid:5x6")
	g.family = nil
	d := g.Drawing()
	var lengths []float64
	for _, e := range d.Edges {
		lengths = append(lengths, math.Hypot(d.Cells[e[0]].X-d.Cells[e[1]].X, d.Cells[e[0]].Y-d.Cells[e[1]].Y))
	}
	if slices.Max(lengths) > 1.3*slices.Min(lengths) {
		t.Errorf("the edges are from %.3f to %.3f long", slices.Min(lengths), slices.Max(lengths))
	}
}
