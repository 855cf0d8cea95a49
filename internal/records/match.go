package records

import (
	"slices"
	"time"

	"github.com/goccy/go-json"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/storage"
)

// MatchKey holds a match. Write it through [SaveMatch].
func MatchKey(id string) Key[*Match] { return Key[*Match]("match/" + id) }

// FindMatch is [Key.Find] for a match, but allocates half as much for the usual one.
func FindMatch(tx *Tx, id string) (m *Match, found bool) {
	key := MatchKey(id)
	if !key.Exists(tx) {
		return nil, false
	}
	room := &Match{Sides: make([]Side, 0, 2), Boards: make([]Board, 0, 1), Turns: make([]Turn, 0, 1)}
	m, found = decodeOver(tx, storage.Entry{Key: string(key), Value: key.Raw(tx)}, room)
	return m, found && tx.err == nil
}

// Phase is how far a match has come.
type Phase string

// The phases.
const (
	Invited Phase = "invited"
	Live    Phase = "live"
	Over    Phase = "over"
)

// Match is everything about a match, so that one commit moves it on.
type Match struct {
	ID    string `json:"id"`
	Phase Phase  `json:"phase"`
	Terms
	Policy Policy `json:"policy,omitzero"`
	// Origin, if set, is the kind of chore that is queued when the match ends. The
	// chore's subject is the match's id.
	Origin ChoreKind `json:"origin,omitempty"`
	// Event is set if the match is a part of a tournament.
	Event *Event `json:"event,omitempty"`
	// Sides are in seat order.
	Sides  []Side  `json:"sides"`
	Boards []Board `json:"boards,omitempty"`
	// Cards are the messages that boards have left behind, each in the channel of its
	// thread. They name the match, and in the end its result.
	Cards []Board `json:"cards,omitempty"`
	// Creator is who started the match, and Home is that side's seat.
	Creator string     `json:"creator"`
	Home    games.Seat `json:"home,omitempty"`
	// Code is the invite code, if the match was offered by one.
	Code string `json:"code,omitempty"`
	// Daily is the UTC day of a daily puzzle, as 2006-01-02, and Shared is set
	// once its result has been posted.
	Daily  string `json:"daily,omitempty"`
	Shared bool   `json:"shared,omitempty"`
	// Moved is set once the match has lost its thread, and its board has gone elsewhere.
	Moved bool `json:"moved,omitempty"`

	// Seed is where all chance in the match comes from. It is never shown.
	Seed []byte `json:"seed"`
	// Round counts from 0. State is its snapshot, and Earlier has the final
	// snapshots of a series' earlier rounds.
	Round   int        `json:"round,omitempty"`
	State   Snapshot   `json:"state,omitzero"`
	Earlier []Snapshot `json:"earlier,omitempty"`
	Turns   []Turn     `json:"turns,omitempty"`
	// Reason is why the bot made the last move, if it said.
	Reason string `json:"reason,omitempty"`
	// Learner is the record of a learning bot, as last read.
	Learner *Record `json:"learner,omitempty"`
	// Pause is the time between the moves of a watched bot.
	Pause Millis `json:"pause,omitempty"`

	// Began is when the invitation, and then the round, began.
	Began Instant `json:"began"`
	// Held is set while the clocks wait for the boards to be posted.
	Held bool `json:"held,omitempty"`
	// Resumed is when a private match was last opened again.
	Resumed Instant `json:"resumed,omitempty"`
	// NextRound is when the next round starts, between two rounds.
	NextRound Instant `json:"next_round,omitempty"`
	// Expires is when an invitation lapses, a demo stops, or a finished match
	// is deleted.
	Expires Instant `json:"expires,omitempty"`
	// Archive is when the threads of a finished match are archived.
	Archive Instant `json:"archive,omitempty"`
	// Deliver is when to make up for boards and notices that are still owed. Redraw
	// takes its place where only an edit is.
	Deliver Instant  `json:"deliver,omitempty"`
	Redraw  Redraw   `json:"redraw,omitzero"`
	Notices []Notice `json:"notices,omitempty"`
	// Reminders are the turn pings and time warnings that stand in a channel.
	Reminders []Reminder `json:"reminders,omitempty"`
	// Wake is the match's place in the queue: no later than any of its times.
	// Saving moves it earlier only, so that most moves leave the queue alone.
	// Clear it to have it set afresh.
	Wake Instant `json:"wake,omitempty"`
	// Recent has the latest interactions, so that none takes effect twice.
	Recent []string `json:"recent,omitempty"`

	// Unrated is why the result does not count: as foreseen until the match ends,
	// and then as it turned out.
	Unrated Unrated `json:"unrated,omitempty"`
	End     *End    `json:"end,omitempty"`
	// Rematch is the match that was offered after this one.
	Rematch string `json:"rematch,omitempty"`
}

