package mastermind

import (
	"context"
	"math/rand/v2"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/breaker"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// The chance that a duelling bot heeds each hint when it makes a guess.
const easyRecall, mediumRecall = 0.4, 0.75

func (rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	b := s.huntOf(bot.Seat)
	hints := b.allHints()
	switch s.phase() {
	case settingCodes:
		return games.Thought{Move: pickRandom}
	case pickingTrial:
		return games.Thought{Move: games.Move(strconv.Itoa(firstTrial + rng.IntN(lastTrial-firstTrial+1)))}
	case marking:
		return games.Thought{Move: s.answer(rng)}
	case confirming:
		_, other := s.Rule.Witness(append(hints, code.Hint{Guess: b.Pending, Marks: code.Marks{Black: b.Pending.Colored()}}))
		return games.Thought{Move: either(other, callWrong, callRight)}
	case revealing:
		return games.Thought{Move: skipReveal}
	}

	guess, fits := code.Code(0), true
	switch {
	case s.Role != duel:
		guess, fits = breaker.Best(ctx, s.Rule, hints)
	case bot.Level == games.Expert:
		guess, fits = breaker.Disguised(ctx, s.Rule, hints, b.Disguise)
	default:
		guess = breaker.Forgetful(ctx, s.Rule, hints, either(bot.Level == games.Easy, easyRecall, mediumRecall), rng)
	}
	return games.Thought{Move: either(fits, games.Move(guess.String()), callError)}
}

// answer marks the pending guess for a bot in the codemaker's seat, which has no
// code in mind and picks one that fits its marks so far.
func (s state) answer(rng *rand.Rand) games.Move {
	b := s.Hunts[0]
	given := len(b.Rows) < s.Given
	for _, c := range s.Rule.Fitting(b.allHints()).Sample(2, rng) {
		if c != b.Pending {
			return marksMove(code.Score(c, b.Pending))
		}
		if !given {
			return callRight
		}
	}
	// Only the code is left, and an earlier guess may not be right.
	return marksMove(code.Marks{})
}
