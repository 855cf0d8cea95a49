package match

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
)

// admit holds every side to the rules of its server, as they are now. It runs
// whenever a side takes its seat, and so at the moment that the match starts.
func (c *change) admit() error {
	m := c.Match
	asker := m.Sides[m.Home]
	if c.actor != games.NoSeat {
		asker = m.Sides[c.actor]
	}
	// What the asker can do something about comes first.
	for _, side := range append([]records.Side{asker}, m.Sides...) {
		if side.Kind == records.Vacant {
			continue
		}
		if err := c.admitSide(side, asker); err != nil {
			return err
		}
	}
	return nil
}

// admitSide refuses a side that its server's settings keep out, in words for the
// asker. Another server is told nothing of those settings.
func (c *change) admitSide(side, asker records.Side) error {
	m, info := c.Match, c.game.Info()
	s := records.SettingsKey(side.Guild).Get(c.tx)
	off := slices.Contains(s.GamesOff, info.ID)
	keptOut := len(s.Channels) > 0 && !slices.Contains(s.Channels, side.Channel) && !slices.Contains(s.Channels, side.Parent)
	noCross := s.NoCrossServer && (m.CrossServer() || m.Code != "" && len(m.Boards) == 1)
	noRole := side.Roles != nil && !hasOneOf(side.Roles, s.Roles)
	switch foreign := side.Guild != asker.Guild; {
	case foreign && noCross:
		return games.Refuse("The other server has since switched off matches with other servers. Ask its admins about it.")
	case foreign && (off || keptOut || noRole):
		return games.Refuse("The other channel's admins now keep this game out of it. Ask them about it.")
	case off:
		return games.Refuse("%s is switched off in this server. An admin can switch it on with `/settings`.", locale.Text(info.Name))
	case keptOut && side.Channel == asker.Channel:
		return games.Refuse("This server keeps games out of this channel. Play in %s.", mentions(s.Channels, markup.Channel))
	case keptOut:
		return games.Refuse("This server keeps games out of %s. Challenge one of these: %s.", markup.Channel(side.Channel), mentions(s.Channels, markup.Channel))
	case noRole && side.User == asker.User && side.Channel == asker.Channel:
		return errNoRole(s)
	case noRole && side.Kind == records.Person:
		return games.Refuse("**%s** has none of the roles that playing in this server takes: %s. Play someone who has one.",
			markup.Escape(side.Name), mentions(s.Roles, markup.Role))
	case noRole:
		return games.Refuse("Whoever sent this challenge has none of the roles that playing in this server takes: %s. Send a new one.", mentions(s.Roles, markup.Role))
	case noCross:
		return games.Refuse("Matches with other servers are switched off in this server. An admin can switch them on with `/settings`.")
	}
	return nil
}

// admitVoter checks someone who is new to a channel's match. A role limit that
// came after the start shuts nobody out, or the channel would lose on time.
func (c *change) admitVoter(ix *chat.Interaction) error {
	m, roles := c.Match, Roles(ix.GuildID, ix.Roles)
	if m.PartOf(ix.User.ID) != games.NoSeat || ix.User.ID == m.Creator || m.Phase == records.Live && hasOneOf(roles, m.Sides[c.actor].VoterRoles) {
		return nil
	}
	if s := records.SettingsKey(ix.GuildID).Get(c.tx); !hasOneOf(roles, s.Roles) {
		return errNoRole(s)
	}
	return nil
}

func errNoRole(s records.Settings) error {
	return games.Refuse("Playing in this server takes one of these roles: %s. Ask an admin for one.", mentions(s.Roles, markup.Role))
}

// hasOneOf says whether a member has one of the required roles, if there are any.
func hasOneOf(roles, required []string) bool {
	return len(required) == 0 || slices.ContainsFunc(required, func(role string) bool { return slices.Contains(roles, role) })
}

func mentions(ids []string, mention func(string) string) locale.List {
	all := make([]string, len(ids))
	for i, id := range ids {
		all[i] = mention(id)
	}
	return all
}
