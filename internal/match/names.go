package match

import (
	"cmp"
	"context"
	"errors"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
)

// rename gives the people in the match the names that their servers now show, and
// reports whether any has changed. People who share a server are told apart.
func (c *change) rename() (changed bool) {
	sides := c.Match.Sides
	byGuild := make(map[string][]*records.Side)
	for i := range sides {
		if s := &sides[i]; s.User != "" {
			byGuild[s.Guild] = append(byGuild[s.Guild], s)
		}
	}
	for guild, sides := range byGuild {
		members := make([]records.Member, len(sides))
		for i, s := range sides {
			members[i] = cmp.Or(records.MemberKey(guild, s.User).Get(c.tx), records.Member{Name: s.Name})
		}
		for i, name := range people.Names(members, records.SettingsKey(guild).Get(c.tx), c.host.opts.Bot.Name) {
			changed = changed || sides[i].Name != name
			sides[i].Name = name
		}
	}
	return changed
}

// Rename redraws a server's live matches with the names that it now shows: those
// of one person, or of everyone if user is empty.
func (h *Host) Rename(ctx context.Context, guild, user string) error {
	if user != "" {
		return h.redrawOwn(ctx, user, (*change).rename)
	}
	ids, err := records.Listed(ctx, h.opts.Store, records.GuildMatches(guild))
	return errors.Join(err, h.redraw(ctx, ids, (*change).rename))
}

// Restyle redraws a person's live matches with the display that their profile now has.
func (h *Host) Restyle(ctx context.Context, user string) error {
	return h.redrawOwn(ctx, user, func(c *change) bool {
		m, profile := c.Match, records.ProfileKey(user).Get(c.tx)
		if seat := m.PartOf(user); seat != games.NoSeat && m.Sides[seat].Kind == records.Person {
			m.Sides[seat].Look.Display, m.Sides[seat].Look.Plain = profile.Display, profile.Plain
		} else if m.ForShow() {
			m.Boards[0].Look.Display, m.Boards[0].Look.Plain = profile.Display, profile.Plain
		}
		return true
	})
}

func (h *Host) redrawOwn(ctx context.Context, user string, alter func(*change) bool) error {
	var ids []string
	err := records.View(ctx, h.opts.Store, func(tx *records.Tx) error {
		ids = append(records.UserMatches(user).Get(tx), records.PrivateMatches(user).Get(tx)...)
		return nil
	})
	return errors.Join(err, h.redraw(ctx, ids, alter))
}

// redraw alters how matches look, and redraws those for which alter says so.
func (h *Host) redraw(ctx context.Context, ids []string, alter func(*change) bool) error {
	return each(ids, func(id string) error {
		return h.unprompted(ctx, id, func(c *change) error {
			if c.Match.Phase != records.Over && alter(c) {
				c.touch()
				c.touchCards()
			}
			return nil
		})
	})
}