// Terms are what was agreed, and what a rematch keeps.
type Terms struct {
	Game    string        `json:"game"`
	Variant string        `json:"variant,omitempty"` // empty for custom settings
	Options games.Options `json:"options,omitempty"`
	Mode    games.Mode    `json:"mode"`
	// Level is set if the bot plays, or may yet be given a seat.
	Level games.Level `json:"level,omitempty"`
	// FirstTo is the wins that take a series. Up to 1 there is no series.
	FirstTo int  `json:"first_to,omitempty"`
	Slow    bool `json:"slow,omitempty"`
	// Versus is set if each side plays from a channel of its own.
	Versus bool `json:"versus,omitempty"`
	// Clock is the time for a move, if the players chose one.
	Clock Millis `json:"clock,omitempty"`
	// MoveTime is the clock for each move, unless TimeLimit bounds the round.
	MoveTime  Millis `json:"move_time,omitempty"`
	TimeLimit Millis `json:"time_limit,omitempty"`
	VoteTime  Millis `json:"vote_time,omitempty"`
	// MinSeats is the least number with which an invitation may begin, if not 2.
	MinSeats int `json:"min_seats,omitempty"`
	// Symbols, Quick and Learns are from the game's plan.
	Symbols []string `json:"symbols,omitempty"`
	Quick   bool     `json:"quick,omitempty"`
	Learns  bool     `json:"learns,omitempty"`
}

// Policy is how the host treats a match. The zero value suits a casual one.
type Policy struct {
	// Private means that the match has no board. Its one player sees it in private
	// messages, in any server, and it stays theirs when a server's data goes.
	Private bool `json:"private,omitempty"`
	// Paired means that the sides did not start the match themselves. The first
	// posting of a board pings them, and the clocks wait for it.
	Paired bool `json:"paired,omitempty"`
	// Unrated keeps the result out of ratings and leaderboards.
	Unrated bool `json:"unrated,omitempty"`
	// Once forbids a rematch.
	Once bool `json:"once,omitempty"`
	// NoShowLoses makes a side lose that leaves before its first move, which
	// otherwise voids the match.
	NoShowLoses bool `json:"no_show_loses,omitempty"`
	// OpenUntil is how long others can play the same secret. Until then the answer
	// is kept from a player who did not find it, and the match's id stays taken.
	OpenUntil time.Time `json:"open_until,omitzero"`
}

// Event is what a match's board says of the tournament that it belongs to.
type Event struct {
	ID string `json:"id"`
	// Name is as typed, and may be empty. Round counts from 1, and is 0 for none.
	Name  string `json:"name,omitempty"`
	Round int    `json:"round,omitempty"`
	// Decider is set if a draw sends the second seat through.
	Decider bool `json:"decider,omitempty"`
}

// Snapshot is a game's own state, and the version of its form.
type Snapshot struct {
	Version int             `json:"v"`
	Data    json.RawMessage `json:"data"`
}

// Cause is why a match ended.
type Cause string

// The causes. Only the first four, Ended and NoChannel can give a result.
const (
	Played    Cause = "played"
	Resigned  Cause = "resigned"
	TimedOut  Cause = "timed-out"
	Agreed    Cause = "agreed" // a draw
	Declined  Cause = "declined"
	Cancelled Cause = "cancelled"
	Lapsed    Cause = "lapsed"
	Stopped   Cause = "stopped"    // a watched bot or a demo
	Ended     Cause = "ended"      // by an admin
	NoChannel Cause = "homeless"   // a channel is gone, or the bot has left its server
	SetAside  Cause = "unreadable" // its game or state can no longer be read
)

// End is how a match ended. Each side holds its own outcome.
type End struct {
	Cause Cause `json:"cause"`
	// By is the seat that resigned, ran out of time, declined, lost its channel
	// or was taken out by its admin. It is NoSeat if every side ran out of time
	// at once.
	By games.Seat `json:"by,omitempty"`
	// Void is set if the match counts for nothing.
	Void bool `json:"void,omitempty"`
	// Walkover is set if a result was given before two sides had moved.
	Walkover bool `json:"walkover,omitempty"`
	// Imposed is set if whoever opened the match has ended it, or taken By out.
	Imposed bool      `json:"imposed,omitempty"`
	At      time.Time `json:"at"`
	// Clock is At on the match clock.
	Clock Instant `json:"clock,omitempty"`
	// Took is how long the last round lasted.
	Took Millis `json:"took,omitempty"`
}

// Whole says whether a record that decodes has what every reader relies on.
func (m *Match) Whole(id string) bool {
	noSeat := func(seat games.Seat) bool { return seat < 0 || int(seat) >= len(m.Sides) }
	return m != nil && m.ID == id && !noSeat(m.Home) && (m.Phase == Over) == (m.End != nil) &&
		!slices.ContainsFunc(m.Turns, func(t Turn) bool { return noSeat(t.Seat) }) &&
		!slices.ContainsFunc(m.Notices, func(n Notice) bool { return noSeat(n.Seat) })
}

// Guild is the server where the match was started, or empty for a DM.
func (m *Match) Guild() string { return m.Sides[m.Home].Guild }

// Turn returns the turn that a seat owes, or nil.
func (m *Match) Turn(seat games.Seat) *Turn {
	if i := slices.IndexFunc(m.Turns, func(t Turn) bool { return t.Seat == seat }); i >= 0 {
		return &m.Turns[i]
	}
	return nil
}

