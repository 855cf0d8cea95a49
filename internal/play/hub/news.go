package hub

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/play/daily"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/records"
)

const (
	// maxLooked is how many of a server's matches, of a channel's, and of the queues are
	// looked at. A person's own matches are all read.
	maxLooked = 100
	// longestInvitation is how far back a challenge can have been sent, and still be open.
	longestInvitation = 24 * time.Hour
)

// News is what waits for a person.
type News struct {
	// Turns has the most urgent first.
	Turns   []Turn
	Puzzles []Puzzle
	// Invitations are open to anyone, the latest first.
	Invitations []match.Sighting
	// Tickets has another person's wait from each queue.
	Tickets     []*records.Ticket
	Tournaments []tournament.Scene
}

// Turn is a move that a person owes, or a challenge that they have yet to answer.
type Turn struct {
	Match *records.Match
	// Board is nil for a private match.
	Board *records.Board
	// Due is zero if there is no deadline.
	Due time.Time
}

// Puzzle is a game's puzzle of the day.
type Puzzle struct {
	Game games.Game
	// Attempt is nil until the person has opened it.
	Attempt *records.Match
	// Next is when the next one comes.
	Next time.Time
}

// News reads what waits for whoever made an interaction. It shows nothing of a channel
// that they cannot see, and asks Discord about those only if something lies elsewhere.
func (s *Service) News(ctx context.Context, ix *chat.Interaction) (news News, err error) {
	err = records.View(ctx, s.opts.Store, func(tx *records.Tx) error {
		r := reading{
			Service: s, tx: tx, ix: ix, off: records.SettingsKey(ix.GuildID).Get(tx).GamesOff,
			visible: sync.OnceValue(func() map[string]bool { return s.opts.Visible(ctx, ix) }),
		}
		news = News{Turns: r.turns(), Puzzles: r.puzzles(), Invitations: r.invitations()}
		if ix.GuildID != "" {
			news.Tickets, news.Tournaments = r.tickets(), r.tournaments()
		}
		return nil
	})
	return news, err
}

type reading struct {
	*Service
	tx      *records.Tx
	ix      *chat.Interaction
	off     []string
	visible func() map[string]bool
}

func (r reading) isOn(game string) bool {
	return r.opts.Catalog.Game(game) != nil && !slices.Contains(r.off, game)
}

// here lists the latest matches of the person's channel.
func (r reading) here() []string {
	ids := records.ChannelMatches(r.ix.Channel.ID).Get(r.tx)
	return ids[max(0, len(ids)-maxLooked):]
}

func (r reading) matches(lists ...[]string) []*records.Match {
	return read(r.tx, slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...)))))
}

func (r reading) turns() (turns []Turn) {
	user, now := r.ix.User.ID, r.opts.Host.Now()
	invited := (&records.Side{Kind: records.Person, User: user, Awaited: true}).Challenges(r.tx, now.Add(-longestInvitation), maxLooked)
	for _, m := range r.matches(records.UserMatches(user).Get(r.tx), records.PrivateMatches(user).Get(r.tx), invited, r.here()) {
		seat := m.PartOf(user)
		if seat == games.NoSeat && m.Creator == user && m.Sides[m.Home].Kind == records.Team {
			seat = m.Home
		}
		if seat == games.NoSeat || m.Daily != "" {
			continue
		}
		due, owed := owes(m, seat, user)
		turn := Turn{Match: m, Board: m.Board(m.Sides[seat].Channel)}
		if due != 0 {
			turn.Due = r.opts.Host.Wall(due)
		}
		if owed && !due.Passed(now) && (m.Policy.Private || r.reaches(turn.Board)) {
			turns = append(turns, turn)
		}
	}
	urgency := func(t Turn) int64 {
		if t.Due.IsZero() {
			return math.MaxInt64
		}
		return t.Due.UnixMilli()
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return cmp.Compare(urgency(a), urgency(b)) })
	return turns
}

