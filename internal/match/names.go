package match

import (
	"context"

	"github.com/parlor/parlor/internal/records"
)

// BotName is what the bot is called on boards.
func (h *Host) BotName() string { return h.opts.Bot.Name }

// Rename redraws a server's live matches with the names that it now shows: those
// of one person, or of everyone if user is empty.
func (h *Host) Rename(ctx context.Context, guild, user string) (err error) {
	var ids []string
	if user == "" {
		ids, err = records.Listed(ctx, h.opts.Store, records.GuildMatches(guild))
	} else {
		ids, err = records.Key[[]string](records.UserMatches(user)).Read(ctx, h.opts.Store)
	}
	if err != nil {
		return err
	}
	return each(ids, func(id string) error {
		return h.unprompted(ctx, id, func(c *change) error {
			settings := records.SettingsKey(guild).Get(c.tx)
			for i := range c.Match.Sides {
				side := &c.Match.Sides[i]
				if side.User == "" || side.Guild != guild {
					continue
				}
				if member, known := records.MemberKey(guild, side.User).Find(c.tx); known && side.Name != member.Shown(settings) {
					side.Name = member.Shown(settings)
					c.touch()
				}
			}
			return nil
		})
	})
}
