package commands

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/events"
)

// tournamentRoutes has the handlers of /tournament and of its controls.
type tournamentRoutes struct {
	*router
	cards *events.Cards
}

// tournamentHandler is a handler that has been told which tournament is meant.
type tournamentHandler func(ctx context.Context, q *request, id string) (reply, error)

// tournamentFeature runs tournaments. Each button of a card is also a subcommand.
func (r *router) tournamentFeature() feature {
	t := tournamentRoutes{r, &events.Cards{Artist: events.Artist{Catalog: r.catalog, Log: r.log}, Tournaments: r.tournaments}}
	controls := make(map[string]handler)
	for verb, run := range map[string]tournamentHandler{
		control.Enter: t.join, control.Quit: t.leave, control.SitOut: t.pause, control.Kickoff: t.start, control.CallOff: t.cancel,
		control.Expel: t.remove, control.Table: t.table, control.OwnMatch: t.ownMatch, control.BringCard: t.showCard,
	} {
		controls[verb] = func(ctx context.Context, q *request) (reply, error) { return run(ctx, q, q.control.Arg(0)) }
	}
	which := chat.Option{Name: "tournament", Description: "Which one, if there are several", Autocomplete: true}
	about := func(name, description string) chat.Command {
		return chat.Command{Name: name, Description: description, Options: []chat.Option{which}}
	}
	return feature{controls: controls, commands: []command{{
		run: t.run, suggest: t.suggest,
		Command: chat.Command{Name: "tournament", Description: "Run or join a tournament", GuildOnly: true, Subcommands: []chat.Command{
			{Name: "create", Description: "Open a tournament in this channel (organisers)", Options: []chat.Option{
				gameOption("What to play", true),
				{Name: "format", Description: "How entrants are paired", Required: true, Choices: choices(format.Kinds()...)},
				{Name: "name", Description: "What to call it", Max: tournament.MaxName},
				{Name: "entrants", Description: "people (default), or channels that vote on their moves", Choices: choices("people", "channels")},
				{Name: "starts", Description: "When it starts by itself, such as 30m or fri 20:00", Max: maxTyped},
				firstToOption(), paceOption(), clockOption(),
				{Name: "repeat", Description: "Hold it again at the same time each week", Choices: choices("weekly")},
				{Name: "length", Description: "How long an arena lasts, such as 45m (default 1h)", Max: maxTyped},
			}},
			{Name: "list", Description: "List this server's tournaments"},
			about("show", "Bring a tournament's card to the bottom of the channel"),
			about("standings", "See a tournament's entrants and their places"),
			about("join", "Join a tournament, or enter this channel in one between channels"),
			about("leave", "Leave a tournament"),
			about("pause", "Stop being paired in an arena, until you join again"),
			about("start", "Start a tournament now (organisers)"),
			about("cancel", "Cancel a tournament (organisers)"),
			{Name: "remove", Description: "Remove an entrant (organisers)", Options: []chat.Option{
				{Name: "entrant", Description: "Who or which channel", Required: true, Autocomplete: true}, which,
			}},
		}},
	}}}
}

func (t tournamentRoutes) run(ctx context.Context, q *request) (reply, error) {
	sub := strings.TrimPrefix(q.Command, "tournament ")
	run := map[string]tournamentHandler{
		"show": t.showCard, "standings": t.table, "join": t.join, "leave": t.leave, "pause": t.pause,
		"start": t.start, "cancel": t.cancel, "remove": t.remove,
	}[sub]
	switch {
	case q.GuildID == "":
		return reply{}, games.Refuse("Tournaments are held in servers. Use `/tournament` in one.")
	case sub == "create":
		return t.create(ctx, q)
	case run == nil:
		return t.list(ctx, q)
	}
	id, err := t.which(ctx, q)
	if err != nil {
		return reply{}, err
	}
	return run(ctx, q, id)
}

// list leaves out the tournaments of channels that the person cannot view.
func (t tournamentRoutes) list(ctx context.Context, q *request) (reply, error) {
	scenes, err := t.tournaments.List(ctx, q.GuildID)
	if err == nil && slices.ContainsFunc(scenes, func(s tournament.Scene) bool { return !s.Concerns(q.Interaction) }) {
		var visible map[string]bool
		visible, err = t.visible(ctx, q)
		scenes = slices.DeleteFunc(scenes, func(s tournament.Scene) bool { return !s.Concerns(q.Interaction) && !s.Within(visible) })
	}
	return post(t.cards.List(q.printer, q.Interaction, scenes)), err
}

