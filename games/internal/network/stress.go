package network

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A spring wants two vertices as far apart on the page as they are in the graph.
type spring struct {
	u, v           int
	length, weight float64
}

// stressLayout places the vertices by stochastic gradient descent on the stress,
// the weighted squared error of all springs. It keeps the best of a few seeded
// tries, fewer for a large graph, so that a lookup never waits for it.
func (g *Graph) stressLayout() []point {
	const sweeps, budget = 30, 4000
	springs, longest := g.springs()
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // the layout must repeat
	var best []point
	least := math.Inf(1)
	for range min(8, 1+budget/(1+len(springs))) {
		places := make([]point, g.Len())
		for v := range places {
			places[v] = point{random.Float64(), random.Float64()}
		}
		random.Shuffle(len(springs), func(i, j int) { springs[i], springs[j] = springs[j], springs[i] })
		// The step starts where it satisfies the weakest spring at once.
		step := longest * longest
		cooling := math.Pow(0.02/step, 1.0/(sweeps-1))
		for range sweeps {
			for _, s := range springs {
				s.pull(places, min(1, step*s.weight))
			}
			step *= cooling
		}
		stress := 0.0
		for _, s := range springs {
			_, apart := s.span(places)
			stress += s.weight * (apart - s.length) * (apart - s.length)
		}
		if stress < least {
			best, least = places, stress
		}
	}
	return g.makeRoom(fit(level(best)), springs)
}

// makeRoom moves vertices in the unit square apart, far enough to be picked, and
// in a small graph off the edges that they would seem to be on.
func (g *Graph) makeRoom(places []point, springs []spring) []point {
	room := min(0.14, 0.5/math.Sqrt(float64(g.Len())))
	edges := g.edges()
	if len(edges) > 60 {
		edges = nil
	}
	for range 12 {
		for _, e := range edges {
			for v := range places {
				if v != e[0] && v != e[1] {
					places[v] = clearOf(places[v], places[e[0]], places[e[1]], room/2.5)
				}
			}
		}
		for _, s := range springs {
			if _, apart := s.span(places); apart < room {
				s.length = room
				s.pull(places, 1)
			}
		}
	}
	return places
}

// clearOf returns p, moved halfway to a gap from the segment ab if it is nearer.
func clearOf(p, a, b point, gap float64) point {
	length := max(math.Hypot(b.x-a.x, b.y-a.y), 1e-9)
	unit := point{(b.x - a.x) / length, (b.y - a.y) / length}
	along, off := (p.x-a.x)*unit.x+(p.y-a.y)*unit.y, (p.y-a.y)*unit.x-(p.x-a.x)*unit.y
	if along <= 0 || along >= length || math.Abs(off) >= gap {
		return p
	}
	by := (math.Copysign(gap, off) - off) / 2
	return point{p.x - by*unit.y, p.y + by*unit.x}
}

func (s spring) span(places []point) (along point, apart float64) {
	along = point{places[s.u].x - places[s.v].x, places[s.u].y - places[s.v].y}
	return along, max(math.Sqrt(along.x*along.x+along.y*along.y), 1e-9)
}

// pull moves both ends so as to remove a share of the spring's error.
func (s spring) pull(places []point, share float64) {
	along, apart := s.span(places)
	by := share * (apart - s.length) / (2 * apart)
	u, v := &places[s.u], &places[s.v]
	u.x, u.y = u.x-by*along.x, u.y-by*along.y
	v.x, v.y = v.x+by*along.x, v.y+by*along.y
}

// springs joins every pair of vertices. Those in different components count as
// a little more than half the longest distance apart, which keeps them in view.
func (g *Graph) springs() (springs []spring, longest float64) {
	longest = 1
	for u := range g.labels {
		distance := make([]float64, g.Len())
		seen := Single(u)
		for frontier, d := seen, 1.0; !frontier.Empty(); d++ {
			var next Set
			for ; !frontier.Empty(); frontier = frontier.Rest() {
				next = next.Or(g.neighbours[frontier.First()])
			}
			frontier, seen = next.Minus(seen), seen.Or(next)
			for rest := frontier; !rest.Empty(); rest = rest.Rest() {
				distance[rest.First()] = d
			}
		}
		longest = max(longest, slices.Max(distance))
		for v := range u {
			springs = append(springs, spring{u: u, v: v, length: distance[v]})
		}
	}
	for i := range springs {
		s := &springs[i]
		if s.length == 0 {
			s.length = longest/2 + 1.5
		}
		s.weight = 1 / (s.length * s.length)
	}
	return springs, longest + 1
}

// level turns a layout so that its longest axis lies across the page.
func level(places []point) []point {
	var centre point
	for _, p := range places {
		centre = point{centre.x + p.x/float64(len(places)), centre.y + p.y/float64(len(places))}
	}
	var xy, spread float64
	for _, p := range places {
		x, y := p.x-centre.x, p.y-centre.y
		xy, spread = xy+x*y, spread+x*x-y*y
	}
	sin, cos := math.Sincos(math.Atan2(2*xy, spread) / 2)
	for v, p := range places {
		places[v] = point{p.x*cos + p.y*sin, p.y*cos - p.x*sin}
	}
	return places
}
