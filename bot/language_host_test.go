package bot

import (
	"fmt"
	"strings"
	"syscall"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/testing/dicegame"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/panels"
)

// duel starts tic-tac-toe between two people, of whom x moves first.
func (s *tour) duel(x, o playtest.Person, options ...Args) Message {
	s.t.Helper()
	invitation := x.Slash("tictactoe symbol:X", append(options, Args{"opponent": o.ID})...).Public()
	return o.Click(invitation, s.text("Accept")).Public()
}

// skipToEnd moves the clock ahead, and waits until the match of a message is over and shown so.
func (s *tour) skipToEnd(d time.Duration, m Message) {
	s.t.Helper()
	s.skip(d)
	s.eventually("the match is over", func() bool { return s.stored(m).Phase == records.Over })
	s.settled(m)
}

// puzzle solves today's puzzle after some misses.
func (s *tour) puzzle(p playtest.Person, game string, misses int) Message {
	s.t.Helper()
	puzzle := p.Slash("daily game:" + game).Privately()
	for n := range misses {
		p.Slash("guess", s.miss(puzzle, n)).Privately()
	}
	return p.Slash("guess", Args{"text": s.secretOf(puzzle)}).Privately()
}

var _ = addTour("commands and help", func(s *tour) {
	s.seen = s.CommandTexts(s.locale)
	s.explore(s.Alex, s.Alex.Slash("help").Privately(), "hub", "hub-game")
	s.Alex.InDM().Slash("help")
	for _, command := range []string{"help", "daily", "stats", "history", "leaderboard", "versus invite"} {
		s.Alex.Suggest(command, "game", "")
		s.Alex.Slash(command, Args{"game": "ψψψ"}).Refused()
	}
})

var _ = addTour("invitations and refusals", func(s *tour) {
	for _, line := range []string{
		"board", "resign", "move text:1", "tictactoe opponent:Alex", "tictactoe opponent:Sam open:true", "tictactoe opponent:Sam difficulty:easy",
		"mastermind role:demo opponent:Sam", "mastermind colors:5 length:8 repeats:none", "daily game:tictactoe", "versus join code:0000",
		"versus channel game:needle opponent:general", "leaderboard", "leaderboard of:channels", "stats", "history",
	} {
		s.Alex.Slash(line)
	}
	s.Alex.InDM().Slash("tictactoe open:true")
	invitation := s.Riley.Slash("connect4 opponent:Sam").Public()
	s.Riley.Slash("connect4 opponent:Sam")
	invitation = s.boardWith(invitation, control.Accept)
	s.Jordan.Click(invitation, s.text("Accept")).Refused()
	s.Riley.Click(invitation, s.text("Accept")).Refused()
	s.Sam.Click(invitation, s.text("Decline"))
	s.Jordan.Click(s.Jordan.Slash("needle open:true pace:slow").Public(), s.text("Cancel"))
	s.skipToEnd(time.Hour, s.Jordan.Slash("connect4 open:true").Public())

	board := s.duel(s.Sam, s.Jordan)
	mark(s.Jordan, board, 1).Refused()
	mark(s.Riley, board, 1).Refused()
	s.Riley.Click(board, s.text("Resign")).Refused()
	alternate(s.Sam, s.Jordan, board, 5, 1)
	s.Sam.Slash("move text:5").Refused()
	s.Riley.Slash("board")
	s.Sam.Click(s.Sam.Slash("resign").Privately(), s.text("Keep playing"))
	s.resign(s.Sam, s.Sam.Slash("board").Public())
	s.Sam.Forge(s.General.Wait(offers(s.text("Rematch"))), control.Spell("gone")).Refused()
})

var _ = addTour("several matches, and draws", func(s *tour) {
	first, second := s.duel(s.Alex, s.Sam), s.duel(s.Alex, s.Riley)
	s.Alex.Slash("needle").Public()
	for _, line := range []string{"board", "resign", "move text:5"} {
		s.Alex.Slash(line).Privately()
	}
	s.Alex.Click(alternate(s.Alex, s.Riley, second, 1, 2), s.text("Resign")).Privately()
	question := s.Alex.Click(alternate(s.Alex, s.Sam, first, 1, 2), s.text("Offer draw")).Privately()
	s.Alex.Click(question, s.text("Offer draw"))
	first = s.General.WaitOn(first, offers(s.text("Accept draw")))
	s.Sam.Click(s.Sam.Click(first, s.text("Accept draw")).Privately(), s.text("Accept draw"))
	s.Sam.Slash("history")

	s.Jordan.Slash("connect4 open:true clock:30s rated:false").Public()
	s.Jordan.Click(s.Jordan.Slash("resign").Privately(), s.text("Withdraw"))
	s.Jordan.Slash("needle").Public()
	s.Jordan.Click(s.Jordan.Slash("resign").Privately(), s.text("Give up"))
	s.Jordan.Slash("history")
	s.Jordan.Slash("stats")
})

