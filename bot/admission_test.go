package bot

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/pages"
)

func (s *stage) configure(change func(*records.Settings)) {
	s.t.Helper()
	must(s.t, records.Update(s.t.Context(), s.bot.store, func(tx *records.Tx) error {
		key := records.SettingsKey(s.Home.ID)
		settings := key.Get(tx)
		change(&settings)
		key.Put(tx, settings)
		return nil
	}))
}

func TestEverySideIsHeldToTheRulesWhenTheMatchStarts(t *testing.T) {
	s := open(t)
	duel := s.Sam.Slash("tictactoe opponent:Riley").Public()
	s.Alex.In(s.Red).Slash("versus channel game:needle", Args{"opponent": s.Blue.ID}).Public()
	channels := s.Blue.Wait(offers("Accept"))
	code := Args{"code": s.stored(s.Riley.In(s.Games).Slash("versus invite game:connect4").Public()).Code}

	s.configure(func(c *records.Settings) { c.Roles = []string{s.Regulars.ID} })
	s.Riley.Click(duel, "Accept").Refused("**Sam** has none of the roles")
	s.configure(func(c *records.Settings) { c.Channels = []string{s.Blue.ID, s.Games.ID} })
	s.Riley.Click(channels, "Accept").Refused("keeps games out of <#" + s.Red.ID)
	s.configure(func(c *records.Settings) { c.GamesOff = []string{"connect4"} })
	s.Kai.Slash("versus join", code).Refused("other channel's admins")

	s.configure(func(c *records.Settings) { *c = records.Settings{} })
	board := s.Riley.Click(duel, "Accept").Public("to move")
	s.Riley.Click(channels, "Accept").Public("to move")
	s.Kai.Slash("versus join", code).Public("to move")
	if sides := s.stored(board).Sides; sides[0].Roles != nil || sides[1].Roles != nil {
		t.Errorf("roles are still stored: %+v", sides)
	}
}

func TestSomeoneWhoCouldNotAcceptIsNotChallenged(t *testing.T) {
	s := open(t)
	s.Alex.Slash("tictactoe", Args{"opponent": s.Kai.ID}).Refused("not a member")
	s.General.Deny(s.Jordan.Person, playground.ViewChannel)
	s.Alex.Slash("tictactoe opponent:Jordan").Refused("cannot see this channel")
	s.configure(func(c *records.Settings) { c.Roles = []string{s.Regulars.ID} })
	s.Alex.Slash("tictactoe opponent:Sam").Refused("**Sam** has none of the roles")
	if public := s.General.Public(); len(public) > 0 {
		t.Errorf("the channel is\n%s", s.General)
	}
}

func TestTheDisplayOfAProfileHoldsEverywhere(t *testing.T) {
	s := open(t)
	first := s.Alex.Slash("mastermind").Public()
	old := s.giveUp(s.Alex, s.Alex.Click(first, "Give up"), first)
	s.Alex.Slash("daily game:mastermind").Privately()
	s.Alex.Slash("profile display:digits").Privately()
	digitsOnly := func(where string, m Message, want bool) {
		t.Helper()
		if strings.Contains(m.String(), "🔴") == want {
			t.Errorf("%s is drawn as\n%s", where, m)
		}
	}
	digitsOnly("the first game", first, false)
	digitsOnly("the open puzzle", s.Alex.Slash("daily game:mastermind").Privately(), true)
	digitsOnly("the next game", s.Alex.Click(old, "Play again").Public(), true)

	duel := s.Sam.Click(s.Alex.Slash("mastermind opponent:Sam").Public(), "Accept").Public()
	digitsOnly("a duel in which one wants digits", duel, false)
	digitsOnly("Sam's own view", s.Sam.Slash("move text:colours only").Privately(), false)
	if look := s.stored(duel).LookIn(s.General.ID); look.Display != games.ShowBoth {
		t.Errorf("one player's choice made the board show %q", look.Display)
	}
	s.Sam.Slash("profile display:digits").Privately()
	s.General.WaitOn(duel, func(m Message) bool { return !m.Has("🔴") })
}

