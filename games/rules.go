package games

import (
	"context"
	"math/rand/v2"
	"time"
)

// Rules is what a game implements. S is its state, which is stored as JSON
// after every move. No method may change the state that it is given, and all
// may be called from many goroutines at once.
type Rules[S any] interface {
	// Info describes the game. It is read once.
	Info() Info

	// Plan turns a request into the shape of a match, or refuses it with a
	// [Refusal]. Option values have already been checked against Info.
	Plan(Request) (Plan, error)

	// Start deals a round. Every secret must come from the generator alone, so
	// that equal seeds give equal rounds.
	Start(Setup, *rand.Rand) S

	// Status says who may move, or how the round ended.
	Status(S) Status

	// Parse reads what an awaited seat typed, or refuses it. The text is
	// trimmed, in lower case, and has full-width forms folded. If Parse refuses
	// it, Parse is asked again with the text in its plainest form: ASCII digits
	// and punctuation, single spaces, emoji for short codes, and no accents,
	// invisible characters, quotes around it or closing punctuation. Parse gets
	// the state redacted for the seat, and may return [Resign].
	Parse(state S, seat Seat, text string) (Move, error)

	// Apply returns the state after a move, or refuses the move. The seat is
	// awaited, except that [Resign] and [Timeout] may come for any seat at any
	// point of a live round. They end the round or, with more than two seats,
	// take that seat out of it.
	Apply(S, Seat, Move, *rand.Rand) (S, error)

	// Redact returns what a seat, or the public as [NoSeat], may know.
	Redact(S, Seat) S

	// View draws a redacted state.
	View(S, Viewer) View

	// Think picks a legal move for an awaited seat from a redacted state. When
	// the context ends, even before the call, it returns its best move so far.
	Think(context.Context, S, Bot, *rand.Rand) Thought
}

// Seat is a role in a round, counted from 0.
type Seat int

// NoSeat stands for the public, or for no seat in particular.
const NoSeat Seat = -1

// Move is a move in the short form that a player could type, such as "b7" or
// "1134": vote tallies show it, and Parse returns it unchanged. Equal moves
// must be equal strings, of at most 48 bytes.
type Move string

// The host's own moves. Nothing that a client sends is passed on as one.
const (
	Resign  Move = "!resign"
	Timeout Move = "!timeout"
)

// Status is either the turns that a round waits for, or its result.
type Status struct {
	Turns  []Turn
	Result *Result
	// Out lists the seats that have no further part in a live round of more than two.
	// The host lets their people go, as if they had left, and still gives them the result.
	Out []Seat
}

// Turn is a move that a round waits for. Several seats may have one at once.
type Turn struct {
	Seat Seat
	// Prompt names what to type, in at most 45 characters: "Your guess".
	Prompt string
	// Example is a text that Parse reads: "50 50".
	Example string
	// Hidden marks a move that others must not see as it is made, such as a
	// code or one of two simultaneous guesses. Typing it is answered in private.
	Hidden bool
}

// Result is how a round ended.
type Result struct {
	// Outcomes has one entry a seat. Playing alone, Win means solved. Several
	// seats, or all, may win or lose together. A seat that left has lost.
	Outcomes []Outcome
	// Places, if set, has one entry a seat: 1 for the first, and equal numbers for
	// seats that tied or played together. A better outcome has a better place.
	// Ratings then follow it.
	Places []int `json:",omitempty"`
	// Scores, if the game keeps any, has one entry a seat. Playing alone it is
	// the number of guesses made, and less is better unless [Info.HigherScores].
	Scores []int
	// Void marks a round that counts for nothing, such as a solo game that was
	// left before its first guess.
	Void bool
}

// Outcome is what a round came to for one seat.
type Outcome string

// The outcomes.
const (
	Win  Outcome = "win"
	Draw Outcome = "draw"
	Loss Outcome = "loss"
)

// Level is how well the bot plays. A game may declare more than the usual three.
type Level string

// The levels that every game has.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Expert Level = "expert"
)

// Bot is who is thinking.
type Bot struct {
	Seat  Seat
	Level Level
	// Memory is what [Learner.Learn] last returned, if the plan learns.
	Memory []byte
}

// Thought is the bot's answer.
type Thought struct {
	Move Move
	// Reason, if set, is shown under the board: "Rule used: block."
	Reason string
}

// Learner is implemented by a game whose bot learns. The host keeps one memory
// for each server, variant and level whose [Plan] has Learns set.
type Learner[S any] interface {
	// Learn returns the memory after a round that was played to its end with
	// the bot in the seat. The memory starts empty and must stay bounded.
	Learn(final S, seat Seat, memory []byte) []byte
}

// Reviewer is implemented by a game that can coach a finished round.
type Reviewer[S any] interface {
	// Review draws one page, counted from 0, of a replay of the final state,
	// which the host redacts for the viewer's seat, and says how many pages there
	// are. The view has no rows.
	// When the context ends it settles for an estimate, and says so.
	Review(ctx context.Context, final S, page int, viewer Viewer) (view View, pages int)
}

// Committer is implemented by a game that draws secrets. The host shows a
// salted hash of them from the start, and the salt in the review.
type Committer[S any] interface {
	// Secret spells what Start drew, in letters, digits, commas and slashes, or
	// is empty if it drew nothing. It stays the same throughout a round.
	Secret(S) string
}

// Sealer is implemented by a game that draws secrets in mid-round, such as dice
// that are rolled again. Each is sealed as [Committer]'s is, when it is drawn.
type Sealer[S any] interface {
	// Secrets spells all that Apply has drawn so far, oldest first, each as
	// [Committer.Secret] would. The list only grows.
	Secrets(S) []string
}

// Drafter is implemented by a game whose moves take several quick taps. On a slow
// link a tap can come from a message that does not show the earlier taps yet.
type Drafter interface {
	// Redraft returns the [Viewer.Draft] that follows when the [Draft] button with
	// the value pressed is tapped. Latest is what Redraft returned for the tap just
	// before on the same message, or empty if that was some seconds ago.
	Redraft(latest, pressed string) string
}

// Puzzler is implemented by a solo game that has a daily puzzle.
type Puzzler[S any] interface {
	// Puzzle gives the options of the puzzle for a day of the week.
	Puzzle(time.Weekday) Options
	// Share sums up a finished puzzle, for people who have yet to play it. The
	// host adds the score, so it may be empty.
	Share(final S, viewer Viewer) string
}

// Upgrader is implemented by a game whose [Info.Version] has ever been raised.
type Upgrader[S any] interface {
	// Upgrade reads a state that an earlier version saved.
	Upgrade(version int, data []byte) (S, error)
}
