package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// simulatedThought is how long a simulated member may think about a move.
const simulatedThought = 100 * time.Millisecond

// simulation gives the playground's simulated members what a person would know: how to
// enter a tournament and how to play. They read the store, and change it only by clicking.
func (s *service) simulation(world playground.World, skipper *clock.Skipper) playground.Simulation {
	enter := func(ctx context.Context, card playground.Message, members []*playground.Person) []playground.Step {
		return s.simulateEntry(ctx, world, card, members)
	}
	return playground.Simulation{Enter: enter, Next: s.simulatePlay, Skip: s.keepSkips(skipper)}
}

// keepSkips puts the clock as far ahead as the last run left it, since the store and the
// messages hold times from then. It returns a skip that is saved before it is made.
func (s *service) keepSkips(skipper *clock.Skipper) func(time.Duration) error {
	path := s.besideStore(".clock")
	text, err := os.ReadFile(path)
	var ahead time.Duration
	if err == nil {
		ahead, err = time.ParseDuration(string(text))
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.log.Warn("the playground's clock is back at the real time", "error", err)
	}
	skipper.Skip(ahead)
	return func(d time.Duration) error {
		err := os.WriteFile(path+".tmp", []byte((skipper.Skipped() + d).String()), 0o600)
		if err == nil {
			err = os.Rename(path+".tmp", path)
		}
		if err != nil {
			return fmt.Errorf("save the playground's clock: %w", err)
		}
		skipper.Skip(d)
		return nil
	}
}

// tournament reads one from whichever of the playground's servers has it.
func (s *service) tournament(ctx context.Context, id string, guilds ...string) (found *records.Tournament) {
	_ = records.View(ctx, s.store, func(tx *records.Tx) error { // the store's monitor reports a failure
		for _, guild := range guilds {
			found = cmp.Or(found, records.TournamentKey(guild, id).Get(tx))
		}
		return nil
	})
	return found
}

// simulateEntry has each member who is not in a card's tournament press Join. Where channels
// are the entrants, each enters one, and the card's own is left to the visitor.
func (s *service) simulateEntry(ctx context.Context, w playground.World, card playground.Message, members []*playground.Person) (steps []playground.Step) {
	var t *records.Tournament
	for _, c := range card.Controls() {
		if id, _ := control.Parse(c.CustomID); id.Verb == control.Enter && !c.Disabled {
			t = s.tournament(ctx, id.Arg(0), w.Home.ID, w.Away.ID)
		}
	}
	if t == nil {
		return nil
	}
	taken := func(key string) bool {
		return slices.Contains(t.Barred, key) || slices.ContainsFunc(t.Entrants, func(e records.Entrant) bool { return e.User == key || e.Channel == key })
	}
	channels := []*playground.Channel{w.Red, w.Blue, w.Games, w.General, w.Voice}
	if t.Guild() == w.Away.ID {
		channels = []*playground.Channel{w.Arena, w.Puzzles, w.Lobby}
	}
	channels = slices.DeleteFunc(channels, func(c *playground.Channel) bool { return c.ID == card.ChannelID || taken(c.ID) })
	for _, member := range members {
		step := playground.Step{By: member, CustomID: control.Spell(control.Enter, t.ID)}
		if taken(member.ID) || t.Terms.Versus && len(steps) == len(channels) {
			continue
		}
		if t.Terms.Versus {
			step.Values = []string{channels[len(steps)].ID}
		}
		steps = append(steps, step)
	}
	return steps
}

// playerOf is the person in a seat or, in a tournament, whoever entered the channel in it.
func (s *service) playerOf(ctx context.Context, m *records.Match, side records.Side) string {
	if side.Kind == records.Team && m.Event != nil {
		if t := s.tournament(ctx, m.Event.ID, side.Guild); t != nil && t.Find(side.Channel) >= 0 {
			return t.Entrants[t.Find(side.Channel)].User
		}
	}
	return side.User
}

// simulatePlay accepts an invitation, or makes a move that the board waits for.
func (s *service) simulatePlay(ctx context.Context, board playground.Message, members []*playground.Person) (playground.Step, bool) {
	scene, found := s.sceneOn(ctx, board)
	if !found {
		return playground.Step{}, false
	}
	m := scene.Match
	// They wait for a vote to close or the next game to start, unless it is up to someone else.
	seated, othersTurn := false, false
	for i, side := range m.Sides {
		seat, player := games.Seat(i), s.playerOf(ctx, m, side)
		n, turn := slices.IndexFunc(members, func(p *playground.Person) bool { return p.ID == player }), m.Turn(seat)
		seated = seated || n >= 0
		switch {
		case n < 0:
			othersTurn = othersTurn || turn != nil
		case m.SeatOf(player, board.ChannelID) != seat:
		case m.Phase == records.Invited && side.Awaited:
			return playground.Step{By: members[n], CustomID: control.Spell(control.Accept, m.ID)}, true
		case turn != nil && turn.Vote == nil && scene.Round != nil:
			// Half of them are beginners, or most games would be drawn.
			level := []games.Level{games.Medium, games.Easy}[n%2]
			move := simulatedMove(ctx, scene, games.Bot{Seat: seat, Level: level})
			press := control.Press{Match: m.ID, Position: m.Position(), Action: games.Play, Value: string(move)}
			return playground.Step{By: members[n], CustomID: press.ButtonID(side.Step)}, true
		}
	}
	return playground.Step{}, seated && !othersTurn && m.Phase == records.Live
}

// sceneOn reads the match whose board a message is.
func (s *service) sceneOn(ctx context.Context, message playground.Message) (match.Scene, bool) {
	for _, c := range message.Controls() {
		if id, _ := control.Parse(c.CustomID); id.Verb == control.Game || id.Verb == control.Accept {
			scene, err := s.host.Scene(ctx, id.Arg(0))
			return scene, err == nil
		}
	}
	return match.Scene{}, false
}

// simulatedMove resigns if the game panics, which must not take the playground down.
func simulatedMove(ctx context.Context, scene match.Scene, player games.Bot) (move games.Move) {
	defer func() {
		if recover() != nil {
			move = games.Resign
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, simulatedThought)
	defer cancel()
	return scene.Round.Think(ctx, player, rand.New(rand.NewPCG(rand.Uint64(), 0))).Move
}
