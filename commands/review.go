package commands

import (
	"context"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// reviewFeature replays finished matches.
func (r *router) reviewFeature() feature {
	return feature{controls: map[string]handler{control.Review: r.review}}
}

func (r *router) review(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	if err := scene.MayReview(q.Interaction); err != nil {
		return reply{}, err
	}
	profile, err := records.ProfileKey(q.User.ID).Read(ctx, r.store)
	if err != nil {
		return reply{}, err
	}
	viewer := r.artist.Viewer(scene.Match, q.GuildID, records.Look{Display: profile.Display})
	viewer.Seat = scene.Match.PartOf(q.User.ID)
	page, err := r.host.Review(ctx, scene.Match, q.control.Int(1), q.control.Int(2), viewer)
	if err != nil {
		return reply{}, err
	}
	msg := r.artist.Review(scene, q.Interaction, page)
	// Only a review's own buttons name a page. Any other message is left standing.
	if q.control.Arg(1) == "" {
		return post(msg), nil
	}
	return aside(q, msg), nil
}
