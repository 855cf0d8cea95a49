package records

import (
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

// Turn is a move that the match waits for.
type Turn struct {
	Seat games.Seat `json:"seat"`
	// Deadline is when a person or channel loses on time, and Warn is when they
	// are told that it is near.
	Deadline Instant `json:"deadline,omitempty"`
	Warn     Instant `json:"warn,omitempty"`
	// Think is when a worker next takes up the bot's move.
	Think Instant `json:"think,omitempty"`
	Vote  *Vote   `json:"vote,omitempty"`
	Taps  []Tap   `json:"taps,omitempty"`
}

// Late says whether the side has run out of time. One whose vote is open has moved.
func (t Turn) Late(now Instant) bool { return t.Vote == nil && t.Deadline.Passed(now) }

// Vote is a channel's vote on a move, from its first ballot.
type Vote struct {
	Opened Instant `json:"opened"`
	Closes Instant `json:"closes"`
	// Proposals are in the order in which they were first made.
	Proposals []Proposal `json:"proposals"`
}

// A vote with Crowd ballots or more is counted BallotGrace after it closes, since
// some that came in time may still be waiting in another process.
const (
	Crowd       = 20
	BallotGrace = time.Second
)

// Due is when the vote is counted.
func (v *Vote) Due() Instant {
	ballots := 0
	for _, p := range v.Proposals {
		ballots += len(p.Voters)
	}
	if ballots < Crowd {
		return v.Closes
	}
	return v.Closes.Add(BallotGrace)
}

// Leader is the proposal with the most voters, or the earliest of those.
func (v *Vote) Leader() Proposal {
	return slices.MaxFunc(v.Proposals, func(a, b Proposal) int { return len(a.Voters) - len(b.Voters) })
}

// Proposal is a move, and the people who are for it now.
type Proposal struct {
	Move   games.Move `json:"move"`
	Voters []string   `json:"voters,omitempty"`
}