// Board returns a channel's board, or nil.
func (m *Match) Board(channel string) *Board {
	if i := slices.IndexFunc(m.Boards, func(b Board) bool { return b.Channel == channel }); i >= 0 {
		return &m.Boards[i]
	}
	return nil
}

// Posting returns a channel's board or card, or nil.
func (m *Match) Posting(channel string) *Board {
	if i := slices.IndexFunc(m.Cards, func(b Board) bool { return b.Channel == channel }); i >= 0 {
		return &m.Cards[i]
	}
	return m.Board(channel)
}

// ThreadIn returns the thread of a channel in which the match has a board, if any.
func (m *Match) ThreadIn(channel string) string {
	if i := slices.IndexFunc(m.Boards, func(b Board) bool { return b.Parent == channel }); i >= 0 {
		return m.Boards[i].Channel
	}
	return ""
}

// Unthreaded returns the match as it would be without a thread of its own in a
// channel. The result is for reading only.
func (m *Match) Unthreaded(channel string) *Match {
	card, thread := m.Posting(channel), m.ThreadIn(channel)
	if card == nil || m.Board(channel) != nil || thread == "" {
		return m
	}
	plain := *m
	plain.Sides, plain.Boards = slices.Clone(m.Sides), slices.Clone(m.Boards)
	*plain.Board(thread) = *card
	for i := range plain.Sides {
		if s := &plain.Sides[i]; s.Channel == thread {
			s.Channel, s.Parent = channel, ""
		}
	}
	return &plain
}

// Seats returns the seats of one kind of side.
func (m *Match) Seats(kind SideKind) []games.Seat {
	var seats []games.Seat
	for i := range m.Sides {
		if m.Sides[i].Kind == kind {
			seats = append(seats, games.Seat(i))
		}
	}
	return seats
}

// Seated counts the sides that have taken their seats.
func (m *Match) Seated() int {
	n := 0
	for _, s := range m.Sides {
		if s.Kind != Vacant && !s.Awaited {
			n++
		}
	}
	return n
}

// Movers counts the sides that have made a move.
func (m *Match) Movers() (sides int) {
	for _, s := range m.Sides {
		sides += min(s.Step, 1)
	}
	return sides
}

// Voters counts everyone who has voted in the match.
func (m *Match) Voters() (n int) {
	for _, s := range m.Sides {
		n += len(s.Voters)
	}
	return n
}

// OpenToAll says whether the match is an invitation that anyone in its channel can accept.
func (m *Match) OpenToAll() bool {
	return m.Phase == Invited && m.Code == "" && len(m.Seats(Vacant)) > 0
}

// OpenTable says whether the match is an invitation for more than two, with a seat to spare.
func (m *Match) OpenTable() bool { return m.OpenToAll() && len(m.Sides) > 2 }

// Rivals counts the sides that are not the bot.
func (m *Match) Rivals() int { return len(m.Sides) - len(m.Seats(Bot)) }

// Owes says whether a message is out of date, a notice unsent, a reminder stale or a
// thread waiting.
func (m *Match) Owes() bool {
	return len(m.Notices) > 0 || slices.ContainsFunc(m.Boards, m.owes) || slices.ContainsFunc(m.Cards, m.owes)
}

func (m *Match) owes(b Board) bool {
	return b.Shown < b.Rev || b.OwesThread() || len(m.StaleReminders(b.Channel)) > 0
}

// SeatOf returns the seat for which a person acts in a channel, or NoSeat.
func (m *Match) SeatOf(user, channel string) games.Seat {
	for i := range m.Sides {
		s := &m.Sides[i]
		here := !m.Versus || s.Channel == channel
		if here && (s.Kind == Team || s.Kind == Person && s.User == user) {
			return games.Seat(i)
		}
	}
	return games.NoSeat
}

// PartOf returns the seat that a person sat in or voted for, or NoSeat.
func (m *Match) PartOf(user string) games.Seat {
	return games.Seat(slices.IndexFunc(m.Sides, func(s Side) bool {
		_, voted := s.Voters[user]
		return voted || s.User == user
	}))
}

// LacksBoard says whether the match has lost its thread, and has no board yet.
func (m *Match) LacksBoard() bool { return m.Moved && len(m.Boards) == 1 && m.Boards[0].Message == "" }

// CrossServer says whether the match has boards in two servers.
func (m *Match) CrossServer() bool {
	return slices.ContainsFunc(m.Boards, func(b Board) bool { return b.Guild != m.Guild() })
}

// Repeatable says whether a match was played, and all of its sides and channels
// are still there to play it again.
func (m *Match) Repeatable() bool {
	return m.State.Data != nil && !m.Policy.Once && !slices.ContainsFunc(m.Sides, func(s Side) bool {
		return s.Kind == Person && s.User == "" || !m.Policy.Private && m.Board(s.Channel) == nil
	})
}

// ForShow says whether the bot plays every seat while people watch.
func (t *Terms) ForShow() bool { return t.Mode == games.Watch || t.Mode == games.Demo }
