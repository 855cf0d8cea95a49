package playground

import (
	"slices"
	"strconv"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the stand-in enforces or reports.
const (
	Administrator       Permissions = 1 << 3
	BanMembers          Permissions = 1 << 2
	ManageGuild         Permissions = 1 << 5
	ViewChannel         Permissions = 1 << 10
	SendMessages        Permissions = 1 << 11
	EmbedLinks          Permissions = 1 << 14
	AttachFiles         Permissions = 1 << 15
	ReadHistory         Permissions = 1 << 16
	MentionEveryone     Permissions = 1 << 17
	ManageRoles         Permissions = 1 << 28
	UseCommands         Permissions = 1 << 31
	ManageEvents        Permissions = 1 << 33
	ManageThreads       Permissions = 1 << 34
	CreatePublicThreads Permissions = 1 << 35
	SendInThreads       Permissions = 1 << 38
	UseExternalApps     Permissions = 1 << 50

	ordinary   = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadHistory | MentionEveryone | UseCommands | CreatePublicThreads | SendInThreads | UseExternalApps
	everything = Permissions(1<<52 - 1)
	// reportedInDM has no bit for seeing or sending, though both are allowed.
	reportedInDM = EmbedLinks | AttachFiles | MentionEveryone | 1<<18
)

func (p Permissions) has(want Permissions) bool { return p&want == want }

func (p Permissions) String() string { return strconv.FormatUint(uint64(p), 10) }

// Deny takes permissions from a person, or the bot, in a channel and its
// threads.
func (c *Channel) Deny(p *Person, denied Permissions) {
	c.s.edit(func() {
		if c.denied == nil {
			c.denied = map[*Person]Permissions{}
		}
		c.denied[p] |= denied
	})
}

// Allow undoes Deny.
func (c *Channel) Allow(p *Person, allowed Permissions) {
	c.s.edit(func() {
		if c.denied != nil {
			c.denied[p] &^= allowed
		}
	})
}

// permissions is what Discord reports that p may do in the channel. A private
// thread inherits them whether or not it admits p.
func (c *Channel) permissions(p *Person) Permissions {
	if c.guild == nil {
		if p == c.recipient || p == c.s.Bot && c.recipient != nil || slices.Contains(c.people, p) {
			return ordinary
		}
		return 0
	}
	granted := c.guild.permissions(p)
	if granted.has(Administrator) {
		return everything
	}
	granted &^= c.denied[p]
	if c.parent != nil {
		granted &^= c.parent.denied[p]
	}
	switch {
	case !granted.has(ViewChannel):
		return granted &^ ordinary
	case !granted.has(c.sendPermission()):
		return granted &^ (EmbedLinks | AttachFiles | MentionEveryone)
	}
	return granted
}

// permissions is what p may do in the server, before any channel denies some.
func (g *Guild) permissions(p *Person) Permissions {
	m := g.members[p]
	if m == nil {
		return 0
	}
	granted := m.permissions
	for _, role := range g.roles {
		if slices.Contains(m.roles, role.ID) {
			granted |= role.permissions
		}
	}
	if granted.has(Administrator) || p == g.owner {
		return everything
	}
	return granted
}

func (c *Channel) sendPermission() Permissions {
	if c.parent != nil {
		return SendInThreads
	}
	return SendMessages
}

func (c *Channel) admits(p *Person) bool {
	return c.kind != privateThread || slices.Contains(c.added, p) || c.permissions(p).has(ManageThreads)
}

func (c *Channel) shows(p *Person) bool {
	return !c.deleted && c.permissions(p).has(ViewChannel) && c.admits(p)
}
