package commands

import (
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/control"
)

// boardFeature brings boards back to the bottom of a channel.
func (r *router) boardFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "board", Description: "Bring your match back to the bottom of the channel, or list the matches here"},
			run:     r.board,
		}},
		controls: map[string]handler{control.Show: r.show},
	}
}

func (r *router) board(ctx context.Context, q *request) (reply, error) {
	if scene, err := r.host.Reclaim(ctx, q.Interaction); err != nil || scene.Match != nil {
		return shown(q, scene), err
	}
	own, others, err := r.host.Here(ctx, q.Interaction)
	switch {
	case err != nil:
		return reply{}, err
	case len(own) == 1:
		return r.bring(ctx, q, own[0].Match.ID)
	case len(own) > 1:
		return r.list(q, q.printer.Sprintf("You have several matches here. Which one?"), own, control.Show), nil
	case len(others) > 0:
		return r.list(q, q.printer.Sprintf("You have no match here. These are under way:"), others, control.Show), nil
	}
	return reply{}, games.Refuse("No match is under way in this channel. `/help` lists the games that you can start.")
}

func (r *router) show(ctx context.Context, q *request) (reply, error) {
	return r.bring(ctx, q, q.match())
}

// bring posts a board afresh. Someone who only watches gets a private copy, so
// that they cannot pull a board away from its players.
func (r *router) bring(ctx context.Context, q *request, id string) (reply, error) {
	scene, err := r.host.Pick(ctx, q.Interaction, id)
	switch m := scene.Match; {
	case err != nil:
		return reply{}, err
	case m.Policy.Private && m.Creator == q.User.ID:
		return r.puzzle(ctx, q, scene, "")
	case m.Board(q.Channel.ID) == nil:
		return reply{}, match.ErrGone
	case scene.Belongs(q.Interaction) || m.Phase == records.Invited:
		return posted(scene), nil
	}
	view := r.artist.Board(scene, q.Channel.ID, "")
	view.Private = true
	return post(view), nil
}

// list numbers matches, and has a button with the verb for each.
func (r *router) list(q *request, heading string, scenes []match.Scene, verb string) reply {
	choices := make([]board.Choice, len(scenes))
	for i, scene := range scenes {
		choices[i] = board.Choice{Match: scene.Match, Control: control.Spell(verb, scene.Match.ID)}
	}
	return post(r.artist.List(q.printer, q.Interaction, heading, choices))
}