var _ = addTour("direct messages and timeouts", func(s *tour) {
	dm := s.Alex.InDM()
	s.play(dm.Slash("tictactoe").Public(), dm)
	s.skipToEnd(time.Hour, s.Sam.Click(s.Riley.Slash("needle opponent:Sam").Public(), s.text("Accept")).Public())
	s.skipToEnd(time.Hour, alternate(s.Alex, s.Jordan, s.duel(s.Alex, s.Jordan), 5, 1))
	s.Alex.Slash("history")
})

var _ = addTour("faults", func(s *tour) {
	s.log.expect(syscall.ENOSPC.Error())
	s.disk.full.Store(true)
	s.Riley.Slash("needle").Refused()
	s.disk.full.Store(false)

	s.Games.Deny(s.Bot, playground.ViewChannel)
	s.duel(s.Alex.In(s.Games), s.Sam.In(s.Games), Args{"pace": "slow"})
	s.Alex.In(s.Games).Slash("versus invite game:needle")
	s.Red.Deny(s.Bot, playground.AttachFiles)
	s.explore(s.Alex.In(s.Red), s.Alex.In(s.Red).Slash("privacy").Privately(), panels.EraseVerb)
})

var _ = addTour("many seats", func(s *tour) {
	s.names = append(s.names, string(dicegame.Keep)) // a move, suggested as it is typed
	invitation := s.Alex.Slash("dice seats:5 least:3 open:true").Public()
	table := []playtest.Person{s.Alex, s.Sam, s.Riley, s.Jordan}
	for _, guest := range table[1:] {
		invitation = guest.Click(invitation, s.text("Accept")).Public()
	}
	s.Sam.Slash("resign").Privately()
	board := s.Alex.Click(invitation, s.text("Begin now")).Public()
	s.Jordan.Click(s.Jordan.Slash("resign").Privately(), s.text("Resign"))
	s.play(board, table...)
	s.Alex.Slash("dice seats:4 least:3 opponent:Sam").Public()
	for _, line := range []string{"dice seats:4 teams:on", "dice seats:1"} {
		s.Riley.Click(s.Riley.Slash(line).Public(), s.text("Keep"))
	}
	for _, line := range []string{"history", "stats", "leaderboard game:dice"} {
		s.explore(s.Riley, s.Riley.Slash(line).Message, control.Review)
	}
})

var _ = addTour("series and pings", func(s *tour) {
	board := alternate(s.Alex, s.Sam, s.duel(s.Alex, s.Sam, Args{"first_to": "2"}), firstWins...)
	s.Alex.Slash("move text:9").Refused()
	board = alternate(s.Sam, s.Alex, s.Alex.Click(board, s.text("Next game")).Public(), drawn...)
	board = alternate(s.Alex, s.Sam, s.Alex.Click(board, s.text("Next game")).Public(), firstWins...)
	s.review(s.Sam, board)
	s.Sam.Click(board, s.text("Rematch"))
	s.skip(31 * time.Second)
	s.resign(s.Alex, s.Alex.Click(s.General.Wait(offers(s.text("Accept"))), s.text("Accept")).Public())

	slow := alternate(s.Riley, s.Jordan, s.duel(s.Riley, s.Jordan, Args{"pace": "slow"}), 5, 1)
	s.settled(slow)
	s.skip(22*time.Hour + time.Second)
	s.General.Wait(has("⏰", s.Riley.Mention()))
	s.skip(2 * time.Hour)
	s.General.WaitOn(slow, offers(s.text("Rematch")))
})

var _ = addTour("channels", func(s *tour) {
	red, blue := s.Alex.In(s.Red), s.Sam.In(s.Blue)
	red.Slash("versus channel game:tictactoe", Args{"opponent": s.Blue.ID}).Public()
	board := blue.Click(s.Blue.Wait(offers(s.text("Accept"))), s.text("Accept")).Public()
	voters := []playtest.Person{red, blue}
	if s.stored(board).Sides[0].Channel == s.Blue.ID {
		voters = []playtest.Person{blue, red}
	}
	voters[0].Slash("move text:9").Privately()
	voters[0].Here.Wait(has("×1"))
	voters[1].Slash("move text:9").Refused()
	s.Riley.In(s.Red).Slash("resign")
	for i, cell := range firstWins {
		before := string(s.stored(board).State.Data)
		voters[i%2].Slash("move", Args{"text": fmt.Sprint(cell)}).Privately()
		s.skip(21 * time.Second)
		s.eventually("the vote has closed", func() bool { return string(s.stored(board).State.Data) != before })
	}
	s.explore(s.Alex, s.Alex.Slash("leaderboard of:channels game:tictactoe").Message)

	invitation := s.Riley.Slash("versus invite team:me game:needle").Public()
	s.Jordan.Slash("versus join", Args{"code": codeIn(invitation)}).Refused()
	s.Riley.In(s.Games).Slash("versus join", Args{"code": codeIn(invitation)}).Refused()
	away := s.Kai.Slash("versus join", Args{"code": codeIn(invitation)}).Public()
	s.Noor.In(s.Arena).Slash("versus join", Args{"code": codeIn(invitation)}).Refused()
	s.play(away, s.Kai, s.Riley)
	for _, p := range []playtest.Person{s.Riley, red} {
		p.Slash("history")
		p.Slash("stats")
	}
	s.Noor.Slash("versus invite game:mastermind").Public()
})

