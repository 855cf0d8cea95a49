package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// A page has pageMatches, each in at most matchLine UTF-16 units.
const (
	pageMatches = 5
	matchLine   = 340
)

// The filters of the list of matches. The list's ids have a filter, the id that
// it is for, a page, and a word that keeps the buttons apart.
const (
	byChannel = "channel"
	byPlayer  = "player"
)

// openMatches lists the server's matches that are not over. Those of the channel
// where the admin is come first.
func (r *router) openMatches(ctx context.Context, q *request, filter, subject string) ([]string, error) {
	ids, err := records.Listed(ctx, r.store, records.GuildMatches(q.GuildID))
	if err != nil {
		return nil, err
	}
	list := records.ChannelMatches(cmp.Or(subject, q.Channel.ID))
	if filter == byPlayer {
		list = records.UserMatches(subject)
	}
	first, err := records.Key[[]string](list).Read(ctx, r.store)
	first = slices.DeleteFunc(first, func(id string) bool { return !slices.Contains(ids, id) })
	if slices.Reverse(first); subject != "" {
		return first, err
	}
	return append(first, slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(first, id) })...), err
}

// localBoard is the match's first board in a server, or nil.
func localBoard(m *records.Match, guild string) *records.Board {
	if i := slices.IndexFunc(m.Boards, func(b records.Board) bool { return b.Guild == guild }); i >= 0 {
		return &m.Boards[i]
	}
	return nil
}

func (r *router) describeMatch(m *records.Match, guild string) string {
	return markup.Channel(localBoard(m, guild).Channel) + " " + markup.Clip(r.artist.Summary(m, guild), matchLine)
}

func (r *router) matchesPanel(ctx context.Context, q *request, note string) (reply, error) {
	p := r.printer
	var filter, subject string
	var number int
	if q.control.Arg(0) == matchesPage {
		filter, subject, number = q.control.Arg(1), cmp.Or(q.picked(), q.control.Arg(2)), q.control.Int(3)
	}
	if subject != "" && (!isSnowflake(subject) || filter != byChannel && filter != byPlayer) {
		return reply{}, errOddPick
	}
	ids, err := r.openMatches(ctx, q, filter, subject)
	if err != nil {
		return reply{}, err
	}
	number = min(number, max(len(ids)-1, 0)/pageMatches)
	page := panel{lines: []string{p.Sprintf("### 🛑 End a match")}}
	var enders chat.Row
	for i := number * pageMatches; i < min(len(ids), (number+1)*pageMatches); i++ {
		scene, err := r.host.Scene(ctx, ids[i])
		switch {
		case errors.Is(err, match.ErrGone), errors.Is(err, records.ErrDamaged):
		case err != nil:
			return reply{}, err
		case localBoard(scene.Match, q.GuildID) != nil:
			page.lines = append(page.lines, p.Sprintf("`%d.` %s", i+1, r.describeMatch(scene.Match, q.GuildID)))
			enders.Buttons = append(enders.Buttons, chat.Button{ID: settingsID("end-ask", ids[i]), Label: p.Sprintf("End %d", i+1)})
		}
	}
	switch {
	case len(enders.Buttons) > 0:
		page.rows = append(page.rows, enders)
	case subject == "":
		page.lines = append(page.lines, p.Sprintf("No match is under way in this server."))
	default:
		page.lines = append(page.lines, p.Sprintf("No match under way fits that choice."))
	}
	if len(ids) > pageMatches || subject != "" {
		page.rows = append(page.rows,
			r.matchFilter(byChannel, chat.ChannelMenu, "Only in one channel…", filter, subject),
			r.matchFilter(byPlayer, chat.UserMenu, "Only of one player…", filter, subject))
	}
	turns := buttonRow(r.backButton())
	if len(ids) > pageMatches {
		page.lines = append(page.lines, p.Sprintf("-# %d matches and invitations are open.", len(ids)))
		previous := r.settingsButton("Previous", matchesPage, filter, subject, strconv.Itoa(max(number-1, 0)), "previous")
		next := r.settingsButton("Next", matchesPage, filter, subject, strconv.Itoa(number+1), "next")
		previous.Disabled, next.Disabled = number == 0, (number+1)*pageMatches >= len(ids)
		turns.Buttons = append(turns.Buttons, previous, next)
	}
	page.rows = append(page.rows, turns)
	return page.in(q, note), nil
}

// matchFilter is the menu of one filter, given the one in force and its subject.
func (r *router) matchFilter(filter string, kind chat.MenuKind, placeholder, inForce, subject string) chat.Row {
	menu := chat.Menu{ID: settingsID(matchesPage, filter), Kind: kind, Many: 1, Placeholder: r.printer.Sprintf(placeholder)}
	if filter == inForce && subject != "" {
		menu.Picked = []string{subject}
	}
	return chat.Row{Menu: &menu}
}

// endable reads the match of a control, if it is this server's to end.
func (r *router) endable(ctx context.Context, q *request) (*records.Match, error) {
	scene, err := r.host.Scene(ctx, q.control.Arg(1))
	switch {
	case err != nil:
		return nil, err
	case localBoard(scene.Match, q.GuildID) == nil:
		return nil, games.Refuse("That match is not played in this server. Pick one from the list.")
	case scene.Match.Phase == records.Over:
		return nil, games.Refuse("That match is over already.")
	}
	return scene.Match, nil
}

func (r *router) askEndMatch(ctx context.Context, q *request) (reply, error) {
	m, err := r.endable(ctx, q)
	if err != nil {
		return reply{}, err
	}
	text := r.printer.Sprintf("End this match? It will count for nothing.\n%s", r.describeMatch(m, q.GuildID))
	if m.Phase == records.Live && m.CrossServer() {
		text = r.printer.Sprintf("End this match? It is against another server, so this server's side loses if both have moved.\n%s", r.describeMatch(m, q.GuildID))
	}
	return r.question(text, "End the match", settingsID("end", m.ID), settingsID(matchesPage)).in(q, ""), nil
}

func (r *router) endMatch(ctx context.Context, q *request) (reply, error) {
	m, err := r.endable(ctx, q)
	if err == nil {
		err = r.host.End(ctx, m.ID, q.GuildID)
	}
	if err != nil {
		return reply{}, err
	}
	return r.matchesPanel(ctx, q, r.printer.Sprintf("✅ The match is ended."))
}
