package bot

import (
	"context"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// peek reads a match with its secrets, as no player can.
func (s *stage) peek(id string) match.Scene {
	s.t.Helper()
	scene, err := s.bot.host.Scene(s.t.Context(), id)
	if err != nil {
		s.t.Fatal(err)
	}
	return scene
}

// secretOf is what the bot drew for the match of a message.
func (s *stage) secretOf(m Message) string { return s.peek(s.matchID(m)).Round.Secret() }

// suggest is a legal move for an awaited seat, found with no time to think.
func suggest(scene match.Scene, seat games.Seat, level games.Level) string {
	spent, cancel := context.WithCancel(context.Background())
	cancel()
	rng := rand.New(rand.NewPCG(uint64(seat), uint64(scene.Match.Sides[seat].Step)))
	return string(scene.Round.Think(spent, games.Bot{Seat: seat, Level: level}, rng).Move)
}

// against sums up how a person has done against people in the home server.
func (s *stage) against(user string) (all stats.Tally) {
	s.t.Helper()
	s.read(func(tx *records.Tx) {
		for _, card := range stats.Cards(tx, s.Home.ID, user) {
			all.Won, all.Drawn, all.Lost = all.Won+card.Peers.Won, all.Drawn+card.Peers.Drawn, all.Lost+card.Peers.Lost
		}
	})
	return all
}

// marks counts the crosses and the noughts on a 3x3 board.
func marks(board Message) (crosses, noughts int) {
	for _, c := range board.Controls() {
		switch c.Caption() {
		case "❌", "❎":
			crosses++
		case "⭕", "🅾️":
			noughts++
		}
	}
	return crosses, noughts
}

// offers is the condition that a message has a control that can be used.
func offers(name string) func(Message) bool {
	return func(m Message) bool {
		c, ok := m.Control(name)
		return ok && !c.Disabled
	}
}
