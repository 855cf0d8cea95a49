package records

import (
	"cmp"

	"github.com/parlor/parlor/games"
)

// Board is a channel's message for a match.
type Board struct {
	Guild   string `json:"guild,omitempty"`
	Channel string `json:"channel"`
	// Parent is the channel that a thread or forum post lies in.
	Parent string `json:"parent,omitempty"`
	// PublicThread is set if Channel is known to be a thread or a post that everyone
	// can see who sees Parent.
	PublicThread bool `json:"public_thread,omitempty"`
	// Guest is set where the bot is only because a person has installed it on their account.
	// Guild is then empty, and GuestOf is the channel's server, if any, for links alone.
	Guest   bool   `json:"guest,omitempty"`
	GuestOf string `json:"guest_of,omitempty"`
	// Message is empty until the board is known to be posted.
	Message string `json:"message,omitempty"`
	// Rev counts the changes to what the board should show, and Shown is the
	// one that the message is known to show.
	Rev   int `json:"rev"`
	Shown int `json:"shown,omitempty"`
	// Missed is set if Shown was given up on, since the bot could not reach the
	// message. The board is then owed nothing until someone uses the channel.
	Missed bool `json:"missed,omitempty"`
	// Files is set if the bot may attach pictures there.
	Files bool `json:"files,omitempty"`
	Look  Look `json:"look,omitzero"`
	// Locale is the language of whoever started the board, and ServerLanguage a copy of
	// its server's [Settings.Language].
	Locale         string `json:"locale,omitempty"`
	ServerLanguage string `json:"server_language,omitempty"`
	// NoThreads is set if the bot is known to lack what a thread takes there.
	NoThreads bool `json:"no_threads,omitempty"`
	// Thread is set if the board has a thread of its own, or is about to.
	Thread ThreadStage `json:"thread,omitempty"`
	// First is the revision at which the message last turned into a card, or out of one.
	First int `json:"first,omitempty"`
}

// Language is the language that the board and its pings are drawn in.
func (b *Board) Language() string { return cmp.Or(b.ServerLanguage, b.Locale) }

// Server is the server that a link to the board names.
func (b *Board) Server() string { return cmp.Or(b.Guild, b.GuestOf) }

// ThreadStage is how far a board's own thread has come.
type ThreadStage string

// The stages.
const (
	ThreadWanted  ThreadStage = "wanted"  // the message is a card, on which to start the thread
	ThreadOpen    ThreadStage = "open"    // the board's channel is the thread
	ThreadClosing ThreadStage = "closing" // and that is to be archived now
)

// Playable says whether the board is known to be there for its players.
func (b *Board) Playable() bool {
	return b.Message != "" && b.Thread != ThreadWanted && b.Shown >= b.First
}

// OwesThread says whether the board's thread is to be started or archived now.
func (b *Board) OwesThread() bool {
	return b.Thread == ThreadWanted && b.Message != "" && b.Shown >= b.First || b.Thread == ThreadClosing
}

// MissedBoards lists the matches whose board in a channel is [Board.Missed].
func MissedBoards(channel string) List { return List("missed/" + channel) }

// NoticeKind is why someone is pinged.
type NoticeKind string

// The notices.
const (
	YourTurn NoticeKind = "turn"
	Hurry    NoticeKind = "hurry"
	Accepted NoticeKind = "accepted"
	// PlayHere says that a match is in its channel after all, and not in a thread.
	PlayHere NoticeKind = "play-here"
)

// Notice is a new message that a side is owed.
type Notice struct {
	// ID is unique, and keeps a repeated attempt from posting twice.
	ID   string     `json:"id"`
	Kind NoticeKind `json:"kind"`
	Seat games.Seat `json:"seat"`
}

// Recipient is the person whom a notice pings. It is empty for a whole channel.
func (n Notice) Recipient(m *Match) string {
	if n.Kind == Accepted {
		return m.Creator
	}
	return m.Sides[n.Seat].User
}
