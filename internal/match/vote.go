package match

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

const (
	// shortestVote gives everyone a moment, however clear the majority.
	shortestVote = 5 * time.Second
	// recentVotes is how many earlier votes count towards who is still there.
	recentVotes = 3
)

// vote casts a ballot for a channel's move, in place of any earlier one.
func (c *change) vote(ix *chat.Interaction, seat games.Seat, move games.Move) {
	m, user := c.Match, ix.User.ID
	side, turn := &m.Sides[seat], m.Turn(seat)
	c.enlist(ix, side, side.Step)
	side.Quitters = without(side.Quitters, user)

	if turn.Vote == nil {
		turn.Vote, turn.Warn = &records.Vote{Opened: c.now}, 0
	}
	cast(turn.Vote, user, move)
}

// timeVote sets when a seat's vote closes, after new ballots, and closes it if that is now.
func (c *change) timeVote(seat games.Seat) error {
	m := c.Match
	side, turn := &m.Sides[seat], m.Turn(seat)
	if turn == nil || turn.Vote == nil {
		return nil // the other side's vote has just ended the round
	}
	length := m.VoteTime.Duration()
	if side.Step > 0 && 2*len(turn.Vote.Leader().Voters) > recentVoters(side) {
		length = min(length, shortestVote)
	}
	// A channel that plays by itself need not wait once it agrees. Its first vote runs
	// in full, since nobody can tell yet who is there.
	if !m.Versus && side.Step > 0 && len(turn.Vote.Leader().Voters) == recentVoters(side) {
		length = 0
	}
	if !turn.Vote.Closes.Passed(c.now) {
		turn.Vote.Closes = min(max(turn.Vote.Opened.Add(length), c.now), turn.Deadline)
	}
	if turn.Vote.Due().Passed(c.now) {
		return c.closeVote(seat)
	}
	c.touchBoard(side.Channel)
	return nil
}

// enlist makes a person one of a channel's voters, whose latest ballot was at a step.
func (c *change) enlist(ix *chat.Interaction, side *records.Side, step int) {
	if _, known := side.Voters[ix.User.ID]; !known {
		meet(c.tx, ix)
	}
	if side.Voters == nil {
		side.Voters = make(map[string]int)
	}
	side.Voters[ix.User.ID] = step
}

// Confide must come before a person is shown a match as their seat sees it. If that has
// secrets of a channel's, it binds them to its side as a vote does, so that nobody can
// look at one side's dice and vote for the other.
func (h *Host) Confide(ctx context.Context, ix *chat.Interaction, scene Scene) (Scene, error) {
	m := scene.Match
	seat := m.SeatOf(ix.User.ID, ix.Channel.ID)
	if !m.Versus || m.Phase != records.Live || seat == games.NoSeat || m.PartOf(ix.User.ID) == seat || !scene.hasSecrets(seat) {
		return scene, nil
	}
	// The interaction may have acted already, as a draft does, so this is not an act of its own.
	return h.update(ctx, m.ID, func(c *change) error {
		seat, err := c.Seat(ix)
		if err == nil {
			c.actor = seat
			err = c.admitVoter(ix)
		}
		if err == nil && c.Match.PartOf(ix.User.ID) != seat {
			// No vote waits for someone who has only looked.
			c.enlist(ix, &c.Match.Sides[seat], -recentVotes-1)
		}
		return err
	})
}

// hasSecrets says whether a seat knows more than the public does.
func (s Scene) hasSecrets(seat games.Seat) bool {
	if s.Round == nil {
		return false
	}
	own, ownErr := s.Round.Redact(seat).Save()
	public, err := s.Round.Redact(games.NoSeat).Save()
	return ownErr != nil || err != nil || !bytes.Equal(own, public)
}

func cast(v *records.Vote, user string, move games.Move) {
	if !slices.ContainsFunc(v.Proposals, func(p records.Proposal) bool { return p.Move == move }) {
		v.Proposals = append(v.Proposals, records.Proposal{Move: move})
	}
	for i := range v.Proposals {
		p := &v.Proposals[i]
		if p.Voters = without(p.Voters, user); p.Move == move {
			p.Voters = append(p.Voters, user)
		}
	}
	v.Proposals = slices.DeleteFunc(v.Proposals, func(p records.Proposal) bool { return len(p.Voters) == 0 })
}

func without(users []string, user string) []string {
	return slices.DeleteFunc(users, func(other string) bool { return other == user })
}

func recentVoters(side *records.Side) int {
	n := 0
	for _, step := range side.Voters {
		if step >= side.Step-recentVotes {
			n++
		}
	}
	return n
}

func (c *change) closeVote(seat games.Seat) error {
	// Whoever cast the last ballot did not make the move alone.
	c.actor = games.NoSeat
	turn := c.Match.Turn(seat)
	err := c.apply(seat, turn.Vote.Leader().Move)
	if _, refused := errors.AsType[*games.Refusal](err); refused {
		// An earlier version took a ballot that the rules now refuse, so the channel votes again.
		*turn = c.newTurn(seat)
		c.touchBoard(c.Match.Sides[seat].Channel)
		return nil
	}
	if err != nil {
		return broken("the move of a vote", err)
	}
	return c.proceed()
}

// voteToResign counts a person as wanting to resign, until they vote for a move.
func (c *change) voteToResign(ix *chat.Interaction, seat games.Seat) error {
	m, user := c.Match, ix.User.ID
	side := &m.Sides[seat]
	// Before anyone has voted, the challenger may still think better of it.
	alone := len(side.Voters) == 0 && seat == m.Home && user == m.Creator
	if _, voter := side.Voters[user]; !voter && !alone {
		return games.Refuse("Resigning is up to those who have voted for this channel in the match. Vote for a move first.")
	}
	side.Quitters = append(without(side.Quitters, user), user)
	if len(side.Quitters) >= side.Majority() {
		return c.forfeit(seat, records.Resigned)
	}
	c.touchBoard(side.Channel)
	return nil
}
