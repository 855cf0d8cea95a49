package commands

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/live"
)

// spectateFeature lists a server's matches, and lets people follow them.
func (r *router) spectateFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "spectate", Description: "Follow a match in this server, without seeing anyone's votes or secrets"},
			run:     r.spectate,
		}},
		controls: map[string]handler{control.Watch: r.watch, control.Matches: r.serverMatches},
	}
}

// spectate follows the server's one live match, or else lists them all.
func (r *router) spectate(ctx context.Context, q *request) (reply, error) {
	all, err := r.directory(ctx, q)
	if err != nil {
		return reply{}, err
	}
	playing := slices.DeleteFunc(slices.Clone(all.Matches), func(s match.Sighting) bool { return s.Match.Phase != records.Live })
	if len(playing) != 1 {
		return post(r.artist.Directory(q.printer, q.GuildID, all, 0)), nil
	}
	scene, err := r.host.Scene(ctx, playing[0].Match.ID)
	if err != nil {
		return reply{}, err
	}
	return r.watched(ctx, q, scene, scene.Match.Board(playing[0].Board.Channel))
}

func (r *router) serverMatches(ctx context.Context, q *request) (reply, error) {
	all, err := r.directory(ctx, q)
	return aside(q, r.artist.Directory(q.printer, q.GuildID, all, q.control.Int(0))), err
}

func (r *router) directory(ctx context.Context, q *request) (match.Directory, error) {
	visible, err := r.visible(ctx, q)
	if err != nil {
		return match.Directory{}, err
	}
	return r.host.Directory(ctx, q.Interaction, visible)
}

// visible asks Discord which channels the person can view.
func (r *router) visible(ctx context.Context, q *request) (map[string]bool, error) {
	if q.GuildID == "" {
		return nil, games.Refuse("This is for the matches of a server. Use it in one, or bring your own match back with `/board`.")
	}
	visible, err := r.client.Visible(ctx, q.Interaction)
	if err != nil {
		r.log.Warn("a server's channels cannot be read", "guild", q.GuildID, "error", err)
		return nil, games.Refuse("Discord did not tell me which channels you can see. Try again in a moment, or use `/board` in the match's channel.")
	}
	return visible, nil
}

func (r *router) watch(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	b := match.Sight(scene.Match, q.Interaction, nil)
	if b == nil {
		visible, err := r.visible(ctx, q)
		if err != nil {
			return reply{}, err
		}
		b = match.Sight(scene.Match, q.Interaction, visible)
	}
	return r.watched(ctx, q, scene, b)
}

// watched answers with a spectator's view of a board that they can see, or of none.
func (r *router) watched(ctx context.Context, q *request, scene match.Scene, b *records.Board) (reply, error) {
	switch {
	case b == nil:
		return reply{}, games.Refuse("That match is not in a channel that you can see. `/spectate` lists those that are.")
	case scene.Match.State.Data == nil || b.Thread == records.ThreadWanted:
		return reply{}, games.Refuse("That match has no board yet. Try again once it has.")
	}
	look, err := r.host.Look(ctx, q.User.ID)
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Watch(ctx, scene, b.Channel, look) }}, err
}
