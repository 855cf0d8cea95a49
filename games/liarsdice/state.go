package liarsdice

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
)

const (
	startingDice = 5
	// A one is wild, so a bid names one of the other faces.
	wild, lowestFace, highestFace = 1, 2, 6
	// hiddenDie takes a die's place in a redacted hand.
	hiddenDie = "?"
)

type state struct {
	// Rolls ends with the one in play. Only that one is secret.
	Rolls []roll     `json:"rolls"`
	Turn  games.Seat `json:"turn"`
	// Out has the seats that lost their last die or left, earliest first.
	Out []games.Seat `json:"out,omitempty"`
}

// roll is one throw of all the dice and the bidding on it, which players call a round.
type roll struct {
	// Hands has an entry for each seat, which is empty for one that was out.
	Hands  []hand      `json:"dice"`
	Bids   []seatBid   `json:"bids,omitempty"`
	Caller *games.Seat `json:"call,omitempty"`
	// Left has the seats that left during the roll. Their dice count to its end.
	Left []games.Seat `json:"left,omitempty"`
}

// hand has a digit for each die, in rising order.
type hand string

// bid claims that at least Count of all the dice show Face or are wild. Every bid
// beats the zero value.
type bid struct {
	Count int `json:"n"`
	Face  int `json:"f"`
}

type seatBid struct {
	Seat games.Seat `json:"s"`
	bid
}

func throw(dice int, rng *rand.Rand) hand {
	faces := make([]byte, dice)
	for i := range faces {
		faces[i] = byte('1' + rng.IntN(highestFace))
	}
	slices.Sort(faces)
	return hand(faces)
}

func (h hand) die(i int) int { return int(h[i] - '0') }

func counts(die, face int) bool { return die == face || die == wild }

// matches is how many of the dice count towards a bid on a face.
func (h hand) matches(face int) (n int) {
	for i := range len(h) {
		if counts(h.die(i), face) {
			n++
		}
	}
	return n
}

func (b bid) beats(other bid) bool {
	return b.Count > other.Count || b.Count == other.Count && b.Face > other.Face
}

func (b bid) move() games.Move {
	return games.Move(strconv.Itoa(b.Count) + "x" + strconv.Itoa(b.Face))
}

// raise is the lowest bid on a face that beats this one. It may name more dice than there are.
func (b bid) raise(face int) bid {
	if face > b.Face {
		return bid{max(b.Count, 1), face}
	}
	return bid{b.Count + 1, face}
}

// openingCount is where bidding begins unless a player asks for less. Hardly anyone would call
// a lower count, so a large table gets to the point sooner.
func openingCount(dice int) int { return dice / 4 }

// likely is the lowest raise on a face from the [openingCount] up.
func (b bid) likely(face, dice int) bid {
	return bid{max(b.raise(face).Count, openingCount(dice)), face}
}

// dice is how many are on the table.
func (r roll) dice() (n int) {
	for _, h := range r.Hands {
		n += len(h)
	}
	return n
}

func (r roll) matches(face int) (n int) {
	for _, h := range r.Hands {
		n += h.matches(face)
	}
	return n
}

func (r roll) holds(b bid) bool { return r.matches(b.Face) >= b.Count }

// before returns the bid that stood before the nth, or the zero value before the first.
func (r roll) before(n int) seatBid {
	if n == 0 {
		return seatBid{}
	}
	return r.Bids[n-1]
}

// standing is the bid to beat or call.
func (r roll) standing() seatBid { return r.before(len(r.Bids)) }

// likelyBids lists the [bid.likely] raises that can be made, by face.
func (r roll) likelyBids() (bids []bid) {
	dice := r.dice()
	for face := lowestFace; face <= highestFace; face++ {
		if b := r.standing().likely(face, dice); b.Count <= dice {
			bids = append(bids, b)
		}
	}
	return bids
}

// loser is the seat that was wrong, in a roll that was called.
func (r roll) loser() games.Seat {
	if r.holds(r.standing().bid) {
		return *r.Caller
	}
	return r.standing().Seat
}

// moved says whether a seat bid or called.
func (r roll) moved(seat games.Seat) bool {
	return r.Caller != nil && *r.Caller == seat || slices.ContainsFunc(r.Bids, func(b seatBid) bool { return b.Seat == seat })
}

// secret spells the hands for a seal.
func (r roll) secret() string {
	hands := make([]string, len(r.Hands))
	for seat, h := range r.Hands {
		hands[seat] = string(h)
	}
	return strings.Join(hands, "/")
}

func (s state) seats() int                   { return len(s.Rolls[0].Hands) }
func (s state) current() roll                { return s.Rolls[len(s.Rolls)-1] }
func (s state) playing(seat games.Seat) bool { return !slices.Contains(s.Out, seat) }
func (s state) players() int                 { return s.seats() - len(s.Out) }
func (s state) over() bool                   { return s.players() < 2 }

// finished lists the rolls whose dice have been shown.
func (s state) finished() []roll {
	if s.over() {
		return s.Rolls
	}
	return s.Rolls[:len(s.Rolls)-1]
}

// from returns the first seat that still plays, going round the table from this one.
func (s state) from(seat games.Seat) games.Seat {
	for ; ; seat++ {
		if seat %= games.Seat(s.seats()); s.playing(seat) {
			return seat
		}
	}
}

// with replaces the roll in play.
func (s state) with(r roll) state {
	s.Rolls = append(slices.Clip(s.Rolls[:len(s.Rolls)-1]), r)
	return s
}

func (s state) without(seat games.Seat) state {
	s.Out = append(slices.Clip(s.Out), seat)
	return s
}

func (s state) afterBid(b bid) state {
	r := s.current()
	r.Bids = append(slices.Clip(r.Bids), seatBid{s.Turn, b})
	s.Turn = s.from(s.Turn + 1)
	return s.with(r)
}

func (s state) afterCall(rng *rand.Rand) state {
	r := s.current()
	r.Caller = new(s.Turn)
	loser := r.loser()
	if len(r.Hands[loser]) == 1 && s.playing(loser) {
		s = s.without(loser)
	}
	return s.with(r).rollAgain(loser, rng)
}

// afterLeaving gives a seat no power by leaving that it lacked by playing. On its own turn it
// loses the roll, so the bid that it faced is not passed on. At any other time the roll goes
// on with its dice, so no bid turns false and no bluffer is let off.
func (s state) afterLeaving(seat games.Seat, rng *rand.Rand) state {
	if !s.playing(seat) {
		return s
	}
	r := s.current()
	r.Left = append(slices.Clip(r.Left), seat)
	s = s.with(r).without(seat)
	if seat == s.Turn {
		return s.rollAgain(seat, rng)
	}
	return s
}

// rollAgain takes a die from the loser, who starts the next roll unless the game is over.
func (s state) rollAgain(loser games.Seat, rng *rand.Rand) state {
	if s.over() {
		return s
	}
	hands := make([]hand, s.seats())
	for seat, h := range s.current().Hands {
		if games.Seat(seat) == loser {
			h = h[1:]
		}
		if s.playing(games.Seat(seat)) {
			hands[seat] = throw(len(h), rng)
		}
	}
	s.Rolls, s.Turn = append(slices.Clip(s.Rolls), roll{Hands: hands}), s.from(loser)
	return s
}
