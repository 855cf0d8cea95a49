package commands

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
)

func hasPuzzle(pick catalog.Pick) bool {
	_, ok := pick.Game.Puzzle(0)
	return ok && pick.Whole
}

// dailyFeature has the puzzle of the day, if any game has one.
func (r *router) dailyFeature() feature {
	var puzzles []string
	for _, pick := range r.catalog.Picks() {
		if hasPuzzle(pick) {
			puzzles = append(puzzles, pick.Value())
		}
	}
	if len(puzzles) == 0 {
		return feature{}
	}
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "daily", Description: "Today's puzzle: the same for everyone, one attempt, in private", Options: []chat.Option{
				gameOption("Which puzzle (default "+puzzles[0]+")", false),
			}},
			run: func(ctx context.Context, q *request) (reply, error) {
				if typed, set := q.Options["game"]; set {
					return r.daily(ctx, q, typed)
				}
				settings, err := records.SettingsKey(q.GuildID).Read(ctx, r.store)
				if err != nil {
					return reply{}, err
				}
				first := slices.IndexFunc(puzzles, func(game string) bool { return !slices.Contains(settings.GamesOff, game) })
				return r.daily(ctx, q, puzzles[max(first, 0)])
			},
			suggest: r.suggestGames(hasPuzzle),
		}},
		controls: map[string]handler{
			control.Puzzle:    func(ctx context.Context, q *request) (reply, error) { return r.daily(ctx, q, q.control.Arg(0)) },
			control.Standings: r.standings,
			control.Share:     r.share,
		},
	}
}

func (r *router) daily(ctx context.Context, q *request, typed string) (reply, error) {
	pick, err := r.catalog.Resolve(r.printer, typed)
	if err != nil {
		return reply{}, err
	}
	scene, err := r.host.Daily(ctx, q.Interaction, pick.Game)
	if err != nil {
		return reply{}, err
	}
	return r.puzzle(ctx, q, scene, "")
}

// puzzle answers with a person's own daily puzzle.
func (r *router) puzzle(ctx context.Context, q *request, scene match.Scene, draft string) (reply, error) {
	m := scene.Match
	if m.Phase != records.Over {
		return aside(q, r.artist.Private(scene, q.Interaction, 0, draft)), nil
	}
	summary, err := r.summary(ctx, q, m)
	if err != nil {
		return reply{}, err
	}
	msg := r.artist.Private(scene, q.Interaction, 0, "", summary)
	if q.GuildID != "" {
		last := &msg.Rows[len(msg.Rows)-1]
		last.Buttons = append(last.Buttons, r.standingsButton(m))
	}
	return aside(q, msg), nil
}

// summary sets a finished puzzle against par and the person's streak. It also
// puts the result on the board of the server where it is looked at.
func (r *router) summary(ctx context.Context, q *request, m *records.Match) (string, error) {
	par, err := r.host.Par(ctx, m)
	if err != nil {
		return "", err
	}
	var streak stats.Streak
	err = records.Update(ctx, r.store, func(tx *records.Tx) error {
		records.Meet(tx, q.GuildID, q.User.ID, q.User.Name, q.User.Username)
		stats.EnterDaily(tx, q.GuildID, q.User.ID, m.Game, m.Daily)
		streak = stats.DailyStreak(tx, q.User.ID, m.Game, m.Daily)
		return nil
	})
	if side := m.Sides[0]; side.Outcome == games.Win {
		return r.printer.Sprintf("Solved in **%d** · par %d · streak %d (best %d)", side.Score, par, streak.Current, streak.Best), err
	}
	return r.printer.Sprintf("Not solved · par %d", par), err
}

func (r *router) standingsButton(m *records.Match) chat.Button {
	return chat.Button{ID: control.Spell(control.Standings, m.Game, m.Daily), Label: r.printer.Sprintf("The day's board")}
}

// share posts a result in a form that gives nothing of the answer away.
func (r *router) share(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	m := scene.Match
	if m.Daily == "" || m.Creator != q.User.ID || m.Phase != records.Over {
		return reply{}, games.Refuse("You can share a daily puzzle of your own, once it is finished. Play today's with `/daily`.")
	}
	summary, err := r.summary(ctx, q, m)
	if err != nil {
		return reply{}, err
	}
	lines := []string{"### " + r.artist.Title(m), markup.User(q.User.ID) + " · " + summary}
	if scene.Round != nil && scene.Round.Status().Result != nil {
		lines = append(lines, scene.Round.Share(r.artist.Viewer(m, q.GuildID, records.Look{})))
	}
	buttons := []chat.Button{{ID: control.Spell(control.Puzzle, m.Game), Label: r.printer.Sprintf("Play today's"), Style: chat.Primary}}
	if q.GuildID != "" {
		buttons = append(buttons, r.standingsButton(m))
	}
	return post(chat.Message{Content: strings.TrimSpace(strings.Join(lines, "\n")), Rows: []chat.Row{{Buttons: buttons}}}), nil
}

func (r *router) standings(ctx context.Context, q *request) (reply, error) {
	day := &records.Match{Terms: records.Terms{Game: q.control.Arg(0)}, Daily: q.control.Arg(1)}
	var text string
	err := records.View(ctx, r.store, func(tx *records.Tx) error {
		text = stats.DailyBoard(tx, r.printer, q.GuildID, day.Game, day.Daily, q.User.ID)
		return nil
	})
	if err == nil && text == "" {
		err = games.Refuse("This server has no results for that day's puzzle. Play today's with `/daily`.")
	}
	return private("### " + r.artist.Title(day) + "\n" + text), err
}