var _ = addTour("daily", func(s *tour) {
	s.Alex.Pick(s.Alex.Click(s.Alex.Slash("settings").Privately(), s.text("Daily winners")).Privately(), "", s.Games.ID).Privately()
	s.Sam.Slash("daily")
	for _, game := range []string{"mastermind", "needle"} {
		for misses, p := range []playtest.Person{s.Sam, s.Alex, s.Jordan} {
			solved := s.puzzle(p, game, misses)
			s.review(p, solved)
			s.explore(p, solved, control.Review)
		}
		puzzle := s.Riley.Slash("daily game:" + game).Privately()
		s.Riley.Slash("guess", s.miss(puzzle, 0))
		s.Riley.Click(s.Riley.Click(s.Riley.Slash("resign").Privately(), s.text("Give up")).Privately(), s.text("Share")).Public()
	}
	s.skipToMidnight(20 * time.Minute)
	s.explore(s.Sam, s.Games.Wait(has("🏆")), control.Game, control.Resign)
	s.explore(s.Sam, s.Sam.Slash("stats").Message)
	s.Sam.Slash("history")
})

var _ = addTour("stats", func(s *tour) {
	for range 6 {
		alternate(s.Alex, s.Sam, s.duel(s.Alex, s.Sam), firstWins...)
	}
	alternate(s.Alex, s.Riley, s.duel(s.Alex, s.Riley), drawn...)
	s.play(s.Alex.Slash("needle").Public(), s.Alex)
	s.play(s.Alex.Slash("tictactoe difficulty:expert").Public(), s.Alex)
	for _, line := range []string{
		"stats", "stats game:tictactoe", "stats game:needle", "stats player:Sam", "stats player:Jordan", "history", "history player:Sam",
		"leaderboard", "leaderboard game:needle", "leaderboard game:tictactoe period:week", "leaderboard game:tictactoe period:month",
	} {
		s.explore(s.Alex, s.Alex.Slash(line).Message, control.Review)
	}
	s.Alex.InDM().Slash("stats")
})

var _ = addTour("a long leaderboard", func(s *tour) {
	for i := range 12 {
		guest := s.Person(s.AddPerson(fmt.Sprint("παίκτης", i), s.Home), s.General)
		guest.SetLocale(s.locale)
		alternate(guest, s.Sam, s.duel(guest, s.Sam), firstWins...)
	}
	for _, line := range []string{"leaderboard game:tictactoe period:week", "history"} {
		s.explore(s.Sam, s.Sam.Slash(line).Message, control.Review)
	}
	s.Alex.Slash("leaderboard game:tictactoe")
	s.Alex.Slash("leaderboard game:connect4")
})

var _ = addTour("profile and privacy", func(s *tour) {
	alternate(s.Alex, s.Riley, s.duel(s.Alex, s.Riley), firstWins...)
	for _, options := range []string{"name:Sam", "name:@@", "name:Ψ", "name:Ψηφίδα", "block:Jordan", "block:Riley", "unblock:Sam", "pings:false challenges:false display:digits"} {
		s.Riley.Slash("profile " + options)
	}
	s.Sam.Slash("tictactoe opponent:Riley").Refused()
	s.explore(s.Riley, s.Riley.Slash("profile").Privately())
	s.Riley.InDM().Slash("profile")
	s.Riley.Slash("needle").Public()
	s.explore(s.Riley, s.Riley.Slash("privacy").Privately(), panels.EraseVerb)
	s.Riley.Click(s.Riley.Click(s.Riley.Slash("privacy").Privately(), s.text("Delete my data")).Privately(), s.text("Delete everything"))
	s.Alex.Slash("history")
})

var _ = addTour("settings", func(s *tour) {
	s.names = append(s.names, "Berlin", "America/New_York", "UTC") // time zones, as they are typed
	alternate(s.Alex, s.Sam, s.duel(s.Alex, s.Sam), firstWins...)
	s.Sam.Slash("profile name:" + strings.Repeat("Ψ", 12))
	s.duel(s.Sam, s.Riley)
	s.Jordan.Slash("connect4 open:true").Public()
	for _, p := range []playtest.Person{s.Alex, s.Sam, s.Riley} {
		p.In(s.Games).Slash("needle").Public()
		p.In(s.Red).Slash("mastermind").Public()
	}
	s.explore(s.Alex, s.Alex.Slash("settings").Privately())
	for _, line := range []string{"tictactoe", "needle", "connect4", "versus invite"} {
		s.Sam.Slash(line)
		s.Jordan.Slash(line)
		s.Sam.In(s.Games).Slash(line)
	}
})
