package commands

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// dailyFeature has the puzzle of the day, if any game has one.
func (r *router) dailyFeature() feature {
	puzzles := r.daily.Games()
	if len(puzzles) == 0 {
		return feature{}
	}
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "daily", Description: "Today's puzzle: the same for everyone, one attempt, in private", Options: []chat.Option{
				gameOption("Which puzzle (default: the first in the list)", false),
			}},
			run:     func(ctx context.Context, q *request) (reply, error) { return r.openPuzzle(ctx, q, q.Options["game"]) },
			suggest: r.suggestGames(func(pick catalog.Pick) bool { return pick.Whole && slices.Contains(puzzles, pick.Game) }),
		}},
		controls: map[string]handler{
			control.Puzzle:    func(ctx context.Context, q *request) (reply, error) { return r.openPuzzle(ctx, q, q.control.Arg(0)) },
			control.Standings: r.standings,
			control.Share:     r.share,
		},
	}
}

// openPuzzle opens the puzzle of the game that is named, or else the server's first.
func (r *router) openPuzzle(ctx context.Context, q *request, name string) (reply, error) {
	var pick catalog.Pick
	var err error
	if name == "" {
		pick.Game, err = r.daily.Default(ctx, q.GuildID)
	} else {
		pick, err = r.catalog.Resolve(q.printer, name)
	}
	if err != nil {
		return reply{}, err
	}
	scene, err := r.daily.Open(ctx, q.Interaction, pick.Game)
	if err != nil {
		return reply{}, err
	}
	return r.puzzle(ctx, q, scene, "")
}

// puzzle answers with a person's private match. A daily one ends with its result.
func (r *router) puzzle(ctx context.Context, q *request, scene match.Scene, draft string) (reply, error) {
	if scene.Match.Phase != records.Over || scene.Match.Daily == "" {
		return aside(q, r.artist.Private(scene, q.Interaction, 0, draft)), nil
	}
	result, err := r.daily.Result(ctx, scene)
	return aside(q, r.artist.Puzzle(scene, q.Interaction, result)), err
}

func (r *router) share(ctx context.Context, q *request) (reply, error) {
	scene, err := r.daily.Share(ctx, q.Interaction, q.match())
	if err != nil {
		return reply{}, err
	}
	settings, err := r.people.Settings(ctx, q.GuildID)
	if err != nil {
		return reply{}, err
	}
	result, err := r.daily.Result(ctx, scene)
	return post(r.artist.SharedPuzzle(scene, q.Interaction, result, settings.Language)), err
}

func (r *router) standings(ctx context.Context, q *request) (reply, error) {
	day := &records.Match{Terms: records.Terms{Game: q.control.Arg(0)}, Daily: q.control.Arg(1)}
	lines, err := r.pages.DailyLeaderboard(ctx, q.printer, q.GuildID, day.Game, day.Daily, q.User.ID)
	if err == nil && len(lines) == 0 {
		err = games.Refuse("This server has no results for that day's puzzle. Play today's with `/daily`.")
	}
	text := "### " + r.artist.Title(q.printer, day) + "\n" + strings.Join(lines, "\n")
	return post(chat.Message{Accent: chat.Info, Content: text, Private: true}), err
}
