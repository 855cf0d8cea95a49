package commands

import (
	"context"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// A list of matches has a button for each, and stays within a message.
const (
	listedMatches = 20
	listBudget    = 1800
	buttonsPerRow = 5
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
	own, all, err := r.matchesOf(ctx, q)
	switch {
	case err != nil:
		return reply{}, err
	case len(own) == 1:
		return r.bring(ctx, q, own[0])
	case len(own) > 1:
		return r.list(q, r.printer.Sprintf("You have several matches here. Which one?"), own, control.Show), nil
	case len(all) > 0:
		return r.list(q, r.printer.Sprintf("You have no match here. These are under way:"), all, control.Show), nil
	}
	return reply{}, games.Refuse("No match is under way in this channel. `/help` lists the games that you can start.")
}

func (r *router) show(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	return r.bring(ctx, q, scene)
}

// bring posts a board afresh. Someone who only watches gets a private copy, so
// that they cannot pull a board away from its players.
func (r *router) bring(ctx context.Context, q *request, scene match.Scene) (reply, error) {
	m := scene.Match
	switch {
	case m.Daily != "" && m.Creator == q.User.ID:
		return r.puzzle(ctx, q, scene, "")
	case m.Board(q.Channel.ID) == nil:
		return reply{}, match.ErrGone
	case m.Creator == q.User.ID || m.SeatOf(q.User.ID, q.Channel.ID) != games.NoSeat || m.Phase == records.Invited:
		return posted(scene), nil
	}
	view := r.artist.Board(scene, q.Channel.ID, "")
	view.Private = true
	return post(view), nil
}

// list numbers matches, and has a button with the verb for each.
func (r *router) list(q *request, heading string, scenes []match.Scene, verb string) reply {
	lines, used := []string{heading}, 0
	var rows []chat.Row
	for i, scene := range scenes {
		number := strconv.Itoa(i + 1)
		line := number + ". " + r.artist.Summary(scene.Match, q.GuildID)
		if used += markup.Length(line) + 1; i == listedMatches || used > listBudget {
			lines = append(lines, r.printer.Sprintf("-# And %d older ones.", len(scenes)-i))
			break
		}
		if i%buttonsPerRow == 0 {
			rows = append(rows, chat.Row{})
		}
		row := &rows[len(rows)-1]
		lines, row.Buttons = append(lines, line), append(row.Buttons, chat.Button{ID: control.Spell(verb, scene.Match.ID), Label: number})
	}
	return private(strings.Join(lines, "\n"), rows...)
}
