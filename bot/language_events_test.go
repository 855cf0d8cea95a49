package bot

import (
	"time"

	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// Each format is played from its first entrant to its champion.
func init() {
	for _, kind := range format.Kinds() {
		addTour("tournament "+string(kind), func(s *tour) {
			s.names = append(s.names, "Buchholz")
			card := s.Alex.Slash("tournament create game:tictactoe", Args{"format": string(kind)}).Public()
			c := &cup{stage: s.stage, id: s.matchID(card), card: card, people: s.four()[:3]}
			for _, p := range c.people {
				p.Slash("tournament join")
			}
			s.Sam.Slash("tournament standings")
			s.Jordan.Slash("tournament join")
			s.Jordan.Slash("tournament leave")
			s.Alex.Click(s.Alex.Slash("tournament start").Privately(), s.text("Start now"))
			first := c.playing(1)[0]
			s.lookAtTournament(c.people...)
			c.strongerWins(first)
			s.lookAtTournament(c.people...)
			if kind == format.Arena {
				s.Riley.Slash("tournament pause")
				s.lookAtTournament(s.Riley)
				s.skip(2 * time.Hour)
				s.eventually("the arena is over", func() bool { return c.record().Phase == records.Over })
			} else {
				c.playOut()
				c.shows(locale.Printer(s.locale).Sprintf("👑 **%s** is the champion!", "Alex"))
			}
			s.explore(s.Sam, s.Latest(card), control.BringCard)
			s.Sam.Slash("tournament list")
		})
	}
}

// lookAtTournament opens the pages of the one tournament, and answers none of its questions.
func (s *tour) lookAtTournament(people ...playtest.Person) {
	s.t.Helper()
	for _, p := range people {
		for _, page := range []string{"list", "standings", "leave", "cancel"} {
			p.Slash("tournament " + page)
		}
	}
	for _, entrant := range s.Alex.Suggest("tournament remove", "entrant", "") {
		s.Alex.Slash("tournament remove", Args{"entrant": entrant.Value})
	}
	s.Alex.Suggest("tournament show", "tournament", "")
}

var _ = addTour("tournament of channels, weekly", func(s *tour) {
	s.Alex.Slash("tournament list")
	card := s.Alex.Slash("tournament create game:connect4 format:knockout entrants:channels starts:2h repeat:weekly first_to:2 pace:slow name:Κύπελλο").Public()
	for _, channel := range []playtest.Channel{s.Red, s.Blue} {
		s.Alex.Pick(s.Alex.Click(card, s.text("Join")).Privately(), "", channel.ID)
	}
	s.Alex.Slash("tournament list")
	s.Alex.Click(s.Alex.Slash("tournament start").Privately(), s.text("Start now"))
	s.lookAtTournament(s.Alex.In(s.Red))
	s.Alex.Click(s.Alex.Slash("tournament cancel").Privately(), s.text("Cancel it"))
	s.Alex.Slash("tournament list")
})
