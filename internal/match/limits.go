package match

import (
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// The clocks of a server that has set none.
const (
	DefaultLiveMove = 5 * time.Minute
	DefaultSlowMove = 24 * time.Hour
	DefaultVote     = 20 * time.Second
)

// How many matches may be open at once.
const (
	matchesPerPerson  = 20
	matchesPerChannel = 50
	showsPerServer    = 3
)

// Admit refuses a person whom the server's settings keep from playing a game in
// the interaction's channel, and otherwise returns those settings.
func Admit(tx *records.Tx, ix *chat.Interaction, info games.Info) (records.Settings, error) {
	s := records.SettingsKey(ix.GuildID).Get(tx)
	switch {
	case slices.Contains(s.GamesOff, info.ID):
		return s, games.Refuse("%s is switched off in this server. An admin can switch it on with `/settings`.", info.Name)
	case !allows(s, ix.Channel):
		return s, games.Refuse("This server keeps games out of this channel. Play in %s.", mentions(s.Channels, markup.Channel))
	}
	return s, entitled(s, ix)
}

// entitled refuses a person who has none of the roles that playing takes.
func entitled(s records.Settings, ix *chat.Interaction) error {
	// Everyone has the role whose id is the server's.
	hasRole := func(role string) bool { return role == ix.GuildID || slices.Contains(ix.Roles, role) }
	if len(s.Roles) > 0 && !slices.ContainsFunc(s.Roles, hasRole) {
		return games.Refuse("Playing in this server takes one of these roles: %s. Ask an admin for one.", mentions(s.Roles, markup.Role))
	}
	return nil
}

func allows(s records.Settings, channel chat.Channel) bool {
	return len(s.Channels) == 0 || slices.Contains(s.Channels, channel.ID) || slices.Contains(s.Channels, channel.ParentID)
}

func mentions(ids []string, mention func(string) string) string {
	all := make([]string, len(ids))
	for i, id := range ids {
		all[i] = mention(id)
	}
	return strings.Join(all, ", ")
}

// full says whether a list has reached its limit. Before it says so, it strikes
// out matches that were set aside whole, which could not unlist themselves.
func full(tx *records.Tx, list records.List, limit int) bool {
	ids := list.Get(tx)
	if len(ids) < limit {
		return false
	}
	for _, id := range ids {
		if !records.MatchKey(id).Exists(tx) {
			list.Remove(tx, id)
		}
	}
	return len(list.Get(tx)) >= limit
}

func roomForPerson(tx *records.Tx, user string) error {
	if full(tx, records.UserMatches(user), matchesPerPerson) {
		return games.Refuse("You have %d matches and invitations open, which is the limit. Finish one, or end one with `/resign`.", matchesPerPerson)
	}
	return nil
}

func roomInChannel(tx *records.Tx, channel string) error {
	if full(tx, records.ChannelMatches(channel), matchesPerChannel) {
		return games.Refuse("%s has %d matches and invitations open, which is the limit. Wait for one to end, or use another channel.",
			markup.Channel(channel), matchesPerChannel)
	}
	return nil
}

// room refuses a new match that would pass a limit. Saving the match writes the
// same lists, so two at once cannot both take the last place.
func room(tx *records.Tx, m *records.Match) error {
	if err := roomForPerson(tx, m.Creator); err != nil {
		return err
	}
	for _, b := range m.Boards {
		if err := roomInChannel(tx, b.Channel); err != nil {
			return err
		}
	}
	if m.ForShow() && m.Guild() != "" && full(tx, records.Shows(m.Guild()), showsPerServer) {
		return games.Refuse("The bot is already playing %d games for show in this server, which is the limit. Watch one of those, or wait for one to end.", showsPerServer)
	}
	return nil
}
