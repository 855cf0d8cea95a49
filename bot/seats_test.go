package bot

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/testing/dicegame"
	"github.com/parlor/parlor/internal/ui/control"
)

// keepAll has each person who is to move keep their die, and returns the last board.
func (s *stage) keepAll(board Message, people ...playtest.Person) Message {
	s.t.Helper()
	for m := s.stored(board); m.Phase == records.Live; m = s.stored(board) {
		mover := slices.IndexFunc(people, func(p playtest.Person) bool { return p.ID == m.Sides[m.Turns[0].Seat].User })
		board = people[mover].Click(board, "Keep").Public()
	}
	return board
}

func TestEightPeoplePlayForPlaces(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	table := []playtest.Person{s.Alex}
	board := s.Alex.Slash("dice seats:8 open:true").Public("up to 7 opponents")
	for i := range 7 {
		table = append(table, s.Person(s.AddPerson(fmt.Sprint("guest", i), s.Home), s.General))
		board = table[i+1].Click(board, "Accept").Public()
	}
	s.Sam.ClickStale(board, "Keep").Refused("someone else's match")
	final := s.keepAll(board, table...)
	if !final.Has("Places: 1.\u00a0") {
		t.Errorf("the match ends as\n%s", final)
	}
	sides := s.stored(final).Sides
	for _, a := range sides {
		for _, b := range sides {
			if a.Place < b.Place && a.Rating.After <= b.Rating.After {
				t.Errorf("place %d is rated %d, and place %d %d", a.Place, a.Rating.After, b.Place, b.Rating.After)
			}
		}
	}
}

func TestANamedOpponentTakesOneSeatOfMany(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	invitation := s.Alex.Slash("dice seats:4 least:3 opponent:Sam").Public("challenges "+s.Sam.Mention()+".", "At least 3 players")
	invitation = s.Riley.Click(invitation, "Accept").Public()
	s.Alex.Slash("move text:begin").Refused("at least 3 players")
	invitation = s.Sam.Click(invitation, "Accept").Public()
	board := s.Alex.Click(invitation, "Begin now").Public("to move")
	if m := s.stored(board); len(m.Sides) != 3 || m.Sides[m.Home].User != s.Alex.ID {
		t.Errorf("the match began with %+v, and seat %d at home", m.Sides, m.Home)
	}
	s.Alex.In(s.Red).Slash("versus invite game:dice").Refused("at least 3 sides")
}

func TestPartnersWinTogether(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	for {
		final := s.Alex.Click(s.Alex.Slash("dice seats:4 teams:on").Public(), "Keep").Public()
		if sides := s.stored(final).Sides; sides[0].Place != sides[1].Place {
			if !final.Has("win together") || sides[0].Outcome != sides[2].Outcome {
				t.Errorf("the match ends as\n%s", final)
			}
			return
		}
	}
}

func TestAGuestCanLeaveAnOpenGame(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	invitation := s.Alex.Slash("dice seats:5 open:true").Public()
	for _, guest := range []playtest.Person{s.Sam, s.Riley, s.Jordan} {
		invitation = guest.Click(invitation, "Accept").Public(guest.Name())
	}
	s.Alex.Click(invitation, "Leave").Refused("your own challenge")
	invitation = s.Sam.Click(invitation, "Leave").Public("Riley")
	s.Sam.Click(invitation, "Leave").Refused("no seat")
	s.Riley.Click(s.Riley.Slash("resign").Privately("before it starts"), "Leave").Privately("You have left")
	must(t, s.bot.host.ErasePerson(t.Context(), s.Jordan.ID))
	if m := s.stored(invitation); m.Phase != records.Invited || !slices.Equal(m.People(), []string{s.Alex.ID}) {
		t.Errorf("the invitation is %s, with %v", m.Phase, m.People())
	}
}

func TestASecretDrawnInMidRoundIsSealed(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	board := s.Sam.Click(s.Alex.Slash("dice seats:2 opponent:Sam").Public(), "Accept").Public()
	sealOn := func(m Message) string {
		return regexp.MustCompile(`Seal (\w+)`).FindStringSubmatch(m.Content)[1]
	}
	dealt, first := sealOn(board), s.Alex
	if m := s.stored(board); m.Sides[m.Turns[0].Seat].User == s.Sam.ID {
		first = s.Sam
	}
	board = first.Click(board, "Roll").Public()
	rolled := sealOn(board)
	board = s.keepAll(board, s.Alex, s.Sam)
	var opened []string
	for page := range 3 {
		review := s.Alex.Forge(board, control.Spell(control.Review, s.matchID(board), "0", fmt.Sprint(page))).Privately()
		for _, proof := range regexp.MustCompile("SHA-256 of `([^`]+)`").FindAllStringSubmatch(review.Content, -1) {
			opened = append(opened, fmt.Sprintf("%.8x", sha256.Sum256([]byte(proof[1]))))
		}
	}
	if dealt == rolled || !slices.Contains(opened, dealt) || !slices.Contains(opened, rolled) {
		t.Errorf("the seals were %s and %s, and the review opens %v", dealt, rolled, opened)
	}
}

func TestAHigherSoloScoreCanBeBetter(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	s.Alex.Click(s.Alex.Slash("dice seats:1").Public(), "Keep").Public("more is better")
}

func TestBotsFillATableOnRequest(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	empty := s.Alex.Slash("dice seats:5 least:2 open:true difficulty:expert").Public()
	s.Sam.Click(empty, "Add a bot").Refused("Only the challenger")
	s.Alex.Click(empty, "Add a bot").Public("Parlor", "Unrated")
	s.Alex.ClickStale(empty, "Add a bot").Refused("just changed")
	table := s.Alex.Slash("move text:bot").Public("Parlor 1", "Parlor 2")
	table = s.Sam.Click(table, "Accept").Public()
	board := s.keepAll(s.Alex.Click(table, "Begin now").Public("to move"), s.Alex, s.Sam)
	m := s.stored(board)
	if len(m.Sides) != 4 || len(m.Seats(records.Bot)) != 2 || m.Level != games.Expert || m.Unrated != records.UnratedBot {
		t.Errorf("the match was at %q, unrated as %q, with %+v", m.Level, m.Unrated, m.Sides)
	}
	rematch := s.Sam.Click(board, "Rematch").Public("challenges")
	s.Alex.Click(rematch, "Accept").Public("Parlor 2", "to move")
}

func TestABotInTheLastSeatStartsTheMatch(t *testing.T) {
	s := open(t, alsoHosting(dicegame.New()))
	table := s.Sam.Click(s.Alex.Slash("dice seats:3 open:true").Public(), "Accept").Public()
	s.Alex.Click(table, "Add a bot").Public("medium", "to move")
	duel := s.Riley.Slash("connect4 open:true").Public()
	s.Riley.Forge(duel, control.Spell(control.AddBot, s.matchID(duel))).Refused("no seat for a bot")
}
