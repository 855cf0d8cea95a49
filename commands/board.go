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
			Command: chat.Command{Name: "board", Description: "Bring your match back to the bottom, or list the matches here", Options: []chat.Option{
				{Name: "server", Description: "List the live and open matches of the whole server", Type: chat.BooleanOption},
			}},
			run: r.board,
		}},
		controls: map[string]handler{control.Show: r.show},
	}
}

func (r *router) board(ctx context.Context, q *request) (reply, error) {
	if q.Options["server"] == "true" {
		return r.serverMatches(ctx, q)
	}
	if scene, err := r.host.Reclaim(ctx, q.Interaction); err != nil || scene.Match != nil {
		return shown(q, scene), err
	}
	own, others, err := r.host.Here(ctx, q.Interaction)
	// Their matches in this channel's threads are theirs here too.
	for _, scene := range others {
		if scene.Match.PartOf(q.User.ID) != games.NoSeat && scene.Match.ThreadIn(q.Channel.ID) != "" {
			own = append(own, scene)
		}
	}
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
	return private(q.printer.Sprintf("No match is under way in this channel. `/help` lists the games that you can start."), wider(q)...), nil
}

// wider is the row that leads from a channel's matches to the server's.
func wider(q *request) []chat.Row {
	if q.GuildID == "" {
		return nil
	}
	return []chat.Row{{Buttons: []chat.Button{board.ServerButton(q.printer)}}}
}

func (r *router) show(ctx context.Context, q *request) (reply, error) {
	return r.bring(ctx, q, q.match())
}

// bring posts a board afresh. Someone who only watches gets a private view, so
// that they cannot pull a board away from its players.
func (r *router) bring(ctx context.Context, q *request, id string) (reply, error) {
	scene, err := r.host.Pick(ctx, q.Interaction, id)
	switch m := scene.Match; {
	case err != nil:
		return reply{}, err
	case m.Policy.Private && m.Creator == q.User.ID:
		return r.puzzle(ctx, q, scene, "")
	case m.Posting(q.Channel.ID) == nil:
		return reply{}, match.ErrGone
	case m.Board(q.Channel.ID) == nil && m.PartOf(q.User.ID) != games.NoSeat:
		link := board.Link(m.Board(m.ThreadIn(q.Channel.ID)))
		return private(q.printer.Sprintf("%s\nYour match is in its thread: %s", r.artist.Describe(q.printer, m, q.GuildID), link)), nil
	case m.Board(q.Channel.ID) == nil:
		return r.watched(ctx, q, scene, match.Sight(m, q.Interaction, nil))
	case m.Board(q.Channel.ID).Thread == records.ThreadWanted:
		// The thread is about to be started on the card, which must stay.
		return private(q.printer.Sprintf("That match is about to get its thread. Look for it under its message.")), nil
	case scene.Belongs(q.Interaction) || m.Phase == records.Invited:
		return posted(scene), nil
	}
	return r.watched(ctx, q, scene, scene.Match.Board(q.Channel.ID))
}

// list numbers matches, and has a button with the verb for each.
func (r *router) list(q *request, heading string, scenes []match.Scene, verb string) reply {
	choices := make([]board.Choice, len(scenes))
	for i, scene := range scenes {
		choices[i] = board.Choice{Match: scene.Match, Control: control.Spell(verb, scene.Match.ID)}
	}
	msg := r.artist.List(q.printer, q.Interaction, heading, choices)
	if verb == control.Show {
		msg.Rows = append(msg.Rows, wider(q)...)
	}
	return post(msg)
}
