package playground

import (
	"fmt"
	"slices"
	"strings"
)

// resolver finds the users, roles and channels that a person could pick in a
// channel, and gathers their descriptions for the interaction.
type resolver struct {
	channel  *Channel
	person   *Person
	resolved map[string]object
}

// find gives the id of what text names by id, name or mention.
func (r *resolver) find(kind optionKind, channelTypes []int, text string) (string, error) {
	name := strings.TrimSuffix(strings.TrimLeft(text, "<@#&!"), ">")
	var id, wanted string
	switch kind {
	case userOption:
		id, wanted = r.user(name), "person"
	case roleOption:
		id, wanted = r.role(name), "role"
	case mentionableOption:
		if id, wanted = r.user(name), "person or role"; id == "" {
			id = r.role(name)
		}
	case channelOption:
		id, wanted = r.place(name, channelTypes), "channel"
	default:
		wanted = "file"
	}
	if id == "" {
		return "", fmt.Errorf("there is no %s %q to pick here", wanted, text)
	}
	return id, nil
}

func (r *resolver) describe(group, id string, description any) {
	if r.resolved == nil {
		r.resolved = map[string]object{}
	}
	if r.resolved[group] == nil {
		r.resolved[group] = object{}
	}
	r.resolved[group][id] = description
}

// user finds anyone by id, as a client does, but by name only those in the
// server or the DM.
func (r *resolver) user(name string) string {
	c, s := r.channel, r.channel.s
	p := s.personOf[name]
	if p == nil {
		i := slices.IndexFunc(s.people, func(p *Person) bool {
			return (c.shows(p) || c.guild != nil && c.guild.members[p] != nil) &&
				(strings.EqualFold(p.name, name) || strings.EqualFold(p.username, name))
		})
		if i < 0 {
			return ""
		}
		p = s.people[i]
	}
	r.describe("users", p.ID, p.wire())
	if c.guild != nil && c.guild.members[p] != nil {
		r.describe("members", p.ID, c.wireMember(p))
	}
	return p.ID
}

func (r *resolver) role(name string) string {
	if r.channel.guild == nil {
		return ""
	}
	for _, role := range append(slices.Clip(r.channel.guild.roles), r.channel.guild.everyone()) {
		if role.ID == name || strings.EqualFold(strings.TrimPrefix(role.Name, "@"), name) {
			r.describe("roles", role.ID, role.wire())
			return role.ID
		}
	}
	return ""
}

// place finds by id even a channel that is hidden from the person, since a
// client takes a pasted id.
func (r *resolver) place(name string, types []int) string {
	g := r.channel.guild
	if g == nil {
		return ""
	}
	c := g.s.channels[name]
	if c == nil {
		i := slices.IndexFunc(g.channels, func(c *Channel) bool { return strings.EqualFold(c.name, name) && c.shows(r.person) })
		if i < 0 {
			return ""
		}
		c = g.channels[i]
	}
	if c.guild != g || len(types) > 0 && !slices.Contains(types, int(c.kind)) {
		return ""
	}
	w := c.wire()
	w.Permissions, w.AppPermissions = c.permissions(r.person).String(), c.permissions(g.s.Bot).String()
	r.describe("channels", c.ID, w)
	return c.ID
}
