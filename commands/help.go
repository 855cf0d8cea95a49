package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
	hubui "github.com/parlor/parlor/internal/ui/hub"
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
		controls: map[string]handler{control.Help: r.help},
	}
}

func (r *router) help(ctx context.Context, q *request) (reply, error) {
	typed := q.Options["game"] + q.picked() + q.control.Rest(1)
	help := panels.Help{
		Panels: r.panels(q), Settings: r.helpSettings(ctx, q), InServer: q.GuildID != "",
		Links: hubui.Links{Mention: r.client.Mention, Install: r.client.InstallURL()},
	}
	if typed == "" {
		return aside(q, help.Overview()), nil
	}
	pick, err := r.catalog.Resolve(q.printer, typed)
	if err != nil {
		return reply{}, err
	}
	return aside(q, help.Rules(pick)), nil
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
