package people

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// ClearName clears a member's chosen name, and returns what it was. It refuses a
// member who has none.
func (d *Directory) ClearName(ctx context.Context, guild string, user chat.User) (was string, err error) {
	err = records.Update(ctx, d.Store, func(tx *records.Tx) error {
		was = clearName(tx, guild, user.ID)
		if was == "" {
			return games.Refuse("**%s** has not chosen a name here, so boards show their Discord name.", markup.Escape(user.Username))
		}
		return nil
	})
	return was, err
}

// ClearNames clears every chosen name in a server.
func (d *Directory) ClearNames(ctx context.Context, guild string) error {
	return records.Sweep(ctx, d.Store, records.Members(guild), func(tx *records.Tx, user string) { clearName(tx, guild, user) })
}

func clearName(tx *records.Tx, guild, user string) (was string) {
	key := records.MemberKey(guild, user)
	member := key.Get(tx)
	was, member.Chosen = member.Chosen, ""
	if was != "" {
		key.Put(tx, member)
	}
	return was
}

// MatchFilter narrows a server's matches to those of a channel or of a player.
// The zero value keeps them all.
type MatchFilter struct{ By, ID string }

// The values of [MatchFilter.By], which are in control ids.
const (
	ByChannel = "channel"
	ByPlayer  = "player"
)

// OpenMatches lists the ids of a server's matches that are not over. Without a
// filter, those of the channel here come first.
func (d *Directory) OpenMatches(ctx context.Context, guild, here string, filter MatchFilter) ([]string, error) {
	if filter.ID != "" && (!IsID(filter.ID) || filter.By != ByChannel && filter.By != ByPlayer) {
		return nil, ErrNotOffered
	}
	all, err := records.Listed(ctx, d.Store, records.GuildMatches(guild))
	if err != nil {
		return nil, err
	}
	list := records.ChannelMatches(cmp.Or(filter.ID, here))
	if filter.By == ByPlayer && filter.ID != "" {
		list = records.UserMatches(filter.ID)
	}
	first, err := records.Key[[]string](list).Read(ctx, d.Store)
	first = without(first, without(first, all))
	slices.Reverse(first)
	if filter.ID != "" {
		return first, err
	}
	return append(first, without(all, first)...), err
}

// ChannelIn returns the channel of a match's first board in a server, if it has one.
func ChannelIn(m *records.Match, guild string) string {
	if i := slices.IndexFunc(m.Boards, func(b records.Board) bool { return b.Guild == guild }); i >= 0 {
		return m.Boards[i].Channel
	}
	return ""
}

// MayEnd refuses a match that a server's admins cannot end.
func MayEnd(m *records.Match, guild string) error {
	switch {
	case ChannelIn(m, guild) == "":
		return games.Refuse("That match is not played in this server. Pick one from the list.")
	case m.Phase == records.Over:
		return games.Refuse("That match is over already.")
	}
	return nil
}
