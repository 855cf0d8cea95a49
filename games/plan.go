package games

import (
	"io/fs"
	"time"
)

// Info describes a game.
type Info struct {
	// ID is the slash command's name and a part of stored keys: lower-case
	// letters, digits and hyphens, never changed.
	ID string
	// Name and Emoji head boards and lists.
	Name, Emoji string
	// Summary describes the slash command, in at most 100 characters.
	Summary string
	// Help gives the rules with an example, in markdown. Like every text here it
	// is shown as written: a % is only a %.
	Help string
	// Version numbers the stored form of the state, from 1. See [Upgrader].
	Version int
	// Options are the game's own. The host adds opponent, difficulty, open and
	// pace, and first_to if Series is set.
	Options []Option
	// Variants are the named settings, each with a ladder. The first is what a
	// bare command plays. A game has at least one.
	Variants []Variant
	// Levels are those that the game offers beyond Easy, Medium and Expert.
	Levels []Level
	// Series lets two sides play first to some number of wins.
	Series bool
	// PoorScore is what an unsolved solo game counts as on a leaderboard. A solo
	// game needs one above 0, unless it has HigherScores.
	PoorScore int
	// HigherScores says that a higher solo score is the better one.
	HigherScores bool
	// Pieces lists every piece that a view may use, up to 200.
	Pieces []Piece
	// Words are the English words and phrases that Parse reads, in lower case. If it
	// refuses a text, the host puts them in place of their translations, and asks
	// again. A hint for translators may follow in brackets: "call (the last bid)".
	Words []string
	// Translations, if set, has the game's texts in gettext files such as de.po.
	// docs/adding-a-game.md describes them.
	Translations fs.FS
}

// Option is an option of a game's slash command. It takes one of Choices or,
// if there are none, an integer from Min to Max.
type Option struct {
	Name, Description string
	Choices           []string
	Min, Max          int
}

// Options holds option values by name. An option that was left out is absent.
type Options map[string]string

// Variant is a named setting of a game.
type Variant struct {
	// ID is a part of stored keys, like [Info.ID].
	ID   string
	Name string
	// Help explains the variant in a few lines of markdown, with an example.
	Help string
	// Options select the variant.
	Options Options
	// Unrated marks a variant whose contests luck or the first move decides.
	// Its ladder ranks by wins.
	Unrated bool
	// Curiosity marks a variant that few will look for. Menus keep it behind "More".
	Curiosity bool
}

// Request is what someone asked to play.
type Request struct {
	Options Options
	// Contest is set when an opponent was named or invited.
	Contest bool
	// Level is the difficulty that was asked for, or Medium.
	Level Level
}

// Mode says who sits in the seats.
type Mode string

// The modes.
const (
	// Contest sets sides against each other. With no opponent, the bot plays.
	Contest Mode = "contest"
	// Solo has one seat, and its score is ranked.
	Solo Mode = "solo"
	// Practice puts the caller in seat 0 and the bot, at Expert, in the others.
	// It counts for nothing.
	Practice Mode = "practice"
	// Watch puts the bot, at Expert, in every seat, at a speed that the caller
	// sets.
	Watch Mode = "watch"
	// Demo is Watch, round after round.
	Demo Mode = "demo"
)

// MaxSeats is the most seats that a match can have.
const MaxSeats = 8

// Plan is the shape of a match.
type Plan struct {
	Mode Mode
	// Options are the request's with the defaults filled in. They are stored
	// and given to Start. Planning them again must give the same plan.
	Options Options
	// Variant is the ID of the variant that the options amount to, or empty for
	// custom settings, which are unranked.
	Variant string
	// Seats is how many play, from 1 to [MaxSeats]. In a contest with no opponent
	// the bot takes all but one. With more than two, a named opponent takes one
	// and the rest are open to anyone.
	Seats int
	// OpenSeats, if set, is a larger number that an open challenge may fill.
	OpenSeats int
	// MinSeats, if set, is the least number with which an invitation may begin,
	// from 2 to Seats. Otherwise that is Seats.
	MinSeats int
	// Symbols has an emoji for each seat, or is empty.
	Symbols []string
	// Claim is the seat that the challenger asked for, if any.
	Claim *Seat
	// TimeLimit, if set, bounds a whole round outside contests, in place of a
	// clock for each move.
	TimeLimit time.Duration
	// Quick says that Think takes a few milliseconds at most, so that the bot's
	// reply is shown together with the move that it answers.
	Quick bool
	// Learns says that the bot keeps a memory. See [Learner].
	Learns bool
}

// Setup is what a round starts from.
type Setup struct {
	Options Options
	Seats   int
	// First is the seat that starts, where seats take turns. It alternates
	// through a series.
	First Seat
	// Guest is the seat that is offered any opening choice: the challenged
	// side, or the person who faces the bot.
	Guest Seat
	// Drawn lists the seats that do not make up a secret of their own, where
	// the game would ask for one. The game draws it for them.
	Drawn []Seat
}
