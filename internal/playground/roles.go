package playground

import (
	"net/http"
	"slices"
)

// Role is a named group of members.
type Role struct {
	ID   string `json:"id"`
	Name string `json:"name"`

	guild       *Guild
	permissions Permissions
	mentionable bool
}

// AddRole makes a role that some members have. As on Discord, a new role is the lowest.
func (g *Guild) AddRole(name string, holders ...*Person) *Role {
	var id string
	g.s.edit(func() { id = g.s.nextFixture() })
	return g.addRole(id, name, holders...)
}

func (g *Guild) addRole(id, name string, holders ...*Person) *Role {
	role := &Role{ID: id, Name: name, guild: g}
	g.s.edit(func() {
		g.roles = append(g.roles, role)
		for _, p := range holders {
			g.members[p].setRole(id, true)
		}
	})
	return role
}

// setRole replaces the list, since an answer may still be encoding the old one.
func (m *member) setRole(id string, held bool) {
	m.roles = slices.DeleteFunc(slices.Clone(m.roles), func(other string) bool { return other == id })
	if held {
		m.roles = append(m.roles, id)
	}
}

// BotRole is the managed role that came with the bot. It starts as the highest.
func (g *Guild) BotRole() *Role { return g.botRole }

// SetOwner hands the server to a member, who may then do everything.
func (g *Guild) SetOwner(p *Person) { g.s.edit(func() { g.owner = p }) }

// SetPermissions sets what the role adds to its members' permissions.
func (r *Role) SetPermissions(p Permissions) { r.guild.s.edit(func() { r.permissions = p }) }

// SetMentionable sets whether the role can be pinged without MentionEveryone.
func (r *Role) SetMentionable(on bool) { r.guild.s.edit(func() { r.mentionable = on }) }

// MoveAbove ranks the role just above another.
func (r *Role) MoveAbove(other *Role) {
	g := r.guild
	g.s.edit(func() {
		g.dropRole(r)
		g.roles = slices.Insert(g.roles, slices.Index(g.roles, other), r)
	})
}

// Delete removes the role from the server.
func (r *Role) Delete() {
	r.guild.s.edit(func() {
		r.guild.dropRole(r)
		for _, m := range r.guild.members {
			m.setRole(r.ID, false)
		}
	})
}

// dropRole replaces the list, as setRole does.
func (g *Guild) dropRole(r *Role) {
	g.roles = slices.DeleteFunc(slices.Clone(g.roles), func(other *Role) bool { return other == r })
}

// Holders lists the members who have the role, in the order that they were added.
func (r *Role) Holders() []*Person {
	s := r.guild.s
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.people), func(p *Person) bool {
		m := r.guild.members[p]
		return m == nil || !slices.Contains(m.roles, r.ID)
	})
}

func (g *Guild) everyone() *Role {
	return &Role{ID: g.ID, Name: "@everyone", guild: g, permissions: ordinary}
}

// role finds a role by id, or returns nil.
func (g *Guild) role(id string) *Role {
	if id == g.ID {
		return g.everyone()
	}
	if i := slices.IndexFunc(g.roles, func(r *Role) bool { return r.ID == id }); i >= 0 {
		return g.roles[i]
	}
	return nil
}

// position counts up from @everyone's, which is 0.
func (r *Role) position() int {
	if r.ID == r.guild.ID {
		return 0
	}
	return len(r.guild.roles) - slices.Index(r.guild.roles, r)
}

func (r *Role) wire() object {
	g, granted := r.guild, r.permissions
	if r == g.botRole && g.hasBot() {
		granted |= g.members[g.s.Bot].permissions
	}
	return object{
		"id": r.ID, "name": r.Name, "position": r.position(), "permissions": granted.String(),
		"managed": r == g.botRole, "mentionable": r.mentionable,
	}
}

// joinedGuild finds the server that a path names, if the bot is in it.
func (s *Server) joinedGuild(r *request) (*Guild, *apiError) {
	g := s.guildOf[r.http.PathValue("guild_id")]
	if g == nil || !g.hasBot() {
		return nil, refuse(http.StatusNotFound, 10004, "Unknown Guild")
	}
	return g, nil
}

func (s *Server) namedMember(r *request) (*Guild, *Person, *apiError) {
	g, err := s.joinedGuild(r)
	if err != nil {
		return nil, nil, err
	}
	p := s.personOf[r.http.PathValue("user_id")]
	if g.members[p] == nil {
		return nil, nil, refuse(http.StatusNotFound, 10007, "Unknown Member")
	}
	return g, p, nil
}

func (s *Server) getMember(r *request) (any, *apiError) {
	g, p, err := s.namedMember(r)
	if err != nil {
		return nil, err
	}
	m := g.members[p]
	return object{"user": p.wire(), "nick": orNull(m.nick), "roles": orEmpty(m.roles), "joined_at": joinedAt}, nil
}

// setMemberRole gives a role for a PUT, and takes it for a DELETE.
func (s *Server) setMemberRole(r *request) (any, *apiError) {
	g, p, err := s.namedMember(r)
	if err != nil {
		return nil, err
	}
	if err := s.spend(r, &g.roleChanges, roleRate); err != nil {
		return nil, err
	}
	role := g.role(r.http.PathValue("role_id"))
	outranks := func(id string) bool { return g.role(id).position() > role.position() }
	switch {
	case role == nil:
		return nil, refuse(http.StatusNotFound, 10011, "Unknown Role")
	case role.ID == g.ID:
		return nil, refuse(http.StatusBadRequest, 50028, "Invalid Role").because("@everyone cannot be given or taken")
	case role == g.botRole:
		return nil, missingPermissions().because("a managed role cannot be given or taken")
	case !g.permissions(s.Bot).has(ManageRoles), !slices.ContainsFunc(g.members[s.Bot].roles, outranks):
		return nil, missingPermissions()
	}
	g.members[p].setRole(role.ID, r.Method == http.MethodPut)
	return nil, nil
}
