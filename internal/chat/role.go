package chat

import "github.com/parlor/parlor/internal/locale"

// Role is a group of a server's members. Its name is as typed. The role that
// everyone has bears the server's id.
type Role struct {
	ID, Name    string
	Position    int
	Permissions Permissions
	// Managed is set for a role that Discord alone gives: a bot's, or the boosters'.
	Managed bool
	// Mentionable says that anyone can ping it.
	Mentionable bool
}

// Above says whether r outranks other. Of two at one position, the older does.
func (r Role) Above(other Role) bool {
	return r.Position > other.Position || r.Position == other.Position && Newer(other.ID, r.ID)
}

// Hierarchy is a server's roles, and the bot's place among them.
type Hierarchy struct {
	GuildID, OwnerID string
	Roles            map[string]Role
	// BotRoles are the roles that the bot has.
	BotRoles []string
}

// Highest returns the highest role of a member who has these.
func (h Hierarchy) Highest(held []string) Role {
	highest := h.Roles[h.GuildID]
	for _, id := range held {
		if role, exists := h.Roles[id]; exists && role.Above(highest) {
			highest = role
		}
	}
	return highest
}

// Permissions is what a member with these roles may do, before any channel's overwrites.
func (h Hierarchy) Permissions(held []string) Permissions {
	granted := h.Roles[h.GuildID].Permissions
	for _, id := range held {
		granted |= h.Roles[id].Permissions
	}
	return granted
}

// Moderating names, as Discord's settings do, the first of p that gives power over
// other members or over the server, or is empty.
func (p Permissions) Moderating() locale.Text {
	for _, power := range []struct {
		bit  Permissions
		name locale.Text
	}{
		{Administrator, "Administrator"},
		{ManageGuild, "Manage Server"},
		{ManageRoles, "Manage Roles"},
		{1 << 4, "Manage Channels"},
		{1 << 1, "Kick Members"},
		{1 << 2, "Ban Members"},
		{1 << 40, "Timeout Members"},
		{1 << 13, "Manage Messages"},
		{ManageThreads, "Manage Threads"},
		{ManageEvents, "Manage Events"},
		{1 << 27, "Manage Nicknames"},
		{1 << 29, "Manage Webhooks"},
		{1 << 30, "Manage Expressions"},
		{1 << 7, "View Audit Log"},
		{1 << 22, "Mute Members"},
		{1 << 23, "Deafen Members"},
		{1 << 24, "Move Members"},
	} {
		if p&power.bit != 0 {
			return power.name
		}
	}
	return ""
}
