package discord

import (
	"net/url"
	"strconv"
	"sync/atomic"

	"github.com/parlor/parlor/internal/chat"
)

// Where a command can be used, and how the application is installed.
const (
	contextGuild   = 0
	contextBotDM   = 1
	contextOtherDM = 2

	installGuild = 0
	installUser  = 1
)

// installs is how the application can be installed, and what is registered for it.
type installs struct {
	// byUsers says whether the portal lets people install it on their accounts.
	byUsers bool
	// commandIDs holds the ids of the slash commands, by name.
	commandIDs atomic.Pointer[map[string]string]
}

// InstallURL is the link that adds the application to a person's account. It is
// empty if the developer portal did not allow that at Login.
func (c *Client) InstallURL() string {
	if !c.installs.byUsers {
		return ""
	}
	return "https://discord.com/oauth2/authorize?client_id=" + url.QueryEscape(c.appID) + "&integration_type=1&scope=applications.commands"
}

// markGuest deals with an interaction that no server's install stands behind. It
// drops all that belongs to a server which lacks the bot, so that nothing is stored
// under that server, and no role, nickname or rank from it counts anywhere else.
func (w *wireInteraction) markGuest(ix *chat.Interaction) {
	if _, installed := w.Owners[strconv.Itoa(installGuild)]; installed || len(w.Owners) == 0 {
		return
	}
	here := ix.Channel
	ix.Channel = chat.Channel{
		ID: here.ID, Thread: here.Thread, Member: unranked(here.Member), App: unranked(here.App),
		Closed: true, Guest: true, Shared: w.GuildID != "" || w.Context != contextBotDM, GuestOf: w.GuildID,
	}
	if w.GuildID == "" {
		return
	}
	ix.GuildID, ix.Roles, ix.NamedRoles, ix.Channels = "", nil, nil, nil
	ix.User = w.Member.User.user("")
	for id, u := range w.Data.Resolved.Users {
		ix.Users[id] = u.user("")
	}
	for id, m := range ix.Members {
		ix.Members[id] = chat.Member{Permissions: unranked(m.Permissions)}
	}
}

// unranked takes away the permissions to manage.
func unranked(p chat.Permissions) chat.Permissions {
	if p.Has(chat.Administrator) {
		return unrestricted
	}
	return p & unrestricted
}
