package bot

import (
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

var (
	firstWins = []int{1, 4, 2, 5, 3}
	drawn     = []int{1, 2, 3, 5, 4, 6, 8, 7, 9}
)

func TestASeriesAlternatesStartsAndIsRatedOnce(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam, Args{"first_to": "2"}), firstWins...)
	if !board.Has("Series **1–0**", "**Alex** takes game 1") {
		t.Fatalf("after one game the board is\n%s", board)
	}
	s.Riley.Click(board, "Next game").Refused("someone else's")
	s.Alex.Slash("move text:9").Refused("Next game")
	second := s.Alex.Click(board, "Next game").Public("⭕ **Sam** to move", "game 2")
	// The other's click on the same button must not skip a game.
	s.Sam.ClickStale(board, "Next game").Public("game 2")
	alternate(s.Sam, s.Alex, second, firstWins...)

	s.skip(11 * time.Second)
	third := s.General.WaitOn(board, has("game 3", "❌ **Alex** to move"))
	if final := alternate(s.Alex, s.Sam, third, firstWins...); !final.Has("Series **2–1**", "**Alex** wins the series", "'s rating:") {
		t.Errorf("the series ends as\n%s", final)
	}
	if got := s.against(s.Alex.ID); got != (stats.Tally{Won: 1}) {
		t.Errorf("the series counted as %+v", got)
	}
	review := s.Sam.Click(board, "Review").Privately("game 1 of 3")
	s.Sam.Click(review, "Next game").Privately("game 2 of 3")
}

func TestASeriesOfDrawsStops(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam, Args{"first_to": "2"}), firstWins...)
	first, second := s.Sam, s.Alex
	for range 5 {
		board = alternate(first, second, first.Click(board, "Next game").Public(), drawn...)
		first, second = second, first
	}
	if !board.Has("game 6", "Series **1–0**", "**Alex** wins the series") {
		t.Errorf("the series ends as\n%s", board)
	}
}

func TestResigningBetweenGamesLosesTheSeries(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam, Args{"first_to": "3"}), firstWins...)
	s.Alex.Click(s.Alex.Click(board, "Resign").Privately(), "Resign")
	s.General.WaitOn(board, has("**Alex** resigned", "**Sam** wins the series"))
}

func TestFourPlayAndOneLeaves(t *testing.T) {
	s := open(t)
	invitation := s.Alex.Slash("tictactoe variant:hypercube open:true symbol:X").Public("up to 3 opponents")
	s.Sam.Click(invitation, "Accept").Public("In so far")
	s.Sam.Click(invitation, "Accept").Refused("already in")
	s.Sam.Click(invitation, "Begin now").Refused("Only the challenger")
	s.Riley.Click(invitation, "Accept").Public()
	board := s.Jordan.Click(invitation, "Accept").Public("**Alex** to move")
	id := s.matchID(board)

	s.Riley.Click(s.Riley.Slash("resign").Privately(), "Resign")
	s.General.WaitOn(board, has("**Riley** (out)", "**Alex** to move"))
	s.Riley.Slash("resign").Refused("out of this match")
	final := s.playOut(id, s.Alex, s.Sam, s.Riley, s.Jordan)
	if final.End.Void || final.Sides[2].Outcome != games.Loss || final.Sides[2].Step != 0 {
		t.Errorf("the match ends as %+v", final)
	}
}

func TestAnOpenGameBeginsWithFewer(t *testing.T) {
	s := open(t)
	invitation := s.Alex.Slash("tictactoe variant:hypercube open:true").Public()
	s.Alex.Slash("move text:begin").Refused("Nobody has joined")
	s.Sam.Click(invitation, "Accept").Public()
	if board := s.Alex.Click(invitation, "Begin now").Public("to move"); len(s.stored(board).Sides) != 2 {
		t.Errorf("the board is\n%s", board)
	}
}

func TestTheLearnerRemembersPerServerAndAcrossARestart(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("tictactoe difficulty:learner").Public("0 won, 0 drawn, 0 lost")
	record := *s.playOut(s.matchID(board), s.Alex).Learner
	if record.Won+record.Drawn+record.Lost != 1 {
		t.Fatalf("after one game the record is %+v", record)
	}
	s.restart()
	if again := s.stored(s.Sam.Slash("tictactoe difficulty:learner").Public()); *again.Learner != record {
		t.Errorf("after a restart the record is %+v, want %+v", again.Learner, record)
	}
	s.Kai.Slash("tictactoe difficulty:learner").Public("0 won, 0 drawn, 0 lost")
}

// playOut has the people of a match type moves until it is over.
func (s *stage) playOut(id string, people ...playtest.Person) *records.Match {
	s.t.Helper()
	for {
		scene := s.peek(id)
		m := scene.Match
		if m.Phase == records.Over {
			return m
		}
		moved := false
		for _, p := range people {
			if seat := m.SeatOf(p.ID, p.Here.ID); !moved && m.Turn(seat) != nil {
				p.Slash("move", Args{"text": suggest(scene, seat, games.Easy)})
				moved = true
				s.skip(time.Second / 2) // for the limit on actions
			}
		}
		if m.NextRound != 0 {
			s.skip(11 * time.Second)
		}
		s.eventually("the match moves on", func() bool { return string(s.peek(id).Match.State.Data) != string(m.State.Data) })
	}
}

func TestEveryVariantIsPlayedOutAgainstTheBotAndReviewed(t *testing.T) {
	t.Parallel()
	for _, game := range everyGame() {
		for _, variant := range sampleVariants(game) {
			t.Run(game.Info().ID+"/"+variant.ID, func(t *testing.T) {
				s := open(t, hostingEveryGame())
				options := Args{"opponent": s.Bot.ID, "difficulty": "easy"}
				for name, value := range variant.Options {
					options[name] = value
				}
				answer := s.Alex.Slash(game.Info().ID, options)
				if answer.Private {
					// It cannot be a duel, so it is played alone.
					delete(options, "opponent")
					answer = s.Alex.Slash(game.Info().ID, options)
				}
				if m := s.playOut(s.matchID(answer.Public()), s.Alex); m.End.Cause != records.Played || m.Variant != variant.ID {
					t.Errorf("the match ends as %+v", m)
				}
				final := s.General.Wait(func(m Message) bool { return !m.Private && offers("Review")(m) })
				s.Sam.Click(final, "Review").Privately("page 1 of")
				s.Alex.Slash("help", Args{"game": game.Info().ID + "/" + variant.ID}).Privately("Start it with")
			})
		}
	}
}
