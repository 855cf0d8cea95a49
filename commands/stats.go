package commands

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/pages"
)

// statsFeature shows a person's streaks and cards.
func (r *router) statsFeature() feature {
	return r.playerFeature(chat.Command{Name: pages.StatsVerb, Description: "Results, ratings and streaks in this server"}, r.pages.Stats)
}

// historyFeature lists a person's matches.
func (r *router) historyFeature() feature {
	return r.playerFeature(chat.Command{Name: pages.HistoryVerb, Description: "Recent matches in this server, each with a review"}, r.pages.History)
}

// playerFeature is a command about one person, whose name is its controls' verb.
func (r *router) playerFeature(c chat.Command, draw func(context.Context, pages.Viewer, chat.User, pages.Query) (chat.Message, error)) feature {
	run := func(ctx context.Context, q *request) (reply, error) {
		query, err := r.pageQuery(q)
		if err != nil {
			return reply{}, err
		}
		id := cmp.Or(q.Options["player"], query.Subject, q.User.ID)
		who := q.Users[id]
		who.ID = id
		msg, err := draw(ctx, r.pageViewer(q), who, query)
		return paged(q, msg), err
	}
	c.Options = []chat.Option{
		{Name: "player", Description: "Whose to show (default: your own)", Type: chat.UserOption},
		gameOption("Show only this game or variant", false),
	}
	return feature{
		commands: []command{{Command: c, run: run, suggest: r.suggestGames(nil)}},
		controls: map[string]handler{c.Name: run},
	}
}

// leaderboardFeature ranks a server's people and channels.
func (r *router) leaderboardFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "leaderboard", Description: "Who is best in this server", GuildOnly: true, Options: []chat.Option{
				gameOption("The game or variant to rank, or overall (default: the leaders of each)", false),
				{Name: "period", Description: "All time (default), a month, a week or the season", Choices: choices(pages.Periods()...)},
				{Name: "of", Description: "Rank players (default), channels, or channels playing together", Choices: choices(pages.Fields()...)},
			}},
			run: r.leaderboard, suggest: r.suggestRankings,
		}},
		controls: map[string]handler{pages.LeaderboardVerb: r.leaderboard},
	}
}

func (r *router) leaderboard(ctx context.Context, q *request) (reply, error) {
	query, err := r.rankingQuery(q)
	if err != nil {
		return reply{}, err
	}
	msg, err := r.pages.Leaderboard(ctx, r.pageViewer(q), query, cmp.Or(q.Values...))
	return paged(q, msg), err
}

// suggestRankings offers the overall leaderboard before the games.
func (r *router) suggestRankings(_ context.Context, q *request) (reply, error) {
	all, overall := r.catalog.Suggest(q.printer, q.Options["game"], nil), q.printer.Sprintf("Overall")
	if strings.HasPrefix(typed.Key(overall), typed.Key(q.Options["game"])) {
		all = slices.Insert(all[:min(len(all), chat.MaxChoices-1)], 0, chat.Choice{Name: overall, Value: pages.Overall})
	}
	return suggestions(all), nil
}

// rankingQuery reads which leaderboard is wanted.
func (r *router) rankingQuery(q *request) (query pages.Query, err error) {
	if q.Kind != chat.KindCommand {
		return r.pageQuery(q)
	}
	game := q.Options["game"]
	overall := game == pages.Overall || slices.Contains([]string{"overall", typed.Key(q.printer.Sprintf("Overall"))}, typed.Key(game))
	if !overall {
		query, err = r.pageQuery(q)
	}
	period, periodErr := q.pick("period", texts(pages.Periods())...)
	kind, kindErr := q.pick("of", texts(pages.Fields())...)
	if kind == string(stats.Players) && (!overall || q.Options["of"] == "") {
		kind = "" // whichever has been played
	}
	query.Subject = pages.Ranking(stats.Period(period), stats.Kind(kind), overall)
	return query, cmp.Or(err, periodErr, kindErr)
}

func texts[T ~string](values []T) (all []string) {
	for _, v := range values {
		all = append(all, string(v))
	}
	return all
}

// pageQuery reads the game that a command names, or all that a control asks for.
func (r *router) pageQuery(q *request) (pages.Query, error) {
	if typed, set := q.Options["game"]; set {
		pick, err := r.catalog.Resolve(q.printer, typed)
		return pages.Query{Pick: pick}, err
	}
	return r.pages.Query(q.control)
}

func (r *router) pageViewer(q *request) pages.Viewer {
	return pages.Viewer{Printer: q.printer, Guild: q.GuildID, Channel: q.Channel, User: q.User, Instant: r.host.Now()}
}

// paged answers with a page. A public message is turned only by whoever asked
// for it, so anyone else gets a private copy of their own.
func paged(q *request, m chat.Message) reply {
	switch {
	case q.Channel.Shared:
		// Outside a server a page covers all of a person's conversations.
		return aside(q, m)
	case q.Kind == chat.KindCommand:
		return post(m)
	case q.onBoard() && q.control.Arg(0) == q.User.ID:
		return update(m)
	}
	return aside(q, m)
}
