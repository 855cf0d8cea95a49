package bot

import (
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

var _ = addTour("threads and spectators", func(s *tour) {
	s.Riley.Slash("spectate")
	s.configure(func(settings *records.Settings) { settings.Threads = records.MatchThreads })
	card := s.duel(s.Alex, s.Sam)
	card = s.General.WaitOn(card, has("<#"))
	board := s.Channel(s.General.Threads()[0]).Wait(func(Message) bool { return true })
	s.Alex.Slash("move text:1")
	s.Alex.Slash("board")
	s.Jordan.Slash("connect4 open:true")
	s.Jordan.Slash("needle opponent:Sam")
	s.Riley.Click(card, s.text("Watch"))
	s.explore(s.Riley, s.Riley.Slash("board server:true").Privately())
	alternate(s.Alex, s.Sam, board, firstWins...)
	s.skipToEnd(2*time.Second, card)
})

var _ = addTour("walkovers", func(s *tour) {
	s.configure(func(settings *records.Settings) { settings.Threads = records.PairingThreads })
	s.General.Deny(s.Bot, playground.CreatePublicThreads)
	for _, end := range []func(id string){
		func(id string) { must(s.t, s.bot.host.Forfeit(s.t.Context(), id, 0)) },
		func(id string) { must(s.t, s.bot.host.Forfeit(s.t.Context(), id, games.NoSeat)) },
		func(string) { s.skip(match.DefaultLiveMove + time.Second) },
	} {
		id := s.pairingIn(s.locale, "tictactoe", s.Alex, s.Sam)
		s.eventually("the clock runs", func() bool { return !s.peek(id).Match.Held })
		end(id)
		s.eventually("the end is shown", func() bool { m := s.peek(id).Match; return m.End != nil && !m.Owes() })
	}
})

var _ = addTour("draw offers", func(s *tour) {
	board := alternate(s.Alex, s.Sam, s.duel(s.Alex, s.Sam), 1, 5)
	draw := control.Spell(control.Draw, s.matchID(board))
	s.Alex.Click(s.Alex.Click(board, draw).Privately(), s.text("Offer draw"))
	s.General.WaitOn(board, offers(s.text("Accept draw")))
	s.Alex.Click(board, draw)
	s.Sam.Click(s.Sam.Click(board, draw).Privately(), s.text("Accept draw"))
	s.General.WaitOn(board, offers(s.text("Rematch")))
})
