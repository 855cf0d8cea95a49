package commands

import (
	"cmp"
	"context"
	"errors"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/ui/panels"
)

func (r *router) listMatches(ctx context.Context, q *request) (reply, error) {
	filter := people.MatchFilter{By: q.control.Arg(1), ID: cmp.Or(q.picked(), q.control.Arg(2))}
	page, err := r.matchesPage(ctx, q, filter, q.control.Int(3))
	return aside(q, page), err
}

func (r *router) matchesPage(ctx context.Context, q *request, filter people.MatchFilter, number int) (chat.Message, error) {
	ids, err := r.people.OpenMatches(ctx, q.GuildID, q.Channel.ID, filter)
	if err != nil {
		return chat.Message{}, err
	}
	list := panels.MatchList{Filter: filter, Page: min(number, max(len(ids)-1, 0)/panels.PageMatches), Total: len(ids)}
	for i := list.Page * panels.PageMatches; i < min(len(ids), (list.Page+1)*panels.PageMatches); i++ {
		m, err := r.listed(ctx, q, ids[i])
		switch {
		case errors.Is(err, match.ErrGone):
		case err != nil:
			return chat.Message{}, err
		case m.Channel != "":
			m.Number = i + 1
			list.Matches = append(list.Matches, m)
		}
	}
	return r.panels(q).Matches(list), nil
}

func (r *router) listed(ctx context.Context, q *request, id string) (panels.Listed, error) {
	scene, err := r.host.Scene(ctx, id)
	if err != nil {
		return panels.Listed{}, err
	}
	m := scene.Match
	return panels.Listed{Match: m, Channel: people.ChannelIn(m, q.GuildID), Summary: r.artist.Describe(q.printer, m, q.GuildID)}, nil
}

// endable reads the match of a control, if it is this server's to end.
func (r *router) endable(ctx context.Context, q *request) (panels.Listed, error) {
	m, err := r.listed(ctx, q, q.control.Arg(1))
	if err != nil {
		return m, err
	}
	return m, people.MayEnd(m.Match, q.GuildID)
}

func (r *router) askEndMatch(ctx context.Context, q *request) (reply, error) {
	m, err := r.endable(ctx, q)
	if err != nil {
		return reply{}, err
	}
	return aside(q, r.panels(q).AskEndMatch(m)), nil
}

func (r *router) endMatch(ctx context.Context, q *request) (reply, error) {
	m, err := r.endable(ctx, q)
	if err == nil {
		err = r.host.End(ctx, m.ID, q.GuildID)
	}
	if err != nil {
		return reply{}, err
	}
	page, err := r.matchesPage(ctx, q, people.MatchFilter{}, 0)
	return aside(q, panels.Noted(page, q.printer.Sprintf("✅ The match is ended."))), err
}
