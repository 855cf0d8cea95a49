package live

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
)

// View is what goes on a panel besides the match. A panel is a person's one private
// message about a match. It is redrawn with the board for as long as its token lives,
// and deleted when they go on elsewhere.
type View struct {
	// Draft is the game's [games.Viewer.Draft]. With Peek it lasts as long as the
	// panel, and otherwise until the move that it builds can no longer be made.
	Draft string
	Peek  bool
	// Note goes at the foot until the match changes.
	Note string
	// Vote is the move that the person has just voted for.
	Vote games.Move
}

// View answers with a panel that has the match as the person's own seat sees it.
func (a *Answer) View(ctx context.Context, scene match.Scene, v View) error {
	return a.showPanel(ctx, scene, a.panel(scene, v))
}

// Confirm answers someone who may be playing on the board. Their panel is then one
// line, unless it has the match on it already. After a click on the board, a panel
// that they have stays where it is, and the answer is the board.
func (a *Answer) Confirm(ctx context.Context, scene match.Scene, v View) error {
	s := a.panel(scene, v)
	old, has := a.Private(s.Place()).(*panelSubject)
	s.brief = !has || old.brief || old.Peek
	if !has || a.ix.Private || a.ix.MessageID == "" {
		return a.showPanel(ctx, scene, s)
	}
	defer a.Amend(s)
	return a.Paint(ctx, scene, "")
}

func (a *Answer) panel(scene match.Scene, v View) *panelSubject {
	s := &panelSubject{place: place{a.courier, scene.Match.ID, a.ix.Channel.ID}, View: v, ix: a.ix, position: scene.Match.Position()}
	if b := scene.Match.Board(s.channel); b != nil {
		s.rev = b.Rev
	}
	return s
}

func (a *Answer) showPanel(ctx context.Context, scene match.Scene, s *panelSubject) error {
	snap, err := s.snapshot(scene)
	if err != nil {
		return err
	}
	return a.ShowPrivately(ctx, snap)
}

// panelSubject is a panel. Nothing is stored of it.
type panelSubject struct {
	place
	View
	// brief leaves the match off it.
	brief bool
	// ix is the interaction that asked for it, at the board's revision rev and at
	// position.
	ix       *chat.Interaction
	rev      int
	position records.Position
}

func (s *panelSubject) Load(ctx context.Context) (delivery.Snapshot, error) {
	scene, err := s.scene(ctx)
	if err != nil {
		return delivery.Snapshot{}, err
	}
	m := scene.Match
	if seat := m.SeatOf(s.ix.User.ID, s.channel); seat != games.NoSeat {
		// What was peeked at is of use beside the board, so a move there leaves it.
		if acted := m.Sides[seat].Acted; chat.Newer(acted.ID, s.ix.ID) && !s.Peek {
			return delivery.Snapshot{}, delivery.Superseded{By: acted.Message}
		}
	}
	if s.brief && s.Vote == "" && m.Posting(s.channel).Rev != s.rev && m.Phase != records.Over {
		return delivery.Snapshot{}, delivery.Superseded{}
	}
	return s.snapshot(scene)
}

func (s *panelSubject) snapshot(scene match.Scene) (delivery.Snapshot, error) {
	m := scene.Match
	// The seat is looked up each time, so that nobody is shown one that is no longer theirs.
	seat := m.SeatOf(s.ix.User.ID, s.channel)
	if seat == games.NoSeat || m.Board(s.channel) == nil {
		return delivery.Snapshot{}, delivery.ErrGone
	}
	panel := board.Panel{Seat: seat, Draft: s.Draft, Note: s.Note, Voted: s.Vote, Link: s.link(scene)}
	if m.Board(s.channel).Rev != s.rev {
		if panel.Note = ""; !s.Peek && !s.position.Holds(m, seat) {
			panel.Draft = ""
		}
		// Beside the match, a vote that has closed is old news.
		if !s.brief || m.Phase == records.Over {
			panel.Voted = ""
		}
	}
	if move := ballot(m, seat, s.ix.User.ID); move != "" && (!s.brief || s.Vote != "") {
		panel.Voted, panel.Voting = move, true
	}
	snap := s.revision(scene, s, func() chat.Message { return s.courier.artist.Panel(scene, s.ix, panel) })
	if s.brief {
		// Every vote redraws the board, and must not redraw every voter's panel.
		line := s.courier.artist.Brief(scene, s.ix, panel)
		snap.Draw, snap.Gist = func() chat.Message { return line }, line.Sections[0].Text+panel.Link
		if panel.Voting {
			snap.Stage = s.stage(scene)
			snap.Current = func(ctx context.Context) (bool, error) {
				latest, err := s.scene(ctx)
				return err == nil && s.stage(latest) == snap.Stage, err
			}
		}
	}
	// A panel that can be played on renews itself with its next click.
	snap.Fleeting = !snap.Final && (s.brief || m.Turn(seat) == nil)
	return snap, nil
}

// ballot is the move that a person is for in their seat's open vote, if any.
func ballot(m *records.Match, seat games.Seat, user string) games.Move {
	if turn := m.Turn(seat); turn != nil && turn.Vote != nil {
		for _, p := range turn.Vote.Proposals {
			if slices.Contains(p.Voters, user) {
				return p.Move
			}
		}
	}
	return ""
}

func (*panelSubject) Record(context.Context, delivery.Receipt) (string, error) { return "", nil }
