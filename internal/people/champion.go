package people

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// CheckChampionRole refuses a role that the bot cannot give, or must not. A role can
// be edited after it was picked, so check again before each giving.
func CheckChampionRole(h chat.Hierarchy, id string) error {
	role, exists := h.Roles[id]
	name := markup.Role(id)
	// What everyone may do is no prize.
	power := (role.Permissions &^ h.Roles[h.GuildID].Permissions).Moderating()
	switch {
	case !exists:
		return games.Refuse("The champion's role no longer exists. Pick another.")
	case id == h.GuildID:
		return games.Refuse("Everyone has that role already. Make a role for the champion, and pick that.")
	case role.Managed:
		return games.Refuse("%s belongs to a bot or an integration, so only Discord can give it. Pick another role.", name)
	case power != "":
		return games.Refuse("%s has the **%s** permission, which nobody should get by winning a game. Take it off the role, or pick another.", name, power)
	case !h.Permissions(h.BotRoles).Has(chat.ManageRoles):
		return games.Refuse("I lack the **Manage Roles** permission, so I cannot give %s. Grant it to my role under Server Settings → Roles.", name)
	case !h.Highest(h.BotRoles).Above(role):
		return games.Refuse("%s is not below my highest role, so I cannot give it. Drag my role above it under Server Settings → Roles.", name)
	}
	return nil
}