// owes says whether a match waits for a person, who plays or votes for a seat, and until when.
func owes(m *records.Match, seat games.Seat, user string) (records.Instant, bool) {
	if m.Phase == records.Invited {
		return m.Expires, m.Sides[seat].Awaited
	}
	turn := m.Turn(seat)
	if turn == nil {
		return 0, false
	}
	voted := func(p records.Proposal) bool { return slices.Contains(p.Voters, user) }
	if turn.Vote != nil {
		return turn.Vote.Closes, !slices.ContainsFunc(turn.Vote.Proposals, voted)
	}
	return turn.Deadline, true
}

// reaches says whether one of a person's own boards is listed where they are: in its
// channel, in its server, or in their conversation with the bot.
func (r reading) reaches(b *records.Board) bool {
	return b != nil && (b.Channel == r.ix.Channel.ID || b.Guild != "" && b.Guild == r.ix.GuildID || r.ix.Alone())
}

func (r reading) puzzles() (all []Puzzle) {
	now := r.opts.Clock.Now()
	for _, game := range r.opts.Catalog {
		if _, has := game.Puzzle(now.UTC().Weekday()); has && r.isOn(game.Info().ID) {
			all = append(all, Puzzle{
				Game: game, Attempt: daily.Attempt(r.tx, r.ix.User.ID, game, now),
				Next: records.PuzzleCloses(now).Add(-records.PuzzleGrace),
			})
		}
	}
	return all
}

func (r reading) invitations() (all []match.Sighting) {
	var elsewhere []string
	if r.ix.GuildID != "" {
		elsewhere = firstIDs(r.tx, records.GuildMatches(r.ix.GuildID), maxLooked)
	}
	for _, m := range r.matches(r.here(), elsewhere) {
		if !m.OpenToAll() || m.Expires.Passed(r.opts.Host.Now()) || m.PartOf(r.ix.User.ID) != games.NoSeat || !r.isOn(m.Game) {
			continue
		}
		b := match.Sight(m, r.ix, nil)
		if b == nil && r.ix.GuildID != "" {
			b = match.Sight(m, r.ix, r.visible())
		}
		if b != nil {
			all = append(all, match.Sighting{Match: m, Board: b})
		}
	}
	slices.SortStableFunc(all, func(a, b match.Sighting) int { return cmp.Compare(b.Match.Began, a.Match.Began) })
	return all
}

// tickets names no person and no channel, since the queue pairs across the whole server.
func (r reading) tickets() (all []*records.Ticket) {
	user, now := r.ix.User.ID, records.Unix(r.opts.Clock.Now())
	for _, e := range r.tx.Scan(records.Under(records.GuildQueues(r.ix.GuildID)), maxLooked) {
		var first *records.Ticket
		for _, id := range records.Decode[[]string](r.tx, e) {
			t := records.TicketKey(id).Get(r.tx)
			if t == nil || t.State != records.TicketWaiting || t.Expires.Passed(now) {
				continue
			}
			if t.Side.User == user {
				first = nil
				break
			}
			if first == nil && !people.Blocks(r.tx, user, t.Side.User) {
				first = t
			}
		}
		if first != nil && r.isOn(first.Terms.Game) {
			all = append(all, first)
		}
	}
	return all
}

func (r reading) tournaments() (all []tournament.Scene) {
	for _, id := range records.OpenTournaments(r.ix.GuildID).Get(r.tx) {
		scene := tournament.Scene{Tournament: records.TournamentKey(r.ix.GuildID, id).Get(r.tx)}
		if scene.Tournament == nil || scene.Card.Channel == "" || !r.isOn(scene.Terms.Game) {
			continue
		}
		card := scene.Card
		if scene.Near(r.ix) || scene.Own(r.ix) >= 0 || r.visible()[card.Channel] || card.PublicThread && r.visible()[card.Parent] {
			all = append(all, scene)
		}
	}
	return all
}
