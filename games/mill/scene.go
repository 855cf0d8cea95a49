package mill

import "github.com/parlor/parlor/games"

// token is what stands on a point. The first two are the seats' men, and then come their stars.
type token int

const (
	whiteMan token = iota
	redMan
	whiteStar
	redStar
	neutralPawn
	noToken
)

// look is how a point stands out.
type look int

const (
	resting look = iota
	// moved is for a piece that has just moved or is picked up, and for the point that it left.
	moved
	// inLine is for a man of a mill that was just closed, or of a winning line.
	inLine
	// taken is for the point of a man that was just taken.
	taken
	// offered is for what can be picked next, or for the points of a better move.
	offered
	looks
)

// scene is a position as it is shown, whether in tiles, buttons, a picture or code.
type scene struct {
	position
	// marked has the points of each look. Where they overlap, the later look counts.
	marked [looks]points
	// begun is as much of the next move as has been picked.
	begun action
}

// scene marks the last move, and what it led to.
func (p position) scene() scene {
	s, last := scene{position: p, begun: noAction}, p.Rules.action(p.Last)
	s.marked[moved], s.marked[taken] = last.from.set()|last.to.set(), last.take.set()
	if last.take != nowhere {
		s.marked[inLine] = p.Rules.closed(p.Men[1-p.Next], last.to)
	} else if winner := p.winner(); winner != games.NoSeat {
		s.marked[inLine] = p.winningLines(winner)
	}
	return s
}

// drafted is the scene for a seat that is picking its move. A draft is a piece, as "d2",
// or a move that closes a mill, as "d2-d3x". Any other leads to the first step.
func (p position) drafted(draft string) scene {
	s := p.scene()
	if p.halted {
		return s
	}
	var movers points
	for _, move := range p.Moves() {
		a := p.Rules.action(move)
		movers |= a.from.set()
		switch {
		case a.from != nowhere && draft == p.Rules.names[a.from]:
			s.begun, s.marked = action{a.from, nowhere, nowhere}, [looks]points{moved: a.from.set(), offered: p.reach(a.from)}
			return s
		case a.take != nowhere && draft == p.Rules.millDraft(a):
			s.begun = action{a.from, a.to, nowhere}
			s.position = p.Play(p.Rules.spell(s.begun))
			s.marked = [looks]points{moved: a.from.set(), inLine: p.mill(a.from, a.to), offered: p.exposed()}
			return s
		}
	}
	if p.Rules.board != squareBoard { // where the men are the buttons
		s.marked[offered] = movers
	}
	return s
}

func (b *board) millDraft(a action) string {
	return string(b.spell(action{a.from, a.to, nowhere})) + "x"
}

func (s *scene) look(at point) look {
	for l := looks - 1; l > resting; l-- {
		if s.marked[l].has(at) {
			return l
		}
	}
	return resting
}

func (p *position) token(at point) token {
	for seat, men := range p.Men {
		switch {
		case men.has(at) && p.Special.has(at):
			return whiteStar + token(seat)
		case men.has(at):
			return whiteMan + token(seat)
		}
	}
	if p.Special.has(at) {
		return neutralPawn
	}
	return noToken
}
