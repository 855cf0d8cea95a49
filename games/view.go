package games

import (
	"image"

	"golang.org/x/text/message"
)

// Viewer says for whom, and how, a state is drawn.
type Viewer struct {
	Printer *message.Printer
	// Seat is the seat that the message is for, or NoSeat on a board that
	// several seats share. A click always acts for whoever made it.
	Seat Seat
	// Private is set when only Seat sees the message, and the state was
	// redacted for it. Otherwise the state was redacted for the public.
	Private bool
	// Own is set when one person works the controls, so that a move can be
	// built on this very message. Otherwise a [Draft] opens a private one.
	Own bool
	// Draft is the value of the [Draft] or [Peek] action that was just pressed.
	// It comes from a client, so a game ignores one that it cannot read.
	Draft string
	// Names has each seat's name, as markdown for [View.Text].
	Names []string
	// Display is one of ShowBoth, ShowColors and ShowDigits.
	Display Preference
	// Input is UseButtons or UseTyping.
	Input Preference
	// Pieces has the uploaded emoji of all the game's pieces, by name, or is empty on
	// a plain board. Use [Viewer.Piece], and never write to it.
	Pieces map[string]string
	// Pictures is set where a [View.Picture] will be shown, so that the text need
	// not draw the same thing.
	Pictures bool
}

// Preference is a choice of how a game is shown or played.
type Preference string

// The preferences.
const (
	ShowBoth   Preference = "both"
	ShowColors Preference = "colors"
	ShowDigits Preference = "digits"
	UseButtons Preference = "buttons"
	UseTyping  Preference = "typing"
)

// View is a drawn state. Around it the host puts the title, the sides, the
// series score, whose turn it is, the deadline, who won, and its own buttons.
type View struct {
	// Text is markdown. Its limits leave room for the host's lines: 1,300
	// UTF-16 units, or 3,300 with pieces, and 160 emoji, formatted spans and line
	// breaks together.
	Text string
	// Rows holds at most four rows, which leaves one to the host. A live view
	// may have five if the viewer's Own is set, or if every move is a button.
	Rows []Row
	// Picture, if set, draws an image to go with the text. It is called only
	// where the bot may attach files, so unless [Viewer.Pictures] is set the text
	// must be enough alone.
	Picture func() image.Image
	// Alt says what the Picture shows, to those who cannot see it.
	Alt string
	// NamesSeats says that Text names every seat, with [Viewer.Names], so that the host
	// need not list the sides above it.
	NamesSeats bool
}

// Row is one to five buttons or, if Menu is set, a menu of up to 25 entries.
type Row struct {
	// Menu is the text that the closed menu shows.
	Menu    string
	Buttons []Button
}

// Button is a button or a menu entry. With neither label nor emoji it is blank.
type Button struct {
	Label string
	// Emoji is one fully qualified Unicode emoji, or a [Viewer.Piece].
	Emoji    string
	Style    Style
	Disabled bool
	// Action is what pressing it does, and Value is the argument of that: at
	// most 48 bytes, never a secret. A button with no action is disabled.
	Action Action
	Value  string
}

// Style is a button's colour. The zero value is grey.
type Style string

// The styles.
const (
	Primary Style = "primary"
	Success Style = "success"
	Danger  Style = "danger"
)

// Action is what a button does.
type Action string

// The actions.
const (
	// Play makes, or votes for, the move in Value.
	Play Action = "play"
	// Draft draws the view again with Value as [Viewer.Draft], to build a move
	// of several clicks. The seat must be awaited.
	Draft Action = "draft"
	// Peek is like Draft, but always in private and at any time.
	Peek Action = "peek"
	// Form asks for the turn's [Turn.Prompt] in a form, and parses the answer.
	Form Action = "form"
	// Prefer switches to the [Preference] in Value. To keep a move that is half
	// built, Value goes on with a colon and the next [Viewer.Draft].
	Prefer Action = "prefer"
	// Quit resigns, or ends a game played alone. The host adds such a button to
	// a board that has none, if there is room.
	Quit Action = "quit"
)
