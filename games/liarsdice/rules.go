// Package liarsdice is Liar's Dice, for two to eight seats.
//
// A state keeps every roll with its bids, for the review and for the expert bot, which
// learns from them how each player bluffs. Only the dice of the roll in play are secret.
package liarsdice

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// New returns the game.
func New() games.Game { return games.New(rules{}) }

type rules struct{}

const (
	variantID     = "standard"
	playersOption = "players"
	// usualTable is how many sit down to a bare command.
	usualTable = 4

	// call is the move that doubts the standing bid.
	call games.Move = "liar"
)

var symbols = []string{"🦊", "🐸", "🐼", "🐙", "🦉", "🐷", "🐳", "🐝"}

func (rules) Info() games.Info {
	return games.Info{
		ID: "liars-dice", Name: "Liar's Dice", Emoji: "🎲", Version: 1, Series: true, Pieces: pieces.all,
		Words:   []string{"liar (or: I call the bid)", "times (as in: 3 times 4)", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"},
		Summary: "Bid on hidden dice and call bluffs, with two to eight players",
		Help: "Everyone rolls five dice in secret: press **My dice** to see yours. Take turns to bid on all the dice on the table. " +
			"`/move 3x4` claims at least three fours. Ones are wild: they count as any face, and cannot be bid. " +
			"Each bid raises the count, or the face at the same count. A button with a die bids that face.\n" +
			"If you doubt the last bid, press **Liar!** or type `/move liar`. The dice are shown, and whoever was wrong loses one " +
			"and starts the next round. The last player with dice wins.\n" +
			"Hint: about a third of the dice that you cannot see match any bid.",
		Options: []games.Option{
			{Name: playersOption, Description: "How many sit at the table (against bots, 4 unless you say)", Min: 2, Max: games.MaxSeats},
		},
		Variants: []games.Variant{{
			ID: variantID, Name: "Standard",
			Help: "Five dice each with ones wild, for two to eight players. `/liars-dice` seats you with three bots, and " +
				"`/liars-dice open:true` opens a table to everyone here. Tables differ on the rules, and these are Parlor's: " +
				"whoever leaves or runs out of time is out, and that costs nobody else a die.",
		}},
	}
}

func (rules) Plan(req games.Request) (games.Plan, error) {
	plan := games.Plan{Mode: games.Contest, Variant: variantID, Seats: usualTable, MinSeats: 2, Symbols: symbols, Quick: true}
	if players, err := strconv.Atoi(req.Options[playersOption]); err == nil {
		plan.Seats, plan.Options = players, games.Options{playersOption: strconv.Itoa(players)}
	} else if req.Contest {
		plan.Seats, plan.OpenSeats = 2, games.MaxSeats
	}
	return plan, nil
}

func (rules) Start(setup games.Setup, rng *rand.Rand) state {
	hands := make([]hand, setup.Seats)
	for seat := range hands {
		hands[seat] = throw(startingDice, rng)
	}
	return state{Rolls: []roll{{Hands: hands}}, Turn: setup.First}
}

func (rules) Status(s state) games.Status {
	if !s.over() {
		turn := games.Turn{Seat: s.Turn, Prompt: "Your bid, or liar", Example: string(call)}
		if len(s.current().Bids) == 0 {
			turn.Prompt = "Your bid: a count and a face"
		}
		if bids := s.current().likelyBids(); len(bids) > 0 {
			turn.Example = string(bids[len(bids)-1].move())
		}
		return games.Status{Turns: []games.Turn{turn}, Out: s.Out}
	}
	outlasted := slices.Repeat([]int{len(s.Out)}, s.seats())
	for i, seat := range s.Out {
		outlasted[seat] = i
	}
	return games.Status{Result: kit.Ranked(outlasted)}
}

func (rules) Apply(s state, seat games.Seat, move games.Move, rng *rand.Rand) (state, error) {
	r := s.current()
	switch {
	case s.over():
		return s, games.Refuse("This game is over. Start another with `/liars-dice`.")
	case kit.Forfeits(move):
		return s.afterLeaving(seat, rng), nil
	case seat != s.Turn:
		return s, games.Refuse("It is not your turn. The board says who is to move.")
	case move == call && len(r.Bids) == 0:
		return s, games.Refuse("There is no bid to call yet. Open with one, such as `%s`.", r.likelyBids()[0].move())
	case move == call:
		return s.afterCall(rng), nil
	}
	b, err := readBid(string(move))
	if err == nil {
		err = r.check(b)
	}
	if err != nil {
		return s, err
	}
	return s.afterBid(b), nil
}

// check refuses a bid that cannot be made now.
func (r roll) check(b bid) error {
	switch standing, dice := r.standing(), r.dice(); {
	case !(bid{dice, highestFace}).beats(standing.bid):
		return games.Refuse("No bid can beat `%s`. Call it with `liar`.", standing.move())
	case b.Count > dice:
		return games.Refuse("`%s` names more dice than the table has. The highest count is %d.", b.move(), dice)
	case !b.beats(standing.bid):
		higher := standing.raise(b.Face)
		if higher.Count > dice {
			higher = bid{dice, highestFace}
		}
		return games.Refuse("`%s` does not beat `%s`. Raise the count, or the face at the same count, as in `%s`.", b.move(), standing.move(), higher.move())
	}
	return nil
}

// Redact leaves a seat its own hand in the roll in play, and how many dice the others have.
func (rules) Redact(s state, seat games.Seat) state {
	if s.over() {
		return s
	}
	r := s.current()
	r.Hands = slices.Clone(r.Hands)
	for other, h := range r.Hands {
		if games.Seat(other) != seat {
			r.Hands[other] = hand(strings.Repeat(hiddenDie, len(h)))
		}
	}
	return s.with(r)
}

func (rules) Secret(s state) string { return s.Rolls[0].secret() }

func (rules) Secrets(s state) (secrets []string) {
	for _, r := range s.Rolls[1:] {
		secrets = append(secrets, r.secret())
	}
	return secrets
}
