package match

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// A commit rewrites the whole match, and so costs in step with its voters. After one that
// has counted ballots, the next waits for as long as this gives for each voter, which keeps
// the cost of a ballot the same in any crowd.
const (
	restPerVoter = 100 * time.Microsecond
	longestRest  = records.BallotGrace / 2
)

// submission is a move that someone has sent. If it is a ballot, it shares a commit with
// all the others that wait. Apart from counted, its fields need the match's lock.
type submission struct {
	ix       *chat.Interaction
	position records.Position
	move     games.Move
	arrived  records.Instant

	// settled is set once nobody else is to count it.
	settled bool
	// counted is closed once scene and err say what came of it as a ballot.
	counted chan struct{}
	scene   Scene
	err     error
}

// castsBallot says whether a person's move would be a vote for their channel's.
func (s Scene) castsBallot(ix *chat.Interaction) bool {
	seat := s.Match.SeatOf(ix.User.ID, ix.Channel.ID)
	return seat != games.NoSeat && s.Match.Sides[seat].Kind == records.Team
}

// countBallots commits the ballots that wait for a match, and tells their senders. Each
// counts from when it arrived, so it leaves out only those that came after something was
// due. It returns how long the next count should wait. The caller holds the match's lock.
func (h *Host) countBallots(ctx context.Context, id string) (rest time.Duration, err error) {
	waiting := h.locks.waiting(id)
	if len(waiting) == 0 {
		return 0, nil
	}
	// The commit is everyone's, and not only the caller's.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), moveTimeout)
	defer cancel()
	var taken []*submission
	scene, err := h.commit(ctx, id, func(c *change) error {
		taken = slices.DeleteFunc(slices.Clone(waiting), func(b *submission) bool {
			return !c.castsBallot(b.ix) || c.overdueAt(b.arrived) != nil
		})
		return c.count(taken)
	})
	for _, b := range taken {
		if err != nil {
			b.err = err
		}
		b.scene, b.settled = scene, true
		close(b.counted)
	}
	if err != nil {
		return 0, err
	}
	if voters := scene.Match.Voters(); voters >= records.Crowd {
		rest = min(longestRest, time.Duration(voters)*restPerVoter)
	}
	return rest, nil
}

// count casts ballots, and gives each that is refused its refusal.
func (c *change) count(ballots []*submission) error {
	var voted []games.Seat
	for _, b := range ballots {
		if b.err = nil; slices.Contains(c.Match.Recent, b.ix.ID) {
			continue
		}
		c.actor = c.Match.SeatOf(b.ix.User.ID, b.ix.Channel.ID)
		if b.err = c.checkBallot(b); b.err != nil {
			continue
		}
		c.hear(b.ix)
		makeCurrent(c.tx, b.ix.User.ID, c.Match.ID)
		c.vote(b.ix, c.actor, b.move)
		if !slices.Contains(voted, c.actor) {
			voted = append(voted, c.actor)
		}
	}
	for _, seat := range voted {
		if err := c.timeVote(seat); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) checkBallot(b *submission) error {
	if err := c.admitVoter(b.ix); err != nil {
		return err
	}
	if _, err := c.awaited(b.ix, b.position); err != nil {
		return err
	}
	return c.Try(c.actor, b.move)
}
