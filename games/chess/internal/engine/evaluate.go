package engine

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
	tempo         = 12
	// fullPhase is the phase of the opening position. Kings and pawns alone are 0.
	fullPhase = 24
)

var (
	material = [8]pair{pawn: both(85, 110), knight: both(335, 320), bishop: both(345, 340), rook: both(470, 570), queen: both(1000, 1050)}
	// mobility is the worth of each safe square beyond the usual number.
	mobility      = [8]pair{knight: both(6, 5), bishop: both(5, 5), rook: both(2, 4), queen: both(1, 3)}
	usualMobility = [8]int{knight: 4, bishop: 6, rook: 6, queen: 12}
	// menace is how much a piece that bears on the enemy king adds to the attack.
	menace = [8]int{knight: 5, bishop: 4, rook: 5, queen: 7}
	// passedPawn and linkedPawn go by the pawn's rank.
	passedPawn = [8]pair{1: both(0, 8), both(2, 12), both(8, 26), both(22, 50), both(48, 92), both(85, 145)}
	linkedPawn = [8]pair{1: both(3, 1), both(7, 4), both(9, 7), both(16, 15), both(30, 32), both(50, 55)}
	// shelter goes by how far in front of the king its nearest pawn on a file is.
	shelter = [4]pair{0, 0, -9, -22}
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
		return both(8*centre+4*min(rank, 5)-12, 8*centre)
	case bishop:
		return both(3*centre+12*min(rank, 1)-10, 4*centre)
	case rook:
		if rank == 6 {
			return both(18, 16)
		}
		return both(4*inward(file)-6, rank-2)
	case queen:
		return both(centre, 6*centre)
	}
	return both([8]int{18, 32, 12, -16, -8, -14, 34, 20}[file]-24*min(rank, 4), 12*centre)
}

// evaluate estimates the lead of the side to move.
func (p *Position) evaluate() int {
	w, b := p.survey(white), p.survey(black)
	total := p.placed + w.score - b.score + p.threats(white, &w, &b) - p.threats(black, &b, &w) + p.pawns(white, &b) - p.pawns(black, &w)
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
	// byKind and all are the squares that the side attacks.
	byKind [8]squares
	all    squares
	// menace grows with each piece that bears on the enemy king.
	menace int
}

func (p *Position) survey(us int) (a activity) {
	them, occupied := us^1, p.occupied()
	a.byKind[pawn] = pawnAttacks(p.of(us, pawn), us)
	a.all = a.byKind[pawn] | reaches[p.king(us)].king
	guarded := pawnAttacks(p.of(them, pawn), them)
	safe := ^(guarded | p.of(us, pawn) | p.of(us, king))
	zone := reaches[p.king(them)].king
	zone = (zone | zone.forward(them)) &^ (guarded &^ zone)
	for men := p.officers(us); men != 0; men &= men - 1 {
		square := men.first()
		k := p.board[square]
		reached := attacks(k, square, occupied)
		a.byKind[k] |= reached
		a.all |= reached
		a.score += mobility[k] * pair((reached&safe).count()-usualMobility[k])
		if reached&zone != 0 {
			a.menace += menace[k] + (reached & zone).count()
		}
		if k == rook && fileOf(square)&p.of(us, pawn) == 0 {
			a.score += openFile
			if fileOf(square)&p.of(them, pawn) == 0 {
				a.score += openFile
			}
		}
	}
	outposts := a.byKind[pawn] &^ (guarded | guarded.ahead(them)) & (0xffffff << (24 - 8*us))
	a.score += outpost * pair((p.of(us, knight) & outposts).count())
	if p.of(us, bishop).count() > 1 {
		a.score += bishopPair
	}
	return a
}

// threats scores a side's attacks on the enemy's pieces and king.
func (p *Position) threats(us int, ours, theirs *activity) pair {
	them := us ^ 1
	queens := p.of(them, queen)
	outranked := (ours.byKind[knight]|ours.byKind[bishop])&(queens|p.of(them, rook)) | ours.byKind[rook]&queens
	score := pawnThreat*pair((ours.byKind[pawn]&p.officers(them)).count()) + lesserThreat*pair(outranked.count()) +
		hangingThreat*pair((ours.all&^theirs.all&p.sides[them]).count())

	target, safe := p.king(them), ^(theirs.all | p.sides[us])
	straight, diagonal := rookAttacks(target, p.occupied()), bishopAttacks(target, p.occupied())
	checks := reaches[target].knight&ours.byKind[knight] | diagonal&(ours.byKind[bishop]|ours.byKind[queen]) | straight&(ours.byKind[rook]|ours.byKind[queen])
	danger := ours.menace + 5*min((checks&safe).count(), 3)
	if p.of(us, queen) == 0 {
		danger /= 2
	}
	return score + both(min(danger*danger/6, 550), danger/2)
}

// pawns scores a side's pawn structure, and the shelter that it gives the king.
func (p *Position) pawns(us int, theirs *activity) pair {
	them, ours := us^1, p.of(us, pawn)
	files := ours | ours.ahead(white) | ours.ahead(black)
	score := doubledPawn*pair((ours&ours.ahead(us)).count()) + isolatedPawn*pair((ours&^files.beside()).count())
	for linked := ours & (ours.beside() | pawnAttacks(ours, us)); linked != 0; linked &= linked - 1 {
		score += linkedPawn[rankFor(us, linked.first())]
	}
	stopped := p.of(them, pawn).ahead(them)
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
	if !(p.occupied() | theirs.all).has(next) {
		score += both(urgency*urgency, 4*urgency*urgency)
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
	}
	return lead
}
