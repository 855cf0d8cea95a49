package bot

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

const aDay = 24 * time.Hour

// openOnMonday starts a stage at 01:00 UTC on a Monday, whose code is a classic one.
func openOnMonday(t *testing.T, settings ...setting) *stage {
	s := open(t, settings...)
	now := s.clock.Now()
	// The zero time is a Monday. Over a week on, the roll call has been made.
	s.pass(now.Truncate(7 * aDay).Add(14*aDay + time.Hour).Sub(now))
	return s
}

// skipToMidnight moves the clock to the next midnight of UTC, and a little more or less.
func (s *stage) skipToMidnight(offset time.Duration) {
	now := s.clock.Now()
	s.skip(now.Truncate(aDay).Add(aDay + offset).Sub(now))
}

// miss is the nth of some guesses at a puzzle that are all wrong.
func (s *stage) miss(puzzle Message, n int) Args {
	secret := s.secretOf(puzzle)
	if !strings.Contains(secret, ",") {
		return Args{"text": unlike(secret)}
	}
	row := "10"
	if strings.HasSuffix(secret, ",10") {
		row = "11"
	}
	return Args{"text": string(rune('1'+n)) + "," + row}
}

// solvePuzzle solves today's puzzle after some misses.
func (s *stage) solvePuzzle(p playtest.Person, game string, misses int) Message {
	s.t.Helper()
	puzzle := p.Slash("daily game:" + game).Privately("Daily")
	for n := range misses {
		p.Slash("guess", s.miss(puzzle, n)).Privately("The puzzle closes")
	}
	return p.Slash("guess", Args{"text": s.secretOf(puzzle)}).Privately("Solved in")
}

func TestThePuzzleIsTheSameForAllAndNewEachDay(t *testing.T) {
	s := openOnMonday(t)
	seeds := map[string]bool{}
	for day := range 7 {
		for _, game := range []string{"mastermind", "needle"} {
			first := s.Sam.Slash("daily game:" + game).Privately(s.clock.Now().UTC().Format(time.DateOnly))
			if day == 0 {
				s.restart()
			}
			for _, p := range []playtest.Person{s.Kai, s.Riley.InDM()} {
				if got, want := s.secretOf(p.Slash("daily game:"+game).Privately()), s.secretOf(first); got != want {
					t.Errorf("on day %d of %s, %s has %s and Sam %s", day, game, p.Name(), got, want)
				}
			}
			seeds[string(s.stored(first).Seed)] = true
		}
		s.skip(aDay)
	}
	if len(seeds) != 14 {
		t.Errorf("a week of two games has %d puzzles", len(seeds))
	}
	s.Sam.Slash("daily game:tictactoe").Refused("no daily puzzle")
}

func TestAPuzzleIsResumedAnywhereAndPlayedOnce(t *testing.T) {
	s := openOnMonday(t)
	puzzle := s.Sam.Slash("daily").Privately("Daily Mastermind")
	s.General.DeleteMessage(s.Sam.Slash("guess", s.miss(puzzle, 0)).Privately().ID)
	s.General.DeleteMessage(puzzle.ID)
	s.restart()

	away := s.Sam.In(s.Lobby)
	if resumed := away.Slash("daily").Privately(); s.matchID(resumed) != s.matchID(puzzle) {
		t.Fatalf("another server gives a second attempt:\n%s", resumed)
	}
	away.Slash("board").Privately("Daily Mastermind")
	away.Slash("guess", Args{"text": s.secretOf(puzzle)}).Privately("Solved in **2**")
	for _, p := range []playtest.Person{s.Sam, away, s.Sam.InDM()} {
		p.Slash("daily").Privately("Solved in **2**", "streak 1")
		p.Slash("guess", Args{"text": s.secretOf(puzzle)}).Refused("no match under way")
	}
}

func TestGivingUpUsesTheAttempt(t *testing.T) {
	s := openOnMonday(t)
	s.Sam.Slash("daily game:needle").Privately()
	s.Sam.Click(s.Sam.Slash("resign").Privately("no second attempt"), "Give up").Privately("Not solved")
	s.Sam.Click(s.Sam.In(s.Lobby).Slash("daily game:needle").Privately("Not solved"), "Share").Public("Not solved")
}

func TestAPuzzleCanBeFinishedJustAfterMidnight(t *testing.T) {
	s := openOnMonday(t)
	monday := s.clock.Now().UTC().Format(time.DateOnly)
	s.skipToMidnight(-10 * time.Minute)
	quick, slow := s.Sam.Slash("daily game:needle").Privately(monday), s.Riley.Slash("daily game:needle").Privately(monday)
	s.Riley.Slash("guess", s.miss(slow, 0)).Privately()

	s.skipToMidnight(time.Minute)
	tuesday := s.clock.Now().UTC().Format(time.DateOnly)
	s.Jordan.Slash("daily game:needle").Privately(tuesday)
	s.Sam.Slash("daily game:needle").Privately(monday)
	s.Sam.Slash("guess", Args{"text": s.secretOf(quick)}).Privately(monday, "streak 1")
	if next := s.solvePuzzle(s.Sam, "needle", 0); !next.Has(tuesday, "streak 2") {
		t.Errorf("the next puzzle ends as\n%s", next)
	}

	s.skip(records.PuzzleGrace + 5*time.Minute)
	s.Riley.Slash("daily game:needle").Privately(tuesday)
	s.eventually("the late puzzle is closed", func() bool { return s.stored(slow).End != nil })
	if refusal := s.Riley.ClickStale(slow, "Give up").FollowUp(); !refusal.Has("is over") {
		t.Errorf("a late click gets\n%s", refusal)
	}
	s.Riley.Click(slow, "The day's board").Privately(monday, "🥇 Sam", "**Riley** · not solved")
	if len(s.Riley.Pings()) > 0 || len(s.General.Public()) > 0 {
		t.Errorf("a private puzzle shows in\n%s", s.General)
	}
}

