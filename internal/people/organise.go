package people

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// MayOrganise refuses someone who may not run a server's tournaments and seasons.
func MayOrganise(tx *records.Tx, ix *chat.Interaction) error {
	named := records.SettingsKey(ix.GuildID).Get(tx).Organisers
	switch may := ix.Channel.Member; {
	case ix.GuildID == "":
		return games.Refuse("Tournaments and seasons belong to servers, so ask in one.")
	case may.Has(chat.ManageGuild), may.Has(chat.ManageEvents),
		slices.ContainsFunc(named, func(role string) bool { return role == ix.GuildID || slices.Contains(ix.Roles, role) }):
		return nil
	}
	return games.Refuse("That takes **Manage Server**, **Manage Events** or an organiser's role, which an admin can name in `/settings`.")
}

// SetOrganisers changes the roles that may run events.
func SetOrganisers(ticks Ticks) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		if err := tickIDs(&s.Organisers, ticks); err != nil {
			return err
		}
		return checkChampionIsNoOrganiser(s)
	}
}

func checkChampionIsNoOrganiser(s *records.Settings) error {
	if slices.Contains(s.Organisers, s.ChampionRole) {
		return games.Refuse("%s cannot be both the champion's role and an organiser's, since whoever won could then cancel events. Pick another role.", markup.Role(s.ChampionRole))
	}
	return nil
}
