package playground

import (
	"regexp"
	"slices"
	"strings"
)

// allowed is the draft's allowed_mentions, or Discord's default for its route.
func (d *draft) allowed() *allowedMentions {
	switch {
	case d.AllowedMentions != nil:
		return d.AllowedMentions
	case d.request.grant != nil:
		return &allowedMentions{Parse: []string{"users"}}
	}
	return &allowedMentions{Parse: []string{"users", "roles", "everyone"}}
}

func (a *allowedMentions) user(id string) bool {
	return slices.Contains(a.Parse, "users") || slices.Contains(a.Users, id)
}

// drawnMention matches a user's mention, and the code and escapes in which a
// client draws none.
var drawnMention = regexp.MustCompile("(?s)\\\\.|```.+?```|`[^`]+`|<@!?(\\d+)>")

// named sorts the users whom m mentions by whether their data comes with it. A
// client knows the author, and its own user where nobody else sees the message.
func (d *draft) named(m *Message) (named, unknown []string) {
	if !strings.Contains(m.Content, "<@") {
		return nil, nil
	}
	c := d.channel
	for _, match := range drawnMention.FindAllStringSubmatch(m.Content, -1) {
		id := match[1]
		p := c.s.personOf[id]
		switch {
		case id == "" || slices.Contains(named, id) || slices.Contains(unknown, id):
		case p != nil && d.allowed().user(id):
			named = append(named, id)
		case id == m.AuthorID || m.Private && id == m.UserID || p != nil && p == c.recipient:
		default:
			unknown = append(unknown, id)
		}
	}
	return named, unknown
}

// mentionSyntax also matches in code and after a backslash: only
// allowed_mentions is sure to stop a ping.
var mentionSyntax = regexp.MustCompile(`<@([!&]?)(\d+)>|@everyone|@here`)

// mentioned lists the people in the channel whom content may mention.
func (d *draft) mentioned(content string) []string {
	allowed := d.allowed()
	if len(allowed.Parse)+len(allowed.Users)+len(allowed.Roles) == 0 {
		return nil
	}
	c := d.channel
	var ids []string
	add := func(p *Person) {
		if p != nil && !p.bot && c.shows(p) {
			ids = append(ids, p.ID)
		}
	}
	for _, match := range mentionSyntax.FindAllStringSubmatch(content, -1) {
		isRole, id := match[1] == "&", match[2]
		switch {
		case id != "" && !isRole:
			if allowed.user(id) {
				add(c.s.personOf[id])
			}
		case c.guild == nil:
		case !d.rights.has(MentionEveryone) && (c.guild.role(id) == nil || !c.guild.role(id).mentionable):
		case isRole && (slices.Contains(allowed.Parse, "roles") || slices.Contains(allowed.Roles, id)),
			!isRole && slices.Contains(allowed.Parse, "everyone"):
			for p, m := range c.guild.members {
				if !isRole || slices.Contains(m.roles, id) {
					add(p)
				}
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