func TestNamesTellPeopleApartAndFollowARename(t *testing.T) {
	s := open(t)
	s.Home.SetNick(s.Alex.Person, "Robin")
	s.Home.SetNick(s.Sam.Person, "Robin")
	board := s.challenge(s.Alex, s.Sam)
	if !board.Has("**Robin (alex)** vs ⭕ **Robin (sam)**") {
		t.Errorf("the board is\n%s", board)
	}
	s.Home.SetNick(s.Sam.Person, "Samuel")
	s.Sam.Slash("help").Privately()
	board = s.General.WaitOn(board, has("**Robin** vs ⭕ **Samuel**"))

	s.Sam.Slash("profile name:Rudeword").Privately()
	board = alternate(s.Alex, s.Sam, s.General.WaitOn(board, has("Rudeword")), firstWins...)
	_, err := (&people.Directory{Store: s.bot.store}).ClearName(t.Context(), s.Home.ID, chat.User{ID: s.Sam.ID})
	must(t, err)
	if review := s.Alex.Click(board, "Review").Privately("Samuel"); review.Has("Rudeword") {
		t.Errorf("the review is\n%s", review)
	}
}

func TestASlowMatchSaysWhereItCannotPing(t *testing.T) {
	s := open(t)
	den := s.Channel(s.Games.AddPrivateThread("den", s.Alex.Person, s.Sam.Person))
	s.Alex.In(s.Red).Slash("versus channel game:needle", Args{"opponent": den.ID}).Refused("private thread")
	invitation := s.Alex.In(den).Slash("tictactoe opponent:Sam pace:slow").Public("nobody is pinged")
	s.Sam.Click(invitation, "Accept").Public("nobody is pinged")
	if board := s.challenge(s.Alex, s.Sam, Args{"pace": "slow"}); board.Has("nobody is pinged") {
		t.Errorf("where the bot can post, the board is\n%s", board)
	}
}

func TestDeletingItsThreadDoesNotVoidAMatch(t *testing.T) {
	s := open(t)
	inThread := alternate(s.Alex, s.Sam, s.challenge(s.Alex.In(s.Thread), s.Sam), 1, 4, 2, 5)
	s.settled(inThread)
	s.Thread.Delete()
	moved := s.Games.Wait(has("moved here", "**Alex** to move"))
	s.Games.Wait(has(s.Alex.Mention(), "your turn"))
	mark(s.Alex, moved, 3).Public("**Alex** wins")

	// A forum holds no messages, so either player brings the match back.
	inPost := alternate(s.Alex, s.Sam, s.challenge(s.Alex.In(s.Post), s.Sam), 1, 4, 2, 5)
	s.settled(inPost)
	s.Post.Delete()
	s.eventually("the match lacks a board", func() bool { return s.stored(inPost).LacksBoard() })
	mark(s.Alex, s.Alex.Slash("board").Public("moved here"), 3).Public("**Alex** wins")
	if got := s.against(s.Alex.ID); got != (stats.Tally{Won: 2}) {
		t.Errorf("Alex has %+v", got)
	}
}

func TestAnUnsolvedPuzzleKeepsItsAnswerUntilTheDayCloses(t *testing.T) {
	s := openOnMonday(t)
	puzzle := s.Alex.Slash("daily game:needle").Privately()
	answer := strings.Replace(s.secretOf(puzzle), ",", ", ", 1)
	s.Alex.Slash("guess", s.miss(puzzle, 0)).Privately()
	ended := s.Alex.Click(s.Alex.Slash("resign").Privately("no second attempt"), "Give up").Privately("Others are still looking")
	review := control.Spell(control.Review, s.matchID(puzzle))
	if ended.Has(answer) || offers("Review")(ended) {
		t.Errorf("the puzzle ends as\n%s", ended)
	}
	s.Alex.Forge(ended, review).Refused("others are still looking")
	s.skipToMidnight(16 * time.Minute)
	s.Alex.Forge(s.Alex.Slash("help").Privately(), review).Privately(s.secretOf(puzzle))
}

func TestAMatchThatWillNotCountSaysSoBeforeAndAfter(t *testing.T) {
	s := openOnMonday(t)
	why := pages.Unrated(locale.Printer(""), records.UnratedDailyLimit)
	for range 3 {
		if final := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), firstWins...); final.Has(why) {
			t.Fatalf("a match that counts ends as\n%s", final)
		}
	}
	board := s.Sam.Click(s.Alex.Slash("tictactoe symbol:X opponent:Sam").Public(why), "Accept").Public()
	if final := alternate(s.Alex, s.Sam, board, firstWins...); !final.Has(why) || final.Has("'s rating") {
		t.Errorf("the fourth ends as\n%s", final)
	}
}
