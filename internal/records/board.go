package records

import "github.com/parlor/parlor/games"

// Board is a channel's message for a match.
type Board struct {
	Guild   string `json:"guild,omitempty"`
	Channel string `json:"channel"`
	// Parent is the channel that a thread or forum post lies in.
	Parent string `json:"parent,omitempty"`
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
	// Locale is the language that the board is drawn in.
	Locale string `json:"locale,omitempty"`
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
