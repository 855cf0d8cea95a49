package people

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// ErrNotOrganiser refuses someone for whom [MayOrganise] is false.
var ErrNotOrganiser = games.Refuse("That takes **Manage Server**, **Manage Events** or an organiser's role. An admin can name such roles under **Events** in `/settings`.")

// MayOrganise says whether the member who acted may run tournaments and seasons.
func MayOrganise(ix *chat.Interaction, s records.Settings) bool {
	if ix.GuildID == "" {
		return false
	}
	held := func(role string) bool { return role == ix.GuildID || slices.Contains(ix.Roles, role) }
	return ix.Channel.Member.Has(chat.ManageGuild) || ix.Channel.Member.Has(chat.ManageEvents) || slices.ContainsFunc(s.Organisers, held)
}
