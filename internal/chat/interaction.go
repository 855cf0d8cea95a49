// Package chat holds what Parlor receives from Discord and sends to it, as
// plain values. Package discord puts them on the wire.
package chat

import (
	"time"

	"github.com/parlor/parlor/internal/locale"
)

// Kind is what a person did.
type Kind string

// The kinds of interaction.
const (
	KindCommand      Kind = "command"
	KindClick        Kind = "click" // a button or a menu
	KindAutocomplete Kind = "autocomplete"
	KindSubmit       Kind = "submit" // a form
	// KindUnreadable has only an ID and a Token, enough for an apology.
	KindUnreadable Kind = "unreadable"
)

// Interaction is one thing that a person did. It must be answered within 3 s,
// and its token then works for 15 minutes.
type Interaction struct {
	ID, Token string
	Kind      Kind
	// Received is when this process got it.
	Received time.Time

	// GuildID is empty in a DM, and in a server that lacks the bot. See Alone.
	GuildID string
	Channel Channel
	User    User
	Roles   []string
	// Locale is the person's language. It is their client's, until the router has
	// put in the one that they chose.
	Locale string

	// Command is the name with any subcommands: "versus invite".
	Command string
	// TargetID is the person on whom a command of the user menu was used.
	TargetID string
	// Options holds each value as text: "4", "true", or an id.
	Options map[string]string
	// Focused names the option being autocompleted.
	Focused string
	// Users and Channels describe the ids in Options and Values.
	Users    map[string]User
	Channels map[string]Channel
	// Members holds those of Users who are in this server. It is empty in a DM.
	Members map[string]Member
	// NamedRoles describes the roles in Options and Values.
	NamedRoles map[string]Role

	// CustomID is the control or form that was used.
	CustomID string
	// Values are a menu's picks, or a form's answers in order.
	Values []string
	// MessageID is the message that held the control, and Private says whether
	// only this person sees it. A form has them if a control opened it.
	MessageID string
	Private   bool
	// Framed says whether that message is framed, and Attachments lists its files if so.
	Framed      bool
	Attachments []Attachment
	// Message is set for a pick from a menu. Sent as an edit it leaves the message as
	// it stood, and so takes the pick out of the menu.
	Message *Message
}

// Alone says whether the person is in their own DM with the bot, where nobody else
// can see or click.
func (ix *Interaction) Alone() bool { return ix.GuildID == "" && !ix.Channel.Shared }

// User is a person or a bot. Its names are as typed, and need escaping.
type User struct {
	ID string
	// Name is the nickname, else the display name, else the Username.
	Name, Username string
	Bot            bool
}

// Member is what a server knows of a user who was named in an interaction.
type Member struct {
	Roles []string
	// Permissions are theirs in the interaction's channel. In a private thread they
	// are those of its parent, since Discord does not say who has been added.
	Permissions Permissions
}

// Channel is a place for messages. Its name is as typed, and may be empty.
type Channel struct {
	ID, Name string
	// ParentID is set for a thread or a forum post only.
	ParentID string
	Thread   bool
	// PrivateThread is set for a thread that only those added to it can see. Closed
	// says that the bot is not known to be among them: whatever App says, it can
	// then write there only with an interaction's token.
	PrivateThread, Closed bool
	// Guest says that the bot is here only because a person installed it on their
	// account. The channel is then Closed, and whoever else is in it may have no commands.
	// Shared says that others are in it, and GuestOf is its server, if any, for links alone.
	Guest, Shared bool
	GuestOf       string
	// Forum is set for a forum itself, which holds posts and no messages.
	Forum bool
	// Voice is set for the chat of a voice or stage channel.
	Voice bool
	// Member is what the acting person may do there, and App what the bot may.
	// What Discord does not restrict or does not report is granted: in a DM,
	// everything but managing.
	Member, App Permissions
}

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that Parlor looks at.
const (
	Administrator       Permissions = 1 << 3
	ManageGuild         Permissions = 1 << 5
	ViewChannel         Permissions = 1 << 10
	SendMessages        Permissions = 1 << 11
	EmbedLinks          Permissions = 1 << 14
	AttachFiles         Permissions = 1 << 15
	MentionEveryone     Permissions = 1 << 17
	ManageRoles         Permissions = 1 << 28
	ManageEvents        Permissions = 1 << 33
	ManageThreads       Permissions = 1 << 34
	CreatePublicThreads Permissions = 1 << 35
	SendInThreads       Permissions = 1 << 38
	UseExternalApps     Permissions = 1 << 50
)

// Has says whether all of want is granted.
func (p Permissions) Has(want Permissions) bool { return p&Administrator != 0 || p&want == want }

// Lacks names, as Discord's settings do, the first permission that p lacks to
// see the channel and post in it, or is empty.
func (c Channel) Lacks(p Permissions) locale.Text {
	switch {
	case !p.Has(ViewChannel):
		return "View Channel"
	case c.Thread && !p.Has(SendInThreads):
		return "Send Messages in Threads"
	case !c.Thread && !p.Has(SendMessages):
		return "Send Messages"
	}
	return ""
}

// LacksForThreads names the first permission that p lacks to start a thread and
// post in it, or is empty.
func (p Permissions) LacksForThreads() locale.Text {
	switch {
	case !p.Has(CreatePublicThreads):
		return "Create Public Threads"
	case !p.Has(SendInThreads):
		return "Send Messages in Threads"
	}
	return ""
}

// BotCanStartThread says whether the bot can start a thread in a channel of a
// server, and post in it.
func (c Channel) BotCanStartThread() bool {
	return !c.Thread && !c.Voice && c.BotCanPost() && c.App.LacksForThreads() == ""
}

// BotCanPost says whether the bot can post in the channel without an
// interaction's token, as a ping or a late board needs.
func (c Channel) BotCanPost() bool { return !c.Forum && !c.Closed && c.Lacks(c.App) == "" }

// BotCanEdit says whether the bot can edit its public messages in the channel
// once their tokens have expired.
func (c Channel) BotCanEdit() bool { return !c.Closed && c.App.Has(ViewChannel) }
