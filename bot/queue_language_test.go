package bot

import (
	"time"

	"github.com/parlor/parlor/internal/records"
)

var _ = addTour("queue", func(s *tour) {
	closed := func(card Message) bool { return len(card.Controls()) == 0 }
	s.configure(func(c *records.Settings) { c.QueueEverywhere, c.QueueRole = true, s.Players.ID })
	card := s.Alex.Slash(queueing, Args{"everywhere": "true"}).Public()
	s.skip(31 * time.Second)
	s.General.Wait(has("<@&"))
	s.Alex.Click(card, s.text("Play the bot meanwhile")).Public()
	other := s.Alex.Slash("queue game:needle").Public()
	s.Sam.Click(card, s.text("Queue to play")).Public()
	s.General.WaitOn(card, offers(s.text("Show the board")))
	s.General.WaitOn(other, closed)

	card = s.Riley.Slash(queueing, Args{"pace": "slow"}).Public()
	s.Riley.Click(s.Riley.In(s.Games).Slash(queueing, Args{"pace": "slow"}).Public(), s.text("Leave")).Public()
	s.General.WaitOn(card, closed)

	card = s.Jordan.Slash(queueing).Public()
	s.skip(10 * time.Minute)
	card = s.Jordan.Click(s.General.WaitOn(card, offers(s.text("Queue again"))), s.text("Queue again")).Public()
	s.configure(func(c *records.Settings) { c.GamesOff = []string{"tictactoe"} })
	s.skip(time.Minute)
	s.General.WaitOn(card, closed)
})
