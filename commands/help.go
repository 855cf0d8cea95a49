package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/panels"
)

// helpFeature explains the bot and its games.
func (r *router) helpFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "help", Description: "How to play: the commands, or a game's rules", Options: []chat.Option{
				gameOption("The game or variant to explain", false),
			}},
			run: r.help,
			suggest: func(ctx context.Context, q *request) (reply, error) {
				return suggestions(r.catalog.Suggest(q.printer, q.Options["game"], panels.Offered(r.helpSettings(ctx, q)))), nil
			},
		}},
		controls: map[string]handler{panels.HelpVerb: r.help},
	}
}

func (r *router) help(ctx context.Context, q *request) (reply, error) {
	typed, settings := q.Options["game"]+q.picked(), r.helpSettings(ctx, q)
	if typed == "" {
		return aside(q, r.panels(q).Help(settings)), nil
	}
	pick, err := r.catalog.Resolve(q.printer, typed)
	if err != nil {
		return reply{}, err
	}
	return aside(q, r.panels(q).Rules(settings, pick)), nil
}

// helpSettings falls back on the defaults, since help has the link for reporting a
// problem and must work while the store does not.
func (r *router) helpSettings(ctx context.Context, q *request) records.Settings {
	settings, err := r.people.Settings(ctx, q.GuildID)
	if err != nil {
		r.log.Warn("help lists every game, since the settings cannot be read", "id", q.ID, "error", err)
	}
	return settings
}
