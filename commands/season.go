package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/play/season"
	"github.com/parlor/parlor/internal/ui/pages"
)

// seasonFeature starts and ends seasons, and lists champions. Everyone sees /season,
// since a role that the admins name may use it.
func (r *router) seasonFeature() feature {
	return feature{
		commands: []command{
			{run: r.season, Command: chat.Command{Name: "season", Description: "Run a season, with its own leaderboards and a champion", GuildOnly: true, Subcommands: []chat.Command{
				{Name: "start", Description: "Start a season", Options: []chat.Option{
					{Name: "name", Description: "What to call it (default: its number)", Max: season.MaxName},
					{Name: "length", Description: "Such as 3h, 2 weeks or 3 months (default: until you end it)", Max: maxTyped},
				}},
				{Name: "end", Description: "End the season, and name its champion"},
			}}},
			{run: r.champions, Command: chat.Command{Name: "champions", Description: "Past winners of seasons and tournaments", GuildOnly: true}},
		},
		controls: map[string]handler{pages.SeasonVerb: r.endSeason, pages.ChampionsVerb: r.champions},
	}
}

func (r *router) season(ctx context.Context, q *request) (reply, error) {
	if q.Command == "season start" {
		started, err := r.seasons.Start(ctx, q.Interaction, q.Options["name"], q.timeOption("length"))
		return post(r.pages.SeasonStarted(r.pageViewer(q), started)), err
	}
	running, err := r.seasons.Running(ctx, q.Interaction)
	if err != nil {
		return reply{}, err
	}
	question, err := r.pages.AskEndSeason(ctx, r.pageViewer(q), running)
	return aside(q, question), err
}

func (r *router) endSeason(ctx context.Context, q *request) (reply, error) {
	if q.control.Arg(0) == pages.KeepSeason {
		return aside(q, pages.SeasonKept(r.pageViewer(q))), nil
	}
	ended, err := r.seasons.End(ctx, q.Interaction, q.control.Int(0))
	return aside(q, pages.SeasonEnded(r.pageViewer(q), ended)), err
}

func (r *router) champions(ctx context.Context, q *request) (reply, error) {
	if len(q.Values) > 0 {
		msg, err := r.pages.Leaderboard(ctx, r.pageViewer(q), pages.Query{Subject: q.Values[0]}, "")
		return paged(q, msg), err
	}
	msg, err := r.pages.Champions(ctx, r.pageViewer(q), pages.Query{Page: q.control.Int(3)})
	return paged(q, msg), err
}
