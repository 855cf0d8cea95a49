package match

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// Scene is a match as it stood at one commit, with all that drawing it takes. Scenes
// share memory, so nothing in one may be changed.
type Scene struct {
	Match *records.Match
	// Round is nil before the match starts, or if its state cannot be read.
	Round games.Round

	// game is nil if the game is no longer hosted.
	game games.Game
	// now is when the scene was read, and wall is the same time on people's clocks.
	now  records.Instant
	wall time.Time
	// stored is the match's record, by which a later read tells that nothing has changed.
	stored []byte
}

// Words are those of the game's [games.Info], if it is still hosted.
func (s Scene) Words() []string {
	if s.game == nil {
		return nil
	}
	return s.game.Info().Words
}

// Scene reads a match. One that is not stored gives [ErrGone].
func (h *Host) Scene(ctx context.Context, id string) (scene Scene, err error) {
	err = records.View(ctx, h.opts.Store, func(tx *records.Tx) error {
		scene, err = h.Read(tx, id)
		return err
	})
	return scene, err
}

// Read is [Host.Scene] within a transaction.
func (h *Host) Read(tx *records.Tx, id string) (Scene, error) {
	stored := records.MatchKey(id).Raw(tx)
	if m, round := h.decoded.find(id, stored); m != nil {
		scene := h.begin(tx, m).Scene
		h.time.extend(m)
		m.NoteRedrawn(tx)
		scene.Round, scene.stored = round, stored
		return scene, nil
	}
	c, err := h.load(tx, id)
	if err != nil {
		return Scene{}, err
	}
	h.decoded.keep(c.Scene)
	return c.Scene, nil
}

// Now is when the scene was read, on the match clock.
func (s Scene) Now() records.Instant { return s.now }

// Wall turns a time on the match clock into the time on people's clocks.
func (s Scene) Wall(t records.Instant) time.Time { return s.wall.Add(t.Sub(s.now)) }

// Withheld says whether the final position must not be shown yet, because it
// gives away an answer that the player did not find and others still look for.
func (s Scene) Withheld() bool {
	m := s.Match
	return m.Phase == records.Over && m.Sides[m.Home].Outcome != games.Win && s.wall.Before(m.Policy.OpenUntil)
}

// Opener returns the seat that will start an invitation's match, or NoSeat if
// several move at once. A game that panics here does so again on Accept, where
// the fault is reported.
func (s Scene) Opener() (seat games.Seat) {
	defer func() {
		if recover() != nil {
			seat = games.NoSeat
		}
	}()
	if s.game != nil {
		if turns := s.game.Start(setup(s.Match), chance(s.Match, "start")).Status().Turns; len(turns) == 1 {
			return turns[0].Seat
		}
	}
	return games.NoSeat
}

// Seat returns the seat for which a person acts in a live match, or refuses
// them. Whoever started a game that the bot plays for show gets NoSeat.
func (s Scene) Seat(ix *chat.Interaction) (games.Seat, error) {
	m := s.Match
	seat := m.SeatOf(ix.User.ID, ix.Channel.ID)
	switch {
	case !m.Policy.Private && m.Board(ix.Channel.ID) == nil:
		return seat, s.Elsewhere(ix.Channel.ID)
	case m.Phase == records.Over || m.Phase == records.Live && s.Round == nil:
		return seat, stale(games.Refuse("This match is over. Start another with `/%s`.", m.Game))
	case m.Phase == records.Invited:
		return seat, stale(games.Refuse("This match has not started. It starts when the invitation is accepted."))
	case m.ForShow() && ix.User.ID == m.Creator:
		return games.NoSeat, nil
	case seat == games.NoSeat:
		return seat, games.Refuse("This is someone else's match. Start your own with `/%s`.", m.Game)
	case !m.Policy.Private && m.Board(ix.Channel.ID).Thread == records.ThreadWanted:
		return seat, games.Refuse("This match is about to get its thread. Play on the board there.")
	case m.Sides[seat].Left:
		return seat, games.Refuse("You are out of this match. Start another with `/%s`.", m.Game)
	}
	if bound := m.PartOf(ix.User.ID); bound != games.NoSeat && bound != seat {
		return seat, games.Refuse("You have voted for the other side in this match, or seen its secrets, and stay on it to the end. Vote in its channel.")
	}
	return seat, nil
}

// Turn returns the move that a person owes, or refuses them. A position, if
// given, is what their control was drawn for.
func (s Scene) Turn(ix *chat.Interaction, position records.Position) (games.Turn, error) {
	m := s.Match
	seat, err := s.Seat(ix)
	if err != nil {
		return games.Turn{}, err
	}
	if m.Turn(seat) == nil {
		err = games.Refuse("It is not your turn. The board says who is to move.")
		switch {
		case m.ForShow():
			err = games.Refuse("The bot plays this game by itself. Start one of your own with `/%s`.", m.Game)
		case m.NextRound != 0:
			err = games.Refuse("That game is over. Press **Next game** to go on with the series.")
		case len(m.Turns) == 1 && m.Sides[m.Turns[0].Seat].User != "" && m.Sides[m.Turns[0].Seat].Channel == ix.Channel.ID:
			err = games.Refuse("It is not your turn. Wait for **%s** to move.", markup.Escape(m.Sides[m.Turns[0].Seat].Name))
		}
		if position != "" && position != m.Position() {
			err = stale(err)
		}
		return games.Turn{}, err
	}
	if position != "" && !position.Holds(m, seat) {
		return games.Turn{}, stale(games.Refuse("The match has moved on since that board was drawn, so nothing was played. Look at the board and move again."))
	}
	turns := s.Round.Status().Turns
	return turns[slices.IndexFunc(turns, func(t games.Turn) bool { return t.Seat == seat })], nil
}

// Try refuses a move that the rules would refuse, and changes nothing.
func (s Scene) Try(seat games.Seat, move games.Move) error {
	_, err := s.Round.Apply(seat, move, stepChance(s.Match, "trial", seat))
	return err
}

// RepeatSeat returns the seat of someone who may ask for a finished match again,
// or refuses them.
func (s Scene) RepeatSeat(ix *chat.Interaction) (games.Seat, error) {
	m := s.Match.Unthreaded(ix.Channel.ID)
	seat := m.SeatOf(ix.User.ID, ix.Channel.ID)
	if m.ForShow() && m.Creator == ix.User.ID {
		seat = m.Home
	}
	switch {
	case !m.Policy.Private && m.Board(ix.Channel.ID) == nil:
		return seat, s.Elsewhere(ix.Channel.ID)
	case m.Phase != records.Over:
		return seat, stale(games.Refuse("This match is not over yet. Finish it first."))
	case seat == games.NoSeat:
		return seat, games.Refuse("This was someone else's match. Start your own with `/%s`.", m.Game)
	case s.game == nil || !m.Repeatable():
		return seat, games.Refuse("This match cannot be played again as it was. Start a new one: `/help` lists the games.")
	}
	return seat, nil
}
