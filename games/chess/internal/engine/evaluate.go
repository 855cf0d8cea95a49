package engine

import "math"

// pair is a score for the middlegame and one for the endgame, in hundredths of a
// pawn. They are packed so that one addition or multiplication serves both.
type pair int64

// end is one point in the endgame, as 1 is in the middlegame.
const end pair = 1 << 32

func both(middlegame, endgame int) pair { return pair(middlegame) + pair(endgame)*end }

func (s pair) split() (middlegame, endgame int) { return int(int32(s)), int((s + end/2) >> 32) }

// What features of a position are worth.
const (
	bishopPair    = 28 + 48*end
	doubledPawn   = -10 - 20*end
	isolatedPawn  = -11 - 12*end
	openFile      = 16 + 2*end // to a rook, for each side with no pawn on it
	outpost       = 22 + 12*end
	pawnThreat    = 45 + 35*end // a pawn attacks a piece
	lesserThreat  = 28 + 24*end // a piece attacks a dearer one
	hangingThreat = 14 + 16*end // a piece attacks what nothing guards
	pushThreat    = 16 + 14*end // a pawn can safely step up to attack a piece
	backwardPawn  = -7 - 9*end
	exposedPawn   = -9 - 4*end // an isolated or backward pawn that no enemy pawn screens
	badBishop     = -3 - 6*end // for each of its side's pawns on its colour
	longDiagonal  = 18 + 4*end // a bishop sees two squares of the centre
	screenedMinor = 7 + 2*end  // a knight or bishop stands behind a pawn
	tempo         = 15
	// fullPhase is the phase of the opening position. Kings and pawns alone are 0.
	fullPhase = 24
)

var (
	material = [8]pair{pawn: both(78, 108), knight: both(330, 345), bishop: both(350, 365), rook: both(465, 610), queen: both(1000, 1160)}
	// menace is how much a piece that bears on the enemy king adds to the attack.
	menace = [8]int{knight: 5, bishop: 4, rook: 5, queen: 7}
	// passedPawn and linkedPawn go by the pawn's rank.
	passedPawn = [8]pair{1: both(0, 6), both(0, 10), both(0, 20), both(14, 40), both(40, 80), both(85, 135)}
	linkedPawn = [8]pair{1: both(3, 1), both(7, 4), both(9, 7), both(16, 15), both(30, 32), both(50, 55)}
	// shelter goes by how far in front of the king its nearest pawn on a file is.
	shelter = [5]pair{-4, 0, -11, -24, -32}
)

// placement is what a piece on a square adds to White's lead.
var placement = func() (all [2][8][64]pair) {
	for k := pawn; k <= king; k++ {
		for square := range 64 {
			worth := material[k] + squareBonus(k, square&7, square>>3)
			all[white][k][square], all[black][k][square^56] = worth, -worth
		}
	}
	return all
}()

// mobility is what a piece gains by the number of its safe squares. The first few count most.
var mobility = func() (all [8][28]pair) {
	for k, m := range map[kind]struct{ usual, middlegame, endgame float64 }{
		knight: {4, 26, 30}, bishop: {5, 26, 32}, rook: {6, 14, 30}, queen: {11, 11, 30},
	} {
		for n := range all[k] {
			more := math.Sqrt(float64(n+1)) - math.Sqrt(m.usual+1)
			all[k][n] = both(int(more*m.middlegame), int(more*m.endgame))
		}
	}
	return all
}()

// inward counts a file or rank from the nearer edge: 0 to 3.
func inward(n int) int { return min(n, 7-n) }

// squareBonus is what a white piece gains by standing on a square.
func squareBonus(k kind, file, rank int) pair {
	centre := inward(file) + inward(rank) - 3
	switch k {
	case pawn:
		advance := [4]int{0, 0, 4, 10}[inward(file)] * (min(rank, 3) - 2)
		return both(advance+2*rank-4, 3*rank-6)
	case knight:
		return both(6*centre+4*min(rank, 5)-12, 7*centre)
	case bishop:
		return both(3*centre+12*min(rank, 1)-10, 4*centre)
	case rook:
		if rank == 6 {
			return both(12, 14)
		}
		return both(4*inward(file)-6, rank-2)
	case queen:
		return both(-2*max(rank-1, 0), 5*centre+2*rank-6)
	}
	return both([8]int{18, 32, 12, -16, -8, -14, 34, 20}[file]-18*min(rank, 4), 10*centre+4*min(rank, 5)-10)
}

