package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// maxReason is the length of an entry in the audit log.
const maxReason = 512

type wireRole struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Position    int    `json:"position"`
	Permissions string `json:"permissions"`
	Managed     bool   `json:"managed"`
	Mentionable bool   `json:"mentionable"`
}

func (w wireRole) role() (chat.Role, error) {
	granted, ok := permissions(w.Permissions)
	if !ok {
		return chat.Role{}, errors.New("a role's permissions are not a number")
	}
	return chat.Role{ID: w.ID, Name: w.Name, Position: w.Position, Permissions: granted, Managed: w.Managed, Mentionable: w.Mentionable}, nil
}

// Hierarchy reads a server's roles, and those of the bot, in two calls.
func (c *Client) Hierarchy(ctx context.Context, guild string) (chat.Hierarchy, error) {
	h, err := c.guildRoles(ctx, guild)
	if err != nil {
		return h, err
	}
	var bot wireMember
	err = c.read(ctx, &request{route: "member", method: http.MethodGet, path: "/guilds/" + guild + "/members/" + c.botID, scope: guild}, &bot)
	h.BotRoles = bot.Roles
	return h, err
}

// guildRoles reads all of a Hierarchy but the bot's roles.
func (c *Client) guildRoles(ctx context.Context, guild string) (chat.Hierarchy, error) {
	if err := checkIDs(guild); err != nil {
		return chat.Hierarchy{}, err
	}
	var server struct {
		OwnerID string     `json:"owner_id"`
		Roles   []wireRole `json:"roles"`
	}
	if err := c.read(ctx, &request{route: "guild", method: http.MethodGet, path: "/guilds/" + guild, scope: guild}, &server); err != nil {
		return chat.Hierarchy{}, err
	}
	h := chat.Hierarchy{GuildID: guild, OwnerID: server.OwnerID, Roles: map[string]chat.Role{}}
	for _, w := range server.Roles {
		role, err := w.role()
		if err != nil {
			return chat.Hierarchy{}, fmt.Errorf("guild: %w", err)
		}
		h.Roles[role.ID] = role
	}
	return h, nil
}

// AddRole gives a member a role, with a reason for the audit log. It is safe to
// repeat. ErrNoAccess means that the bot lacks Manage Roles or does not outrank the
// role. ErrMemberGone, ErrRoleGone and ErrChannelGone are final too.
func (c *Client) AddRole(ctx context.Context, guild, user, role, reason string) error {
	return c.setRole(ctx, "add_role", http.MethodPut, guild, user, role, reason)
}

// RemoveRole undoes AddRole. It succeeds if the member or the role is gone.
func (c *Client) RemoveRole(ctx context.Context, guild, user, role, reason string) error {
	err := c.setRole(ctx, "remove_role", http.MethodDelete, guild, user, role, reason)
	if errors.Is(err, ErrMemberGone) || errors.Is(err, ErrRoleGone) {
		return nil
	}
	return err
}

func (c *Client) setRole(ctx context.Context, route, method, guild, user, role, reason string) error {
	if err := checkIDs(guild, user, role); err != nil {
		return err
	}
	_, err := c.do(ctx, &request{
		route: route, method: method, path: "/guilds/" + guild + "/members/" + user + "/roles/" + role,
		scope: guild, reason: markup.Clip(reason, maxReason),
	})
	return err
}
