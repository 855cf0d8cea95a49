package mill

import (
	"github.com/parlor/parlor/games"
)

// fewestMen is how many men a side needs for a mill. With just so many, they move anywhere.
const fewestMen = 3

// position is a [kit.Position] of any variant.
type position struct {
	Rules ruleset `json:"v"`
	// Men has each seat's men on the board, and Hand counts those yet to be placed.
	Men  [2]points  `json:"m"`
	Hand [2]uint8   `json:"h"`
	Next games.Seat `json:"n,omitempty"`
	// Special has the men that are stars, or the pawn, which is nobody's man.
	Special points `json:"s,omitempty"`
	// Barred has the men that a star may not swap back with, or the pawn if it just moved.
	Barred points     `json:"b,omitempty"`
	Last   games.Move `json:"l,omitempty"`

	// halted is set only for drawing, when a round has ended although there are moves.
	halted bool
}

func opening(rules ruleset, first games.Seat) position {
	p := position{Rules: rules, Hand: [2]uint8{rules.men, rules.men}, Next: first}
	if rules.pawn {
		p.Special = rules.at(rules.size.Div(2)).set()
	}
	return p
}

func (p position) Turn() games.Seat { return p.Next }

// Key tells all of a variant's positions apart. It is stored, so it must not change.
// Special and Barred occur only on small boards, and use the bits that those leave free.
func (p position) Key() uint64 {
	const spare = maxPoints / 2
	men := uint64(p.Men[0]|p.Special<<spare) | uint64(p.Men[1]|p.Barred<<spare)<<maxPoints
	return men | (uint64(p.Hand[0])|uint64(p.Hand[1])<<4|uint64(p.Next)<<8)<<(2*maxPoints)
}

// progress says whether a man was placed or taken.
func progress(before, after position) bool {
	return before.Hand != after.Hand || before.left(after.Next) != after.left(after.Next)
}

func (p *position) free() points { return p.Rules.every &^ (p.Men[0] | p.Men[1] | p.Special) }
func (p *position) pawn() points { return p.Special &^ (p.Men[0] | p.Men[1]) }

// left counts a seat's men, on the board and in hand.
func (p *position) left(seat games.Seat) int { return p.Men[seat].count() + int(p.Hand[seat]) }

func (p *position) placing() bool { return p.Hand[p.Next] > 0 }

// flies says whether a seat's men may move to any free point, once they are placed.
func (p *position) flies(seat games.Seat) bool {
	return p.Rules.roams || p.Rules.takes() && p.left(seat) == fewestMen
}

// movable has the pieces that the seat to move may pick up, some of which may be blocked.
func (p *position) movable() points {
	pieces := p.pawn() &^ p.Barred
	if !p.placing() {
		pieces |= p.Men[p.Next]
	}
	return pieces
}

// reach has the points that one of the movable pieces can go to.
func (p *position) reach(from point) points {
	switch {
	case p.Rules.star && p.Special.has(from):
		return p.free() | p.Men[1-p.Next]&^(p.Special|p.Barred)
	case p.flies(p.Next):
		return p.free()
	}
	return p.free() & p.Rules.neighbours[from]
}

// mill has the points of the mills that a move would close, which earn a man.
func (p *position) mill(from, to point) points {
	if !p.Rules.takes() {
		return 0
	}
	return p.Rules.closed(p.Men[p.Next]&^from.set(), to)
}

// exposed has the enemy men that a mill may take.
func (p *position) exposed() points {
	enemy := p.Men[1-p.Next]
	if _, safe := p.Rules.full(enemy); safe != enemy {
		return enemy &^ safe
	}
	return enemy
}

// winningLines has the points of a seat's lines, if they are enough to win.
func (p *position) winningLines(seat games.Seat) points {
	if p.Rules.takes() {
		return 0
	}
	if lines, filled := p.Rules.full(p.Men[seat]); lines >= p.Rules.goal {
		return filled
	}
	return 0
}

// winner is the seat that has won, or NoSeat.
func (p *position) winner() games.Seat {
	switch mover := 1 - p.Next; {
	case p.winningLines(p.Next) != 0: // The mover's own swap made this line.
		return p.Next
	case p.winningLines(mover) != 0, p.left(p.Next) < fewestMen, p.blocked():
		return mover
	}
	return games.NoSeat
}

func (p *position) blocked() bool {
	for from := range p.movable().all() {
		if p.reach(from) != 0 {
			return false
		}
	}
	return !p.placing()
}

// Moves puts those that make or block a line first, which shortens a search.
func (p position) Moves() []games.Move {
	if p.winner() != games.NoSeat {
		return nil
	}
	// The reach of each piece, where that of a man in hand is from nowhere.
	var reach [maxPoints + 1]points
	sources, total := make([]point, 0, maxPoints), 0
	if p.placing() {
		sources, reach[nowhere], total = append(sources, nowhere), p.free(), p.free().count()
	}
	for from := range p.movable().all() {
		reach[from] = p.reach(from)
		sources, total = append(sources, from), total+reach[from].count()
	}
	making, blocking := p.Rules.gaps(p.Men[p.Next]), p.Rules.gaps(p.Men[1-p.Next])
	moves := make([]games.Move, 0, total)
	for _, targets := range [...]points{making, blocking &^ making, ^(making | blocking)} {
		for _, from := range sources {
			for to := range (reach[from] & targets).all() {
				if !making.has(to) || p.mill(from, to) == 0 {
					moves = append(moves, p.Rules.spell(action{from, to, nowhere}))
					continue
				}
				for take := range p.exposed().all() {
					moves = append(moves, p.Rules.spell(action{from, to, take}))
				}
			}
		}
	}
	return moves
}

func (p position) Play(move games.Move) position {
	a, mover, other := p.Rules.action(move), p.Next, 1-p.Next
	from, to := a.from.set(), a.to.set()
	p.Barred &= p.Men[mover] &^ from
	switch {
	case a.from == nowhere:
		p.Hand[mover]--
		p.Men[mover] |= to
		if p.Rules.star && p.Hand[mover] == 0 {
			p.Special |= to
		}
	case from == p.pawn():
		p.Barred = to
	case p.Men[other].has(a.to):
		p.Men[other] ^= from | to
		p.Barred |= from
		fallthrough
	default:
		p.Men[mover] ^= from | to
	}
	if p.Special.has(a.from) {
		p.Special ^= from | to
	}
	p.Men[other] &^= a.take.set()
	p.Next, p.Last = other, move
	return p
}