// candidates returns the open tournaments that the option `tournament` could mean.
func (t tournamentRoutes) candidates(ctx context.Context, q *request) ([]tournament.Scene, error) {
	scenes, err := t.tournaments.List(ctx, q.GuildID)
	text := q.Options["tournament"]
	return slices.DeleteFunc(scenes, func(s tournament.Scene) bool {
		return !s.Concerns(q.Interaction) || s.ID != text && !strings.Contains(typed.Key(t.cards.Label(q.printer, s)), typed.Key(text))
	}), err
}

func (t tournamentRoutes) which(ctx context.Context, q *request) (id string, err error) {
	scenes, err := t.candidates(ctx, q)
	switch {
	case err != nil:
		return "", err
	case len(scenes) == 0:
		return "", games.Refuse("No such tournament is open in this channel. `/tournament list` shows those of the whole server.")
	case len(scenes) > 1:
		return "", games.Refuse("Several tournaments are open. Add the option `tournament`, and pick one from the list.")
	}
	return scenes[0].ID, nil
}

func (t tournamentRoutes) suggest(ctx context.Context, q *request) (reply, error) {
	if q.Focused == "game" {
		return t.suggestGames(nil)(ctx, q)
	}
	scenes, err := t.candidates(ctx, q)
	var found []chat.Choice
	switch {
	case q.Focused == "tournament":
		for _, s := range scenes {
			found = append(found, chat.Choice{Name: t.cards.Label(q.printer, s), Value: s.ID})
		}
	case len(scenes) == 1:
		var scene tournament.Scene
		if scene, err = t.scene(ctx, q, scenes[0].ID); err == nil {
			found = entrantsCalled(q, scene)
		}
	}
	return suggestions(found[:min(len(found), chat.MaxChoices)]), err
}

// entrantsCalled returns the entrants that the option `entrant` could mean.
func entrantsCalled(q *request, scene tournament.Scene) (found []chat.Choice) {
	text := q.Options["entrant"]
	for i, e := range scene.Entrants {
		label := events.EntrantLabel(q.printer, scene, i)
		if e.Key() != "" && !scene.Left(i) && (e.Key() == strings.Trim(text, "<@#>") || strings.Contains(typed.Key(label), typed.Key(text))) {
			found = append(found, chat.Choice{Name: label, Value: e.Key()})
		}
	}
	return found
}

func (t tournamentRoutes) create(ctx context.Context, q *request) (reply, error) {
	req, err := t.request(q)
	if err != nil {
		return reply{}, err
	}
	if err := t.gate.challenge(q.User.ID, t.clock.Now()); err != nil {
		return reply{}, err
	}
	ref, err := t.tournaments.Create(ctx, q.Interaction, req)
	if err != nil {
		return reply{}, err
	}
	return t.card(ctx, q, ref.ID, chat.Reply)
}

func (t tournamentRoutes) request(q *request) (req tournament.Request, err error) {
	req.Format, req.Name, req.Starts = format.Kind(q.Options["format"]), q.Options["name"], q.timeOption("starts")
	req.Channels, req.Weekly = q.Options["entrants"] == "channels", q.Options["repeat"] == "weekly"
	if !slices.Contains(format.Kinds(), req.Format) {
		return req, games.Refuse("`%s` cannot be %s. Pick a value from the list.", "format", games.Quote(string(req.Format)))
	}
	if text, set := q.Options["length"]; set {
		req.Length, _ = typed.Duration(q.timeOption("length"))
		if req.Length < tournament.ShortestArena || req.Length > tournament.LongestArena {
			return req, games.Refuse("`length` cannot be %s. Give a time from 5 minutes to 30 days, such as `45m` or `2h`.", games.Quote(text))
		}
	}
	pick, err := t.catalog.Resolve(q.printer, q.Options["game"])
	if err == nil {
		req.Match, err = q.terms(pick.Game, pick.Variant.Options)
	}
	return req, err
}
