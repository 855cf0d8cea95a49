package match

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// How many matches may be open at once.
const (
	matchesPerPerson = 20
	// In a channel with busyChannel matches, a person may have matchesWhenBusy. So
	// only their own games ever stop them, until hundreds of people reach
	// matchesPerChannel.
	busyChannel       = 50
	matchesWhenBusy   = 3
	matchesPerChannel = 1000
	showsPerServer    = 3
)

// open returns a list's matches. From a limit on, it first removes those that
// were set aside whole, which could not unlist themselves.
func open(tx *records.Tx, list records.List, limit int) []string {
	if ids := list.Get(tx); len(ids) >= limit {
		for _, id := range ids {
			if !records.MatchKey(id).Exists(tx) {
				list.Remove(tx, id)
			}
		}
	}
	return list.Get(tx)
}

// room refuses a person whose match would pass a limit, on the boards that they
// bring or join. Saving the match writes the same lists, so two at once cannot
// both take the last place.
func (c *change) room(user string, boards ...records.Board) error {
	m := c.Match
	list := records.UserMatches(user)
	if m.Policy.Private {
		list = records.PrivateMatches(user)
	}
	own := open(c.tx, list, matchesPerPerson)
	if len(own) >= matchesPerPerson {
		return games.Refuse("You have %d matches and invitations open, which is the limit. Finish one, or end one with `/resign`.", matchesPerPerson)
	}
	owned := func(ids []string) int {
		return len(slices.DeleteFunc(ids, func(id string) bool { return !slices.Contains(own, id) }))
	}
	for _, b := range boards {
		switch here := open(c.tx, records.ChannelMatches(b.Channel), matchesPerChannel); {
		case len(here) >= matchesPerChannel:
			return games.Refuse("%s has %d matches and invitations open, which is the limit. Wait for one to end, or use another channel.",
				markup.Channel(b.Channel), matchesPerChannel)
		case len(here) >= busyChannel && owned(here) >= matchesWhenBusy:
			return games.Refuse("%s is busy, so each person can have %d matches and invitations there. Finish one of yours, or end one with `/resign`.",
				markup.Channel(b.Channel), matchesWhenBusy)
		}
	}
	if !m.ForShow() || m.Guild() == "" {
		return nil
	}
	switch shows := open(c.tx, records.Shows(m.Guild()), showsPerServer); {
	case len(shows) >= showsPerServer:
		return games.Refuse("The bot is already playing %d games for show in this server, which is the limit. Watch one of those, or wait for one to end.", showsPerServer)
	case owned(shows) > 0:
		return games.Refuse("The bot is already playing a game for you to watch in this server. Press **End** on it first.")
	}
	return nil
}
