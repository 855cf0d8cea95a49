package playground

import (
	"encoding/json"
	"time"
)

// object is a JSON object on its way out. What every click carries has a
// struct instead, which encodes several times faster.
type object map[string]any

// encode takes only values of this package, which always have a JSON form.
func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// orEmpty makes a nil list encode as [].
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

const joinedAt = "2024-01-01T00:00:00Z"

type wireUser struct {
	ID            string  `json:"id"`
	Username      string  `json:"username"`
	GlobalName    *string `json:"global_name"`
	Discriminator string  `json:"discriminator"`
	Avatar        *string `json:"avatar"`
	Bot           bool    `json:"bot,omitempty"`
}

func (p *Person) wire() *wireUser {
	if p.bot {
		return &wireUser{ID: p.ID, Username: p.name, Discriminator: "0001", Bot: true}
	}
	return &wireUser{ID: p.ID, Username: p.username, GlobalName: orNull(p.name), Discriminator: "0"}
}

type wireMember struct {
	User        *wireUser `json:"user,omitempty"`
	Nick        *string   `json:"nick"`
	Roles       []string  `json:"roles"`
	JoinedAt    string    `json:"joined_at"`
	Permissions string    `json:"permissions"`
}

// wireMember leaves out the user, as a resolved member does.
func (c *Channel) wireMember(p *Person) *wireMember {
	m := c.guild.members[p]
	return &wireMember{Nick: orNull(m.nick), Roles: orEmpty(m.roles), JoinedAt: joinedAt, Permissions: c.permissions(p).String()}
}

type wireChannel struct {
	ID             string      `json:"id"`
	Type           channelKind `json:"type"`
	GuildID        string      `json:"guild_id,omitempty"`
	Name           string      `json:"name,omitempty"`
	ParentID       *string     `json:"parent_id"`
	Thread         object      `json:"thread_metadata,omitempty"`
	Overwrites     []object    `json:"permission_overwrites,omitempty"`
	Recipients     []*wireUser `json:"recipients,omitempty"`
	Permissions    string      `json:"permissions,omitempty"`
	AppPermissions string      `json:"app_permissions,omitempty"`
}

func (c *Channel) wire() wireChannel {
	w := wireChannel{ID: c.ID, Type: c.kind, Name: c.name}
	if c.guild == nil {
		if c.recipient != nil {
			w.Recipients = []*wireUser{c.recipient.wire()}
		}
		return w
	}
	w.GuildID = c.guild.ID
	if c.parent != nil {
		w.ParentID = &c.parent.ID
		w.Thread = object{"archived": c.archived, "locked": c.locked, "auto_archive_duration": 1440, "archive_timestamp": joinedAt}
	}
	return w
}

func (g *Guild) wire() object {
	roles := []object{g.everyone().wire()}
	for _, r := range g.roles {
		roles = append(roles, r.wire())
	}
	owner := g.ID // no person has this id
	if g.owner != nil {
		owner = g.owner.ID
	}
	return object{"id": g.ID, "name": g.name, "owner_id": owner, "icon": nil, "roles": roles, "preferred_locale": g.locale, "features": []string{}}
}

// wireInFull is the server as GUILD_CREATE has it.
func (g *Guild) wireInFull() object {
	channels, threads := []wireChannel{}, []wireChannel{}
	for _, c := range g.channels {
		if c.parent == nil {
			channels = append(channels, c.wire())
		} else if !c.archived && c.shows(g.s.Bot) {
			threads = append(threads, c.wire())
		}
	}
	w := g.wire()
	w["channels"], w["threads"] = channels, threads
	w["unavailable"], w["joined_at"], w["member_count"] = false, joinedAt, len(g.members)
	return w
}

// Message flags.
const (
	flagSuppressEmbeds = 4
	flagEphemeral      = 64
	flagLoading        = 128
	flagSilent         = 4096
	flagComponentsV2   = 32768
)

type wireMessage struct {
	ID          string      `json:"id"`
	ChannelID   string      `json:"channel_id"`
	Type        int         `json:"type"`
	Author      *wireUser   `json:"author"`
	Content     string      `json:"content"`
	Mentions    []*wireUser `json:"mentions"`
	Components  any         `json:"components"` // []Row or []Component
	Embeds      []Embed     `json:"embeds"`
	Attachments []File      `json:"attachments"`
	Flags       int         `json:"flags"`
	Timestamp   time.Time   `json:"timestamp"`
	Edited      *time.Time  `json:"edited_timestamp"`
}

func (s *Server) wireMessage(m *Message) *wireMessage {
	w := &wireMessage{
		ID: m.ID, ChannelID: m.ChannelID, Author: s.personOf[m.AuthorID].wire(), Content: m.Content,
		Components: orEmpty(m.Rows), Embeds: orEmpty(m.Embeds), Attachments: []File{}, Timestamp: m.Created,
	}
	w.Mentions = []*wireUser{}
	for _, id := range m.Named {
		w.Mentions = append(w.Mentions, s.personOf[id].wire())
	}
	for _, f := range m.Files {
		if !m.Framed() && !m.embedsFile(f) {
			w.Attachments = append(w.Attachments, f)
		}
	}
	switch {
	case m.Command != "":
		w.Type = 20
	case m.ReplyTo != "":
		w.Type = 19
	}
	if m.Private {
		w.Flags |= flagEphemeral
	}
	if m.Framed() {
		w.Flags, w.Content, w.Components = w.Flags|flagComponentsV2, "", m.Layout
	}
	if m.Thinking {
		w.Flags |= flagLoading
	}
	if m.Edits > 0 {
		w.Edited = &m.Edited
	}
	return w
}

func (m *Message) embedsFile(f File) bool {
	for _, e := range m.Embeds {
		if e.Image.URL == f.URL || e.Thumbnail.URL == f.URL {
			return true
		}
	}
	return false
}
