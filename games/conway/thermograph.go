package conway

// A Thermograph shows what a game is worth as each move is taxed more: its
// stops when it is cooled by t, for every t from 0 up. The two walls meet at
// the temperature, and above it both stand at the mean.
type Thermograph struct {
	// Temperature follows CGSuite for the games that are not hot: an integer has
	// -1, m/2^k has -1/2^k, and a number plus an infinitesimal has 0.
	Temperature, Mean Number
	// Walls holds the corners of Left's wall and of Right's, from the stop at t = 0
	// up to where they meet.
	Walls [2][]Corner
}

// A Corner is a point of a wall.
type Corner struct{ Temperature, Value Number }

// Thermograph returns f's thermograph, with its temperature and its mean.
func (f Form) Thermograph() (t Thermograph, err error) {
	defer f.arena.catch(&err)
	own := f.arena.thermograph(f.id)
	t = Thermograph{Temperature: own.temperature, Mean: own.mean()}
	for _, s := range sides {
		t.Walls[s] = make([]Corner, len(own.walls[s]))
		for i, p := range own.walls[s] {
			t.Walls[s][i] = Corner{p.t, p.value.seenBy(s)}
		}
	}
	return t, nil
}

// A thermograph holds each wall as its own player sees it, so that both fall.
type thermograph struct {
	temperature Number
	walls       [2]trajectory
}

func (t *thermograph) mean() Number { return t.walls[Left][len(t.walls[Left])-1].value }

// A trajectory is a function of t >= 0, in straight pieces of which the last has no end.
type trajectory []piece

// A piece starts at t with a value, which then stays or falls as fast as t rises.
type piece struct {
	t, value Number
	falls    bool
}

// from returns the rest of p from t on.
func (p piece) from(t Number) piece {
	if p.falls {
		p.value = p.value.sub(t.sub(p.t))
	}
	p.t = t
	return p
}

// with extends a trajectory by a piece that starts on it.
func (tr trajectory) with(p piece) trajectory {
	if n := len(tr); n > 0 && tr[n-1].t == p.t {
		tr = tr[:n-1]
	}
	if n := len(tr); n > 0 && tr[n-1].falls == p.falls {
		return tr
	}
	return append(tr, p)
}

// forever is past every temperature.
var forever = Integer(4 * MaxNumber)

// together calls visit for each span in which both f and g are straight, until it returns false.
func together(f, g trajectory, visit func(p, q piece, end Number) bool) {
	for t := (Number{}); t != forever; {
		end := forever
		for _, tr := range [...]trajectory{f, g} {
			if len(tr) > 1 && tr[1].t.Compare(end) < 0 {
				end = tr[1].t
			}
		}
		if !visit(f[0].from(t), g[0].from(t), end) {
			return
		}
		if t = end; len(f) > 1 && f[1].t == t {
			f = f[1:]
		}
		if len(g) > 1 && g[1].t == t {
			g = g[1:]
		}
	}
}

// upper returns the greater of f and g at every t.
func upper(f, g trajectory) (tr trajectory) {
	together(f, g, func(high, low piece, end Number) bool {
		if high.value.Compare(low.value) < 0 {
			high, low = low, high
		}
		tr = tr.with(high)
		if cross := high.t.add(high.value.sub(low.value)); high.falls && !low.falls && cross.Compare(end) < 0 {
			tr = tr.with(low.from(cross))
		}
		return true
	})
	return tr
}

func (a *Arena) thermograph(g id) *thermograph {
	if t := a.thermographs[g]; t != nil {
		return t
	}
	t := &thermograph{}
	if v, ok := a.asAtom(g); ok {
		if a.isNumber(g) {
			t.temperature = v.Number.step().neg()
		}
		t.walls = [2]trajectory{{{value: v.Number}}, {{value: v.Number.neg()}}}
	} else {
		t.meet([2]trajectory{a.scaffold(g, Left), a.scaffold(g, Right)})
	}
	a.thermographs[g] = t
	return t
}

// scaffold returns the best that s can get by moving, less the tax.
func (a *Arena) scaffold(g id, s Side) (best trajectory) {
	for _, o := range a.options(g, s) {
		wall := a.thermograph(o).walls[s.Other()]
		a.spend(4 * len(wall))
		taxed := make(trajectory, len(wall))
		for i, p := range wall {
			taxed[i] = piece{p.t, p.value.add(p.t).neg(), !p.falls}
		}
		if best != nil {
			taxed = upper(best, taxed)
		}
		best = taxed
	}
	return best
}

// meet cuts the scaffolds where they first touch, and sets the mast there. They
// do touch, since both end by falling.
func (t *thermograph) meet(scaffolds [2]trajectory) {
	together(scaffolds[Left], scaffolds[Right], func(p, q piece, end Number) bool {
		t.walls = [2]trajectory{t.walls[Left].with(p), t.walls[Right].with(q)}
		// gap becomes the rise in t that closes it.
		gap := p.value.add(q.value)
		switch {
		case p.falls && q.falls:
			gap = gap.half()
		case !p.falls && !q.falls && gap.sign() > 0:
			return true
		}
		if t.temperature = p.t.add(gap); t.temperature.Compare(end) > 0 {
			return true
		}
		for s, last := range [2]piece{p, q} {
			// The top is a corner even of a wall that comes to it upright.
			if wall := t.walls[s]; wall[len(wall)-1].t == t.temperature {
				t.walls[s] = wall[:len(wall)-1]
			}
			t.walls[s] = append(t.walls[s], piece{t: t.temperature, value: last.from(t.temperature).value})
		}
		return false
	})
}
