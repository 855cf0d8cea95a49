package typing

import (
	"cmp"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// Word is one of the host's buttons, typed. It is either the verb of that button's
// id, or a [games.Preference].
type Word string

// The words that are no preference.
const (
	Accept  Word = "accept"
	Decline Word = "decline"
	Cancel  Word = "cancel"
	Begin   Word = "begin"
	AddBot  Word = "add-bot"
	Leave   Word = "leave"
	Resign  Word = "resign"
	Draw    Word = "draw"
	Next    Word = "next"
	Slower  Word = "slower"
	Faster  Word = "faster"
)

// labels has the other ways to type a word, as [typed.Key] gives them.
var labels = map[string]Word{
	"giveup": Resign, "end": Resign, "quit": Resign, "offerdraw": Draw, "acceptdraw": Draw, "beginnow": Begin,
	"bot": AddBot, "addbot": AddBot, "addabot": AddBot, "nextgame": Next,
	"colorsonly": Word(games.ShowColors), "digitsonly": Word(games.ShowDigits), "showboth": Word(games.ShowBoth),
	"usebuttons": Word(games.UseButtons), "usetyping": Word(games.UseTyping),
}

// HostWords spells each word for translators.
var HostWords = []locale.Word{
	"accept (a challenge or a draw)", "decline (a challenge)", "cancel (my challenge)", "begin (the match, now)", "add a bot",
	"leave (a match that has not begun)", "resign (or give up, or end the game)", "draw (offer or accept one)", "next (game of a series)",
	"slower", "faster", "colours only", "digits only", "show both (colours and digits)", "use buttons", "use typing",
}

func wordOf(scene match.Scene, ix *chat.Interaction, text string) Word {
	key := typed.Key(text)
	for _, d := range dictionaries(scene, ix, HostWords) {
		if english := d.English(text); english != text {
			key = typed.Key(english)
			break
		}
	}
	return cmp.Or(labels[key], Word(key))
}

// Preference returns the preference that the word is, if it is one.
func (w Word) Preference() (games.Preference, bool) {
	return games.Preference(w), new(records.Look).Set(games.Preference(w))
}

// fits says whether a match has the word's button for a person now.
func (w Word) fits(scene match.Scene, ix *chat.Interaction) bool {
	m, own := scene.Match, scene.Belongs(ix)
	if m.Phase == records.Invited {
		seat := m.SeatOf(ix.User.ID, ix.Channel.ID)
		switch {
		case !own:
			return w == Accept && m.OpenToAll()
		case m.Creator == ix.User.ID:
			return w == Cancel || w == Begin || w == Resign || w == AddBot && m.OpenTable()
		case m.Sides[seat].Awaited:
			return w == Accept || w == Decline
		}
		return m.Sides[seat].Kind == records.Person && (w == Leave || w == Resign)
	}
	if _, err := scene.Seat(ix); err != nil {
		return false
	}
	_, prefers := w.Preference()
	return prefers || w == Resign || w == Draw && m.Mode == games.Contest || w == Next && m.NextRound != 0 && !m.ForShow() || (w == Slower || w == Faster) && m.ForShow()
}
