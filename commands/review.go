package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/ui/control"
)

// reviewFeature replays finished matches.
func (r *router) reviewFeature() feature {
	return feature{controls: map[string]handler{control.Review: r.review}}
}

func (r *router) review(ctx context.Context, q *request) (reply, error) {
	scene, look, err := r.host.Reviewed(ctx, q.Interaction, q.match())
	if err != nil {
		return reply{}, err
	}
	viewer := r.artist.Viewer(q.printer, scene.Match, q.GuildID, look)
	viewer.Seat, viewer.Pictures = scene.Match.PartOf(q.User.ID), q.Channel.App.Has(chat.AttachFiles)
	page, err := r.host.Review(ctx, q.Interaction, scene, q.control.Int(1), q.control.Int(2), viewer)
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
