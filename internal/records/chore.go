package records

import (
	"strings"
	"time"
)

// ChoreQueue has the wake-ups that belong to no match. Its instants are Unix
// time, since downtime does not put off a promise to delete or a midnight.
const ChoreQueue Queue = "chore"

// PromptQueue is like [ChoreQueue], for the chores that people are waiting for. They
// never stand behind midnight's posts.
const PromptQueue Queue = "prompt"

// ChoreKind is what a chore does.
type ChoreKind string

// The chores, and what the subject of each is.
const (
	Erase    ChoreKind = "erase"     // a person who asked for their data to be deleted
	Purge    ChoreKind = "purge"     // a server with a [Departure]
	Winners  ChoreKind = "winners"   // a server that wants the puzzles' winners posted
	RollCall ChoreKind = "roll-call" // the last server that was called, or none
)

func (k ChoreKind) queue() Queue {
	if k == PairingEnded || k == TendTournament {
		return PromptQueue
	}
	return ChoreQueue
}

// Chore is an entry of a queue of chores. It only says where to look: whoever does
// it reads what is wanted by then, so one that is no longer needed can stay.
type Chore struct {
	Kind    ChoreKind
	Subject string
	At      Instant
}

// Unix is a time on the [ChoreQueue]'s clock.
func Unix(t time.Time) Instant { return Instant(t.UnixMilli()) }

// NextChores returns the earliest chores of the [ChoreQueue].
func NextChores(tx *Tx, limit int) []Chore { return ChoreQueue.Chores(tx, limit) }

// Chores returns the earliest chores of a queue, whether they are due or not.
func (q Queue) Chores(tx *Tx, limit int) []Chore {
	var chores []Chore
	for _, w := range q.Next(tx, limit) {
		kind, subject, _ := strings.Cut(w.ID, "/")
		chores = append(chores, Chore{Kind: ChoreKind(kind), Subject: subject, At: w.At})
	}
	return chores
}

func (c Chore) key() Key[bool] { return c.Kind.queue().key(c.At, string(c.Kind)+"/"+c.Subject) }

// Add queues the chore. Two that are equal are one.
func (c Chore) Add(tx *Tx) { c.key().Put(tx, true) }

// Take removes the chore, and reports whether it was there. Of two transactions
// that both take it, one conflicts.
func (c Chore) Take(tx *Tx) bool {
	there := c.key().Exists(tx)
	c.key().Delete(tx)
	return there
}

// RollCallKey is there once the roll call has its place in the queue.
const RollCallKey Key[bool] = "meta/roll-call"

// Departure notes that the bot is no longer in a server.
type Departure struct {
	// Since is on the match clock, and Due, when the data goes, is Unix time.
	Since Instant `json:"since"`
	Due   Instant `json:"due"`
}

// DepartureKey holds a server's Departure.
func DepartureKey(guild string) Key[Departure] {
	return Key[Departure](GuildPrefix(guild) + "departure")
}
