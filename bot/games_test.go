package bot

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/gobblet"
	"github.com/parlor/parlor/games/liarsdice"
	"github.com/parlor/parlor/games/mill"
	"github.com/parlor/parlor/games/pente"
	"github.com/parlor/parlor/games/quarto"
	"github.com/parlor/parlor/games/quiz"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// furtherGames are those of Parlor's games that the tests of the host do without.
func furtherGames() []games.Game {
	return []games.Game{chess.New(), liarsdice.New(), mill.New(), pente.New(), quarto.New(), gobblet.New(), quiz.New()}
}

func everyGame() []games.Game { return append(usualGames(), furtherGames()...) }

func hostingEveryGame() setting { return alsoHosting(furtherGames()...) }

// exhaustive says whether to run the dearest tests on all that they can take.
var exhaustive = os.Getenv("PARLOR_TEST_ALL")+os.Getenv("PARLOR_TEST_SHOTS") != ""

// sampleVariants is all of a game's variants in an exhaustive run, and otherwise its first.
func sampleVariants(game games.Game) []games.Variant {
	if exhaustive {
		return game.Info().Variants
	}
	return game.Info().Variants[:1]
}

// forEachFurtherGame runs a test for each of them, on a stage of its own.
func forEachFurtherGame(t *testing.T, test func(s *stage, t *testing.T, game string)) {
	t.Parallel()
	for _, game := range furtherGames() {
		t.Run(game.Info().ID, func(t *testing.T) { test(open(t, hostingEveryGame()), t, game.Info().ID) })
	}
}

// moveUntil has people type moves, or vote for them, until a match meets a condition.
func (s *stage) moveUntil(id string, done func(*records.Match) bool, people ...playtest.Person) {
	s.t.Helper()
	for {
		m := s.peek(id).Match
		if done(m) {
			return
		}
		mover := slices.IndexFunc(people, func(p playtest.Person) bool { return m.Turn(m.SeatOf(p.ID, p.Here.ID)) != nil })
		if mover < 0 {
			s.t.Fatalf("nobody is to move in %+v", m)
		}
		s.typeMove(people[mover], id)
		s.skip(max(time.Second, m.VoteTime.Duration()))
		s.eventually("the match moves on", func() bool { return s.peek(id).Match.Position() != m.Position() })
	}
}

func bothHaveMoved(m *records.Match) bool { return m.Movers() == 2 }

func TestEachFurtherGameIsPlayedAsASeries(t *testing.T) {
	forEachFurtherGame(t, func(s *stage, t *testing.T, game string) {
		id := s.matchID(s.Sam.Click(s.Alex.Slash(game+" first_to:2 opponent:Sam").Public(), "Accept").Public())
		opener := s.peek(id).Match.Turns[0].Seat
		s.moveUntil(id, func(m *records.Match) bool { return m.NextRound != 0 }, s.Alex, s.Sam)
		s.Alex.Slash("move text:next").Public("game 2")
		if m := s.peek(id).Match; m.Round != 1 || m.Turns[0].Seat == opener {
			t.Errorf("seat %d opened the first game, and game %d awaits %+v", opener, m.Round+1, m.Turns)
		}
	})
}

func TestEachFurtherGameIsPlayedBetweenChannels(t *testing.T) {
	forEachFurtherGame(t, func(s *stage, _ *testing.T, game string) {
		first, second := s.teams(game)
		id := s.matchID(first.board)
		s.moveUntil(id, bothHaveMoved, first.members[0], second.members[0])
		first.members[0].Click(first.members[0].Slash("resign").Privately(), "Vote to resign")
		second.Wait(has("wins!"))
	})
}

func TestEachFurtherGameIsPlayedFromTheQueueAndInATournament(t *testing.T) {
	forEachFurtherGame(t, func(s *stage, t *testing.T, game string) {
		winByResignation := func(id string, winner, loser playtest.Person) *records.Match {
			s.eventually("the clock runs", func() bool { return underWay(s.peek(id).Match) })
			s.moveUntil(id, bothHaveMoved, winner, loser)
			loser.ClickAt(loser.Slash("resign").Privately(), 0, 0)
			return s.peek(id).Match
		}
		riley, jordan := s.Riley.In(s.Games), s.Jordan.In(s.Games)
		waits(riley, Args{"game": game})
		paired := s.matchID(jordan.Slash("queue", Args{"game": game}).Public("your match has begun"))
		if m := winByResignation(paired, riley, jordan); m.Unrated != "" || m.Sides[m.PartOf(riley.ID)].Outcome != games.Win {
			t.Errorf("the queue's match ends as %+v", m)
		}
		c := s.cup(Args{"game": game}, s.Alex, s.Sam).begin()
		winByResignation(c.matchOf(s.Sam.ID).ID, s.Sam, s.Alex)
		s.General.Wait(has("👑", "Sam"))
	})
}

func TestTheFurtherGamesReadAPersonsOwnWords(t *testing.T) {
	s := open(t, hostingEveryGame())
	for _, c := range []struct{ language, command, text, stored string }{
		{"es-419", "chess side:white", "Caballo a f3", `"moves":"Nf3`},
		{"de", "chess side:white", "Springer c3", `"moves":"Nc3`},
		{"ru", "chess side:white", "е2е4", `"moves":"e4`},
		{"ja", "chess side:white", "ナイトh3", `"moves":"Nh3`},
		{"es-ES", "liars-dice players:2", "nueve cuatros", `"n":9,"f":4`},
		{"fr", "quarto", "grand clair rond creux", `"BLRH"`},
	} {
		s.Sam.SetLocale(c.language)
		board := s.Sam.Slash(c.command).Public()
		s.Sam.Slash("move", Args{"text": c.text})
		if state := string(s.stored(board).State.Data); !strings.Contains(state, c.stored) {
			t.Errorf("%q was not played as %s: %s", c.text, c.stored, state)
		}
	}
}
