// Package pages draws what is not a match: stats, leaderboards and history.
//
// Each page fits one message, in lines short enough for a phone. It names people
// in text and mentions nobody.
package pages

import (
	"context"
	"slices"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

// Pages reads and draws. It writes nothing.
type Pages struct {
	Store   storage.Store
	Catalog catalog.Catalog
	Clock   clock.Clock
	// BotName is the bot's own name, from which people's names are told apart.
	BotName string
}

// Viewer is who is looking, and where.
type Viewer struct {
	Printer *message.Printer
	// Guild is the only server whose stats are read.
	Guild   string
	Channel chat.Channel
	User    chat.User
	// Instant is now on the match clock.
	Instant records.Instant
}

// reader draws for one viewer, within one transaction.
type reader struct {
	Viewer
	tx      *records.Tx
	games   catalog.Catalog
	botName string
	now     time.Time
}

func (ps *Pages) reader(tx *records.Tx, v Viewer) reader {
	return reader{Viewer: v, tx: tx, games: ps.Catalog, botName: ps.BotName, now: ps.Clock.Now()}
}

func (ps *Pages) draw(ctx context.Context, v Viewer, draw func(reader) (chat.Message, error)) (msg chat.Message, err error) {
	err = records.View(ctx, ps.Store, func(tx *records.Tx) (err error) {
		msg, err = draw(ps.reader(tx, v))
		return err
	})
	return msg, err
}

// mayView refuses a look at the stats or history of someone who can have none here.
func (v Viewer) mayView(who chat.User) error {
	switch {
	case who.ID == v.User.ID:
	case who.Bot:
		return games.Refuse("Bots keep no stats. Your own `/stats` have your results against me.")
	case v.Guild == "":
		return games.Refuse("Here you can only look at your own games. Ask in a server that has added me, and that you both play in.")
	}
	return nil
}

// names returns by id the names of the people on a page, not yet escaped. They are
// told apart from each other and from the viewer. A user with only an id gets the
// name that is stored.
func (r reader) names(users ...chat.User) map[string]string {
	var (
		ids     []string
		members []records.Member
	)
	for _, user := range append([]chat.User{r.User}, users...) {
		if user.ID == "" || slices.Contains(ids, user.ID) {
			continue
		}
		member := records.MemberKey(r.Guild, user.ID).Get(r.tx)
		if user.Username != "" {
			member.Name, member.Username = user.Name, user.Username
		}
		ids, members = append(ids, user.ID), append(members, member)
	}
	names := make(map[string]string, len(ids))
	for i, name := range people.Names(members, records.SettingsKey(r.Guild).Get(r.tx), r.botName) {
		names[ids[i]] = name
	}
	return names
}

// ladders lists what is hosted within a scope, each game's custom settings last.
func (r reader) ladders(s stats.Scope) []stats.Ladder {
	var all []stats.Ladder
	for _, g := range r.games {
		info := g.Info()
		for _, v := range append(slices.Clip(info.Variants), games.Variant{}) {
			if l := (stats.Ladder{Game: info.ID, Variant: v.ID}); s.Holds(l) {
				all = append(all, l)
			}
		}
	}
	return all
}

// info is empty for a game that is no longer hosted.
func (r reader) info(game string) games.Info {
	if g := r.games.Game(game); g != nil {
		return g.Info()
	}
	return games.Info{}
}

func (r reader) title(l stats.Ladder) string { return r.games.Title(r.Printer, l.Game, l.Variant) }

func (r reader) leaderboard(l stats.Ladder, kind stats.Kind, period stats.Period) stats.Leaderboard {
	return stats.Leaderboard{Guild: r.Guild, Ladder: l, Kind: kind, Period: period, Now: r.now}
}
