package live

import (
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// View is what goes on a private view besides the match.
type View struct {
	// Draft is the game's [games.Viewer.Draft]. With Peek it lasts as long as the
	// view, and otherwise until the move that it builds can no longer be made.
	Draft string
	Peek  bool
	// Notes go at the foot until the match changes.
	Notes []string
}

// View answers in private with a match as the person's own seat sees it. That
// message is redrawn with the match's board, for as long as its token lives.
func (a *Answer) View(ctx context.Context, scene match.Scene, v View) error {
	return a.withBoard(scene, "", func(board delivery.Snapshot) error {
		s := &viewSubject{
			place: place{a.courier, scene.Match.ID, a.ix.Channel.ID}, View: v, ix: a.ix,
			rev: board.Rev, position: scene.Match.Position(),
		}
		snap, err := s.snapshot(scene)
		if err != nil {
			return err
		}
		return a.ShowPrivately(ctx, snap)
	})
}

// viewSubject is a private view. Nothing is stored of it.
type viewSubject struct {
	place
	View
	// ix is the interaction that asked for it, at the board's revision rev and at
	// position.
	ix       *chat.Interaction
	rev      int
	position records.Position
}

func (s *viewSubject) Load(ctx context.Context) (delivery.Snapshot, error) {
	scene, err := s.scene(ctx)
	if err != nil {
		return delivery.Snapshot{}, err
	}
	return s.snapshot(scene)
}

func (s *viewSubject) snapshot(scene match.Scene) (delivery.Snapshot, error) {
	m, v := scene.Match, s.View
	// The seat is looked up each time, so that nobody is shown one that is no longer theirs.
	seat := m.SeatOf(s.ix.User.ID, s.channel)
	if seat == games.NoSeat || m.Board(s.channel) == nil {
		return delivery.Snapshot{}, delivery.ErrGone
	}
	if m.Board(s.channel).Rev != s.rev {
		if v.Notes = nil; !v.Peek && !s.position.Holds(m, seat) {
			v.Draft = ""
		}
	}
	return s.revision(scene, s, func() chat.Message { return s.courier.artist.Private(scene, s.ix, seat, v.Draft, v.Notes...) }), nil
}

func (*viewSubject) Record(context.Context, delivery.Receipt) (string, error) { return "", nil }