// evaluate estimates the lead of the side to move.
func (p *Position) evaluate() int {
	var sides [2]activity
	p.survey(white, &sides[white])
	p.survey(black, &sides[black])
	total := p.placed
	for us := range sides {
		ours, theirs := &sides[us], &sides[us^1]
		total += pair(sign(us)) * (ours.score + p.threats(us, ours, theirs) + p.assault(us, ours, theirs) + p.pawns(us, theirs))
	}
	middlegame, endgame := total.split()
	phase := min(p.force(white)+p.force(black), fullPhase)
	lead := (middlegame*phase + endgame*(fullPhase-phase)) / fullPhase
	if phase <= fullPhase/2 {
		lead = p.ending(lead)
	}
	if p.ticTac {
		// A mark counts for more the nearer it brings a line.
		chance := p.grid.prospect().lead
		lead += chance + chance*abs(chance)/certain
	}
	// A lead fades as the fifty moves run out, so that the leader makes progress.
	return sign(p.turn)*lead*(250-p.clock)/250 + tempo
}

// force counts a side's minor pieces as 1, its rooks as 2 and its queens as 4.
func (p *Position) force(side int) int {
	return p.officers(side).count() + p.of(side, rook).count() + 3*p.of(side, queen).count()
}

// activity is what a side's pieces do.
type activity struct {
	score pair
	// These are the squares that the side attacks.
	byKind     [8]squares
	all, twice squares
	// menace grows with each piece that bears on the enemy king.
	menace int
}

func (p *Position) survey(us int, a *activity) {
	them, occupied, pawns := us^1, p.occupied(), p.of(us, pawn)
	a.byKind[pawn], a.byKind[king] = pawnAttacks(pawns, us), reaches[p.king(us)].king
	a.all, a.twice = a.byKind[pawn]|a.byKind[king], a.byKind[pawn]&a.byKind[king]
	guarded := pawnAttacks(p.of(them, pawn), them)
	safe := ^(guarded | pawns&(occupied.forward(them)|rank1<<(8+40*us)) | p.of(us, king))
	zone := reaches[p.king(them)].king
	zone |= zone.forward(them) &^ guarded
	// A piece sees through a queen, and a rook through its fellow too.
	blockers := [8]squares{bishop: occupied &^ p.kinds[queen], rook: occupied &^ (p.kinds[queen] | p.of(us, rook)), queen: occupied}
	for men := p.officers(us); men != 0; men &= men - 1 {
		square := men.first()
		k := p.board[square]
		reached := attacks(k, square, blockers[k])
		a.byKind[k] |= reached
		a.twice |= a.all & reached
		a.all |= reached
		a.score += mobility[k][(reached & safe).count()]
		if reached&zone != 0 {
			a.menace += menace[k] + (reached & zone).count()
		}
		switch {
		case k == bishop:
			a.score += p.bishop(us, square)
		case k == rook && fileOf(square)&p.kinds[pawn] == 0:
			a.score += 2 * openFile
		case k == rook && fileOf(square)&pawns == 0:
			a.score += openFile
		}
	}
	outposts := a.byKind[pawn] &^ (guarded | guarded.ahead(them)) & (0xffffff << (24 - 8*us))
	minors := p.of(us, knight) | p.of(us, bishop)
	a.score += outpost*pair((p.of(us, knight)&outposts).count()) + screenedMinor*pair((minors.forward(us)&p.kinds[pawn]).count())
	if p.of(us, bishop).count() > 1 {
		a.score += bishopPair
	}
}

// bishop scores how well a bishop gets on with the pawns.
func (p *Position) bishop(us, square int) pair {
	const centre squares = 0x1818 << 24
	colour := lightSquares
	if !colour.has(square) {
		colour = ^colour
	}
	score := badBishop * pair((p.of(us, pawn)&colour).count()-2)
	if (bishopAttacks(square, p.kinds[pawn]) & centre).count() > 1 {
		score += longDiagonal
	}
	return score
}

// threats scores a side's attacks on the enemy's pieces.
func (p *Position) threats(us int, ours, theirs *activity) pair {
	them := us ^ 1
	queens := p.of(them, queen)
	outranked := (ours.byKind[knight]|ours.byKind[bishop])&(queens|p.of(them, rook)) | ours.byKind[rook]&queens
	loose := ours.all&^theirs.all | ours.twice&^(theirs.twice|theirs.byKind[pawn])
	steps := p.of(us, pawn).forward(us) &^ (p.occupied() | theirs.byKind[pawn]) & (ours.all | ^theirs.all)
	return pawnThreat*pair((ours.byKind[pawn]&p.officers(them)).count()) + lesserThreat*pair(outranked.count()) +
		hangingThreat*pair((loose&p.sides[them]).count()) + pushThreat*pair((pawnAttacks(steps, us)&p.officers(them)).count())
}

