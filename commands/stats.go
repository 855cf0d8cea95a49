package commands

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// statsVerb turns the pages of stats. Its [pager]'s subject is a person's id.
const statsVerb = "stats"

// statsFeature shows a person's cards.
func (r *router) statsFeature() feature {
	return r.playerFeature(statsVerb, "Results, ratings and streaks in this server", r.stats)
}

// playerFeature is a command about one person, whose name is its controls' verb.
func (r *router) playerFeature(name, description string, run handler) feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: name, Description: description, Options: []chat.Option{
				{Name: "player", Description: "Whose to show (default: your own)", Type: chat.UserOption},
				gameOption("Show only this game or variant", false),
			}},
			run: run, suggest: r.suggestGames(nil),
		}},
		controls: map[string]handler{name: run},
	}
}

func (r *router) stats(ctx context.Context, q *request) (reply, error) {
	var (
		msg     chat.Message
		picture image.Image
	)
	err := r.viewPlayer(ctx, q, statsVerb, func(tx *records.Tx, pg pager, who stats.Subject, number int) {
		var page stats.Page
		page, picture = r.statsReader(q).Stats(tx, who, pg.scope(), number, q.Channel.App.Has(chat.AttachFiles))
		msg = chat.Message{Content: page.Text, Rows: r.pageTurns(pg, page)}
	})
	if err != nil {
		return reply{}, err
	}
	if picture != nil {
		var data bytes.Buffer
		if err := png.Encode(&data, picture); err != nil {
			return reply{}, fmt.Errorf("encode a rating's picture: %w", err)
		}
		msg.Files = []chat.File{{Name: "rating.png", ContentType: "image/png", Data: data.Bytes()}}
	}
	return paged(q, msg), nil
}

// viewPlayer finds whom and what a request is about, and has that drawn.
func (r *router) viewPlayer(ctx context.Context, q *request, verb string, draw func(*records.Tx, pager, stats.Subject, int)) error {
	pg, number, err := r.openPager(q, verb)
	if err != nil {
		return err
	}
	pg.subject = cmp.Or(q.Options["player"], pg.subject, q.User.ID)
	user, seen := q.Users[pg.subject]
	switch {
	case pg.subject == q.User.ID:
		user, seen = q.User, true
	case user.Bot:
		return games.Refuse("Bots keep no stats. Your own `/stats` have your results against me.")
	case q.GuildID == "":
		return games.Refuse("In a DM you can only look at your own games. Ask in a server that you both play in.")
	}
	return records.View(ctx, r.store, func(tx *records.Tx) error {
		member := records.MemberKey(q.GuildID, pg.subject).Get(tx)
		if seen {
			member.Name, member.Username = user.Name, user.Username
		}
		draw(tx, pg, stats.Subject{ID: pg.subject, Name: member.Shown(records.SettingsKey(q.GuildID).Get(tx))}, number)
		return nil
	})
}