func TestAStreakCountsDaysInARowInAnyServer(t *testing.T) {
	s := openOnMonday(t)
	for _, day := range []struct {
		after  time.Duration
		player playtest.Person
		want   string
	}{
		{0, s.Sam, "streak 1 (best 1)"},
		{aDay, s.Sam.In(s.Lobby), "streak 2 (best 2)"},
		{aDay, s.Sam.InDM(), "streak 3 (best 3)"},
		{2 * aDay, s.Sam, "streak 1 (best 3)"},
	} {
		s.skip(day.after)
		if solved := s.solvePuzzle(day.player, "needle", 0); !solved.Has(day.want) {
			t.Errorf("want %s in\n%s", day.want, solved)
		}
	}
}

var parScore = regexp.MustCompile(`par ([1-7])\b`)

func TestEachServerHasItsBoardAndAllHaveOnePar(t *testing.T) {
	s := openOnMonday(t)
	sam, riley := s.solvePuzzle(s.Sam, "needle", 2), s.solvePuzzle(s.Riley, "needle", 0)
	s.restart()
	kai := s.solvePuzzle(s.Kai, "needle", 1)
	// The bot finds any needle in seven.
	if par := parScore.FindString(sam.Content); par == "" || !riley.Has(par) || !kai.Has(par) {
		t.Errorf("par differs:\n%s\n%s\n%s", sam, riley, kai)
	}
	if board := s.Sam.Click(sam, "The day's board").Privately("🥇 Riley · 1 guess", "🥈 **Sam** · 3 guesses"); board.Has("Kai") {
		t.Errorf("another server's player is on\n%s", board)
	}
	if board := s.Kai.Click(kai, "The day's board").Privately("🥇 **Kai**"); board.Has("Sam") {
		t.Errorf("another server's player is on\n%s", board)
	}
	s.Sam.Click(s.Sam.In(s.Lobby).Slash("daily game:needle").Privately(), "The day's board").Privately("🥇 Kai", "🥈 **Sam**")
}

// incidental matches the numbers in a message that are not about the puzzle.
var incidental = regexp.MustCompile(`<[^>]*>|\d{4}-\d\d-\d\d`)

func TestNoPublicMessageGivesTheAnswerAway(t *testing.T) {
	s := openOnMonday(t)
	s.Alex.Pick(govern(s.Alex, "Daily winners"), "", s.General.ID).Privately("Saved")
	var hidden []string
	for _, game := range []string{"mastermind", "needle"} {
		solved := s.solvePuzzle(s.Sam, game, 1)
		hidden = append(hidden, s.secretOf(solved), s.miss(solved, 0)["text"], strings.ReplaceAll(s.secretOf(solved), ",", ", "))
		shared := s.Sam.Click(solved, "Share").Public("**Sam**", "Solved in **2**", "par")
		if grid := strings.Count(shared.Content, "\n") > 1; grid != (game == "mastermind") {
			t.Errorf("%s is shared as\n%s", game, shared)
		}

		own := s.Riley.Click(shared, "Play today's").Privately("The puzzle closes")
		s.Riley.Forge(shared, control.Spell(control.Review, s.matchID(solved))).Refused("not yours")
		s.Riley.Forge(shared, control.Spell(control.Review, s.matchID(own))).Refused("once it is over")
		s.Riley.Forge(shared, control.Spell(control.Share, s.matchID(solved))).Refused("of your own")
		s.Riley.Forge(shared, control.Spell(control.Show, s.matchID(solved))).Refused()
		s.Riley.Slash("guess", s.miss(own, 0)).Privately()
		s.Riley.Click(s.Riley.Click(s.Riley.Slash("resign").Privately(), "Give up").Privately(), "Share").Public("Not solved")
		s.Sam.Click(solved, "Review").Privately()
	}
	s.Jordan.Slash("history player:Sam").Public("No recent matches")
	s.Jordan.Slash("board").Refused("No match")
	s.skipToMidnight(20 * time.Minute)
	s.General.Wait(has("Daily winners"))

	for _, m := range s.General.Public() {
		text := incidental.ReplaceAllString(m.Content, "")
		for _, secret := range hidden {
			if strings.Contains(text, secret) {
				t.Errorf("%s is in\n%s", secret, m)
			}
		}
		// Pegs are circles and keycaps, and a needle's hints are arrows.
		if strings.ContainsAny(text, "🔴🟠🟡🟢🔵🟣🟤\u20e3⬆⬇⬅➡↖↗↘↙") || len(m.Files) > 0 || len(m.Pinged) > 0 {
			t.Errorf("this shows too much, or pings:\n%s", m)
		}
	}
}
