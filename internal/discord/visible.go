package discord

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/parlor/parlor/internal/chat"
)

// wireOverwrite changes a role's or a member's permissions in one channel.
type wireOverwrite struct {
	ID    string `json:"id"`
	Allow string `json:"allow"`
	Deny  string `json:"deny"`
}

// Visible returns the ids of the server's channels that the member who acted can
// view. It lists no threads: a public one can be viewed if its parent can.
func (c *Client) Visible(ctx context.Context, ix *chat.Interaction) (map[string]bool, error) {
	h, err := c.guildRoles(ctx, ix.GuildID)
	if err != nil {
		return nil, err
	}
	var channels []struct {
		ID         string          `json:"id"`
		Overwrites []wireOverwrite `json:"permission_overwrites"`
	}
	list := &request{route: "channels", method: http.MethodGet, path: "/guilds/" + ix.GuildID + "/channels", scope: ix.GuildID}
	if err := c.read(ctx, list, &channels); err != nil {
		return nil, err
	}
	seesAll := ix.Channel.Member.Has(chat.Administrator) || ix.User.ID == h.OwnerID
	base, visible := h.Permissions(ix.Roles), map[string]bool{}
	for _, channel := range channels {
		if seesAll || overwritten(base, channel.Overwrites, ix).Has(chat.ViewChannel) {
			visible[channel.ID] = true
		}
	}
	return visible, nil
}

// overwritten applies a channel's overwrites in Discord's order: that of @everyone,
// those of the member's roles together, and the member's own.
func overwritten(granted chat.Permissions, overwrites []wireOverwrite, ix *chat.Interaction) chat.Permissions {
	for _, ids := range [][]string{{ix.GuildID}, ix.Roles, {ix.User.ID}} {
		var allowed, denied chat.Permissions
		for _, o := range overwrites {
			if !slices.Contains(ids, o.ID) {
				continue
			}
			allow, allowOK := permissions(cmp.Or(o.Allow, "0"))
			deny, denyOK := permissions(cmp.Or(o.Deny, "0"))
			if !allowOK || !denyOK {
				return 0
			}
			allowed, denied = allowed|allow, denied|deny
		}
		granted = granted&^denied | allowed
	}
	return granted
}
