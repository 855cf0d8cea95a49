package match

import (
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// ChannelSide is the whole channel in which an interaction was made.
func ChannelSide(ix *chat.Interaction) records.Side {
	return records.Side{
		Kind: records.Team, Guild: ix.GuildID, Channel: ix.Channel.ID, Parent: ix.Channel.ParentID,
		Roles: Roles(ix.GuildID, ix.Roles), Unreachable: !ix.Channel.BotCanPost(),
	}
}

// PersonSide is whoever made an interaction. It stores their names.
func PersonSide(tx *records.Tx, ix *chat.Interaction) records.Side {
	meet(tx, ix)
	side := ChannelSide(ix)
	side.Kind, side.User, side.Name = records.Person, ix.User.ID, ix.User.Name
	side.Look = records.ProfileKey(ix.User.ID).Get(tx).Look()
	return side
}

// Roles is a member's roles with the one that everyone has, whose id is the
// server's. So it is never empty, which on a side stands for not known.
func Roles(guild string, roles []string) []string { return append([]string{guild}, roles...) }

// NewBoard is a board that has yet to be posted, in an interaction's server.
func NewBoard(ix *chat.Interaction, channel chat.Channel) records.Board {
	return records.Board{
		Guild: ix.GuildID, Channel: channel.ID, Parent: channel.ParentID, Guest: channel.Guest, GuestOf: channel.GuestOf,
		PublicThread: channel.Thread && !channel.PrivateThread, NoThreads: !channel.BotCanStartThread(),
		Files: channel.App.Has(chat.AttachFiles), Locale: ix.Locale,
	}
}

func meet(tx *records.Tx, ix *chat.Interaction) {
	records.Meet(tx, ix.GuildID, ix.User.ID, ix.User.Name, ix.User.Username)
}
