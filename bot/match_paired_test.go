package bot

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// pairing opens a match as an event does, with a board wherever its people are.
func (s *stage) pairing(game string, people ...playtest.Person) (id string) {
	s.t.Helper()
	return s.pairingIn("", game, people...)
}

// pairingIn is pairing with boards in a language.
func (s *stage) pairingIn(locale, game string, people ...playtest.Person) (id string) {
	s.t.Helper()
	spec := match.Spec{
		ID:     match.DeriveID([]byte(game), strconv.Itoa(len(s.Calls()))),
		Policy: records.Policy{Paired: true, NoShowLoses: true, Once: true}, Event: &records.Event{ID: "cup", Name: "*2026*", Round: 2},
	}
	var scene match.Scene
	must(s.t, records.Update(s.t.Context(), s.bot.store, func(tx *records.Tx) (err error) {
		for _, g := range s.bot.hosted {
			if g.Info().ID == game {
				_, spec.Terms, err = challenge.Request{Game: g}.Plan(true)
				must(s.t, err)
			}
		}
		spec.Sides, spec.Boards = nil, nil
		for _, p := range people {
			name, here := p.Name(), p.Here.ID
			if len(spec.Boards) == 0 || spec.Boards[0].Channel != here {
				spec.Boards = append(spec.Boards, records.Board{Guild: s.Home.ID, Channel: here, Locale: locale})
			}
			records.Meet(tx, s.Home.ID, p.ID, name, name)
			spec.Sides = append(spec.Sides, records.Side{Kind: records.Person, User: p.ID, Name: name, Guild: s.Home.ID, Channel: here})
		}
		spec.Terms.Versus = len(spec.Boards) > 1
		scene, err = s.bot.host.Open(tx, spec)
		return err
	}))
	s.bot.host.Announce(scene)
	return spec.ID
}

// forEachGame runs a test for each of the usual games.
func forEachGame(t *testing.T, test func(s *stage, t *testing.T, game string)) {
	t.Parallel()
	for _, game := range usualGames() {
		t.Run(game.Info().ID, func(t *testing.T) { test(open(t), t, game.Info().ID) })
	}
}

// typeMove has a person type a weak move for their seat.
func (s *stage) typeMove(p playtest.Person, id string) playtest.Answer {
	s.t.Helper()
	scene := s.peek(id)
	return p.Slash("move", Args{"text": suggest(scene, scene.Match.SeatOf(p.ID, p.Here.ID), games.Easy)})
}

func TestANoShowLosesByWalkover(t *testing.T) {
	forEachGame(t, func(s *stage, t *testing.T, game string) {
		id := s.pairing(game, s.Alex, s.Sam)
		if board := s.running(s.General); !board.Has(`\*2026\* · round 2`) {
			t.Errorf("the board is\n%s", board)
		}
		s.wantPings(s.Alex, 1)
		s.wantPings(s.Sam, 1)
		s.typeMove(s.Alex, id)
		s.skip(match.DefaultLiveMove + time.Second)
		final := s.General.Wait(has("**Sam** did not turn up", "**Alex** wins by walkover"))
		if m := s.peek(id).Match; !m.End.Walkover || m.Sides[0].Rating != nil || offers("Rematch")(final) {
			t.Errorf("the match ends as %+v on\n%s", m.End, final)
		}
	})
}

func TestAnOrganiserTakesASideOutOrCallsAMatchOff(t *testing.T) {
	forEachGame(t, func(s *stage, t *testing.T, game string) {
		must(t, s.bot.host.Forfeit(t.Context(), s.pairing(game, s.Alex, s.Sam), 0))
		s.General.Wait(has("**Alex** is no longer taking part", "**Sam** wins by walkover"))
		id := s.pairing(game, s.Riley.In(s.Red), s.Jordan.In(s.Red))
		s.Red.Wait(has("to move"))
		must(t, s.bot.host.Forfeit(t.Context(), id, games.NoSeat))
		s.Red.Wait(has("called off", "counts for nothing"))
	})
}

func TestTwoAbsenteesBothLoseADuel(t *testing.T) {
	s := open(t)
	s.pairing("mastermind", s.Alex, s.Sam)
	s.running(s.General)
	s.skip(match.DefaultLiveMove + time.Second)
	s.General.Wait(has("Nobody moved in time", "Everyone loses"))
}

func TestAPairingsClockWaitsForItsBoard(t *testing.T) {
	s := open(t)
	s.failAll(playground.Fault{Status: http.StatusBadGateway}, playground.RouteSend)
	id := s.pairing("connect4", s.Alex, s.Sam)
	s.skip(2 * match.DefaultLiveMove)
	s.SetFault(nil)
	s.running(s.General)
	scene := s.peek(id)
	if left := scene.Match.Turns[0].Deadline.Sub(scene.Now()); left < match.DefaultLiveMove-time.Minute || left > match.DefaultLiveMove {
		t.Errorf("the first move has %s", left)
	}
}
