package control

import (
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// The verbs of a match's controls. The first argument is the match's id.
const (
	// Game is one of a game's own controls. See [Press].
	Game = "g"
	// Submit is the form of a turn. Its second argument is a [records.Position].
	Submit = "submit"

	Accept  = "accept"
	Decline = "decline"
	Cancel  = "cancel"
	// Begin starts an open challenge with fewer than all its seats taken.
	Begin = "begin"
	// AddBot seats the bot at an open table. Its third argument is how many sides were seated.
	AddBot = "add-bot"
	// Leave gives up one's seat in an open challenge.
	Leave = "leave"
	// Resign asks whether to give up, and stops a show at once. AskResign always
	// asks. Concede is the answer yes: its second argument is what was said to be
	// at stake.
	Resign    = "resign"
	AskResign = "forsake"
	Concede   = "concede"
	// Withdraw is the answer yes for an invitation, and never gives up a match.
	Withdraw = "withdraw"
	// Draw asks whether to offer a draw, or to accept the one on offer. Offer and
	// Agree are the answers yes.
	Draw  = "draw"
	Offer = "offer-draw"
	Agree = "agree"
	// Next skips the pause between two rounds.
	Next    = "next"
	Slower  = "slower"
	Faster  = "faster"
	Rematch = "rematch"
	// Show brings the board to the bottom of the channel.
	Show = "show"
	// Watch follows a match in private. Matches lists those of the server: it has
	// a page's number in place of a match's id.
	Watch   = "watch"
	Matches = "server-matches"
	// Review opens a replay. Further arguments are a round and a page.
	Review = "review"
	// Share posts a daily puzzle's result.
	Share = "share"
	// Dismiss closes a private question. It has no arguments.
	Dismiss = "dismiss"
)

// Press is a use of one of a game's controls.
type Press struct {
	Match    string
	Position records.Position
	Action   games.Action
	Value    string
}

// ButtonID spells a press as a button's id. The slot keeps equal buttons apart.
func (p Press) ButtonID(slot int) string {
	return Spell(Game, p.Match, string(p.Position), strconv.Itoa(slot), p.ItemValue())
}

// MenuID spells the id of a menu, whose entries hold the action and value.
func (p Press) MenuID(slot int) string {
	return Spell(Game, p.Match, string(p.Position), strconv.Itoa(slot))
}

// ItemValue spells the value of a menu's entry.
func (p Press) ItemValue() string { return string(p.Action) + ":" + p.Value }

// Press reads an id of the verb [Game], with what was picked if it is a menu's.
func (id ID) Press(picked []string) Press {
	what := id.Rest(3)
	if len(picked) > 0 {
		what = picked[0]
	}
	action, value, _ := strings.Cut(what, ":")
	return Press{Match: id.Arg(0), Position: records.Position(id.Arg(1)), Action: games.Action(action), Value: value}
}
