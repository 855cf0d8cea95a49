package match

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/records"
)

// FollowServerLanguage redraws a server's live boards in the language that it has now
// chosen or, if it has none, each in that of whoever started it.
func (h *Host) FollowServerLanguage(ctx context.Context, guild string) error {
	ids, err := records.Listed(ctx, h.opts.Store, records.GuildMatches(guild))
	return errors.Join(err, h.redraw(ctx, ids, (*change).followServerLanguages))
}

// followServerLanguages copies each server's choice to its boards, so that drawing them
// takes no further read. It says whether that changed any.
func (c *change) followServerLanguages() (changed bool) {
	for _, boards := range [][]records.Board{c.Match.Boards, c.Match.Cards} {
		for i, b := range boards {
			boards[i].ServerLanguage = records.SettingsKey(b.Guild).Get(c.tx).Language
			changed = changed || boards[i].Language() != b.Language()
		}
	}
	return changed
}

// FollowOwnLanguage gives a person's new language to the live boards on which they play alone
// or against the bot. A board that they share keeps the language that it began in.
func (h *Host) FollowOwnLanguage(ctx context.Context, user, locale string) error {
	return h.redrawOwn(ctx, user, func(c *change) bool {
		m := c.Match
		shared := m.Phase == records.Invited || len(m.Seats(records.Person)) > 1 || len(m.Seats(records.Team)) > 0
		if shared || len(m.Boards) != 1 {
			return false
		}
		m.Boards[0].Locale = locale
		return true
	})
}
