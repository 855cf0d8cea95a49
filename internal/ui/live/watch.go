package live

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// Watch answers in private with a match as a spectator sees it. That message is
// redrawn with the match's board in a channel, for as long as its token lives.
func (a *Answer) Watch(ctx context.Context, scene match.Scene, channel string, look records.Look) error {
	s := &watchSubject{place: place{a.courier, scene.Match.ID, channel}, ix: a.ix, look: look, since: scene}
	return a.ShowPrivately(ctx, s.snapshot(scene))
}

// watchSubject is a spectator's view. Nothing is stored of it.
type watchSubject struct {
	place
	// ix is the interaction that asked for it, and since is the match as it was then.
	ix    *chat.Interaction
	since match.Scene
	look  records.Look
}

func (s *watchSubject) Load(ctx context.Context) (delivery.Snapshot, error) {
	scene, err := s.scene(ctx)
	if err != nil {
		return delivery.Snapshot{}, err
	}
	return s.snapshot(scene), nil
}

func (s *watchSubject) snapshot(scene match.Scene) delivery.Snapshot {
	until := s.since.Wall(s.since.Now()).Add(delivery.TokenLife)
	return s.revision(scene, s, func() chat.Message { return s.courier.artist.Watched(scene, s.ix, s.channel, s.look, until) })
}

func (*watchSubject) Record(context.Context, delivery.Receipt) (string, error) { return "", nil }