// assault scores a side's attack on the enemy king, which grows with the square of
// the pieces in it, the weak squares beside the king and the safe checks.
func (p *Position) assault(us int, ours, theirs *activity) pair {
	target := p.king(us ^ 1)
	weak := ours.all &^ theirs.twice & (^theirs.all | theirs.byKind[king] | theirs.byKind[queen])
	safe := (^theirs.all | weak&ours.twice) &^ p.sides[us]
	straight, diagonal := rookAttacks(target, p.occupied())&safe, bishopAttacks(target, p.occupied())&safe
	checks := func(from squares, k kind) int { return min((from & ours.byKind[k]).count(), 1) }
	danger := ours.menace + 3*(weak&theirs.byKind[king]).count() +
		9*checks(reaches[target].knight&safe, knight) + 6*checks(diagonal, bishop) + 9*checks(straight, rook) + 6*checks(straight|diagonal, queen)
	if p.of(us, queen) == 0 {
		danger /= 2
	}
	return both(min(danger*danger/6, 600), danger)
}

// pawns scores a side's pawn structure, and the shelter that it gives the king.
func (p *Position) pawns(us int, theirs *activity) pair {
	them, ours := us^1, p.of(us, pawn)
	front, stopped := ours.ahead(us), p.of(them, pawn).ahead(them)
	isolated := ours &^ (ours | front | ours.ahead(them)).beside()
	backward := ours &^ (isolated | (ours | front).beside()) & (theirs.byKind[pawn] | p.of(them, pawn)).forward(them)
	score := doubledPawn*pair((ours&front).count()) + isolatedPawn*pair(isolated.count()) + backwardPawn*pair(backward.count()) +
		exposedPawn*pair(((isolated|backward)&^stopped).count())
	for linked := ours & (ours.beside() | pawnAttacks(ours, us)); linked != 0; linked &= linked - 1 {
		score += linkedPawn[rankFor(us, linked.first())]
	}
	for passed := ours &^ (stopped | stopped.beside() | ours.ahead(them)); passed != 0; passed &= passed - 1 {
		score += p.passer(us, passed.first(), theirs)
	}
	home := p.king(us)
	middle := min(max(home&7, 1), 6)
	for file := middle - 1; file <= middle+1; file++ {
		gap, square := 0, only(home&56|file)
		for ; gap < len(shelter)-1 && square&ours == 0; gap++ {
			square = square.forward(us)
		}
		score += shelter[gap]
	}
	return score
}

// passer scores a passed pawn by its rank, its way forward and the kings.
func (p *Position) passer(us, square int, theirs *activity) pair {
	them, rank, next := us^1, rankFor(us, square), square+8*sign(us)
	urgency := max(rank-2, 0)
	score := passedPawn[rank] + both(0, urgency*(5*distance(p.king(them), next)-3*distance(p.king(us), next)))
	switch stops := p.occupied() | theirs.all; {
	case stops&only(square).ahead(us) == 0:
		score += both(2, 7) * pair(urgency*urgency)
	case !stops.has(next):
		score += both(1, 4) * pair(urgency*urgency)
	case p.sides[them].has(next):
		score -= both(1, 2) * pair(urgency*urgency)
	}
	if p.officers(them) == 0 {
		steps := 7 - rank
		if p.turn == them {
			steps++
		}
		if distance(p.king(them), square&7|56*them) > steps {
			score += both(0, 350) // The king cannot catch it.
		}
	}
	return score
}

// ending corrects White's lead where few pieces are left: some leads cannot be
// turned into mate, and a bare king has to be driven to the edge.
func (p *Position) ending(lead int) int {
	strong := white
	if lead < 0 {
		strong = black
	}
	weak, bishops := strong^1, p.kinds[bishop]
	switch pawnless := p.of(strong, pawn) == 0; {
	case pawnless && (p.force(strong) < 2 || p.force(strong) == 2 && p.officers(strong) == p.of(strong, knight)):
		return lead / 16
	case p.sides[weak] == p.of(weak, king) && p.force(strong) >= 2:
		target := p.king(weak)
		drive := 20 * (6 - inward(target&7) - inward(target>>3))
		if p.force(strong) == 2 && bishops.count() == 1 {
			// Bishop and knight mate only in a corner of the bishop's colour.
			if bishops&lightSquares != 0 {
				target ^= 7
			}
			drive = 50 * abs(7-target&7-target>>3)
		}
		return lead + sign(strong)*(400+drive-20*distance(p.king(white), p.king(black)))
	case pawnless && p.force(strong)-p.force(weak) < 2:
		return lead / 5
	case p.force(white) == 1 && p.force(black) == 1 && bishops.count() == 2 && (bishops&lightSquares).count() == 1:
		return lead / 2
	case !pawnless && p.force(strong) == p.force(weak) && p.force(weak) > 0:
		// With equal pieces, each exchange of pawns brings a draw nearer.
		return lead * min(10+2*p.of(strong, pawn).count(), 16) / 16
	}
	return lead
}
