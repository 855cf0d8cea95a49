package records

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Instant is a time in milliseconds. In a match it is on the match clock, which
// is Unix time less all the downtime so far, so that a deadline never passes
// while nobody can move. Zero means none.
type Instant int64

// Add returns the instant d later.
func (t Instant) Add(d time.Duration) Instant { return t + Instant(d.Milliseconds()) }

// Sub returns the time since u.
func (t Instant) Sub(u Instant) time.Duration { return time.Duration(t-u) * time.Millisecond }

// Passed says whether t is set, and no later than now.
func (t Instant) Passed(now Instant) bool { return t != 0 && t <= now }

// Millis is a stored length of time.
type Millis int64

// ToMillis converts a duration for storing.
func ToMillis(d time.Duration) Millis { return Millis(d.Milliseconds()) }

// Duration converts back.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// Uptime is how the match clock stands to real time.
type Uptime struct {
	// Seen is when a process last found the bot playable, in Unix milliseconds
	// by that process's clock.
	Seen Instant `json:"seen"`
	// Down is how far the match clock was then behind Seen: all the downtime so
	// far, and any error of that process's clock.
	Down Millis `json:"down"`
	// Extended has matches that a failing process could not save, each with the
	// time before which no process may end one of its turns.
	Extended map[string]Instant `json:"extended,omitempty"`
}

// MatchTime is what the match clock showed at Seen.
func (u Uptime) MatchTime() Instant { return u.Seen.Add(-u.Down.Duration()) }

// UptimeKey holds the Uptime.
const UptimeKey Key[Uptime] = "meta/uptime"

// Queue is a kind of wake-up. Its keys sort by time, so a worker finds what is
// due without reading what is not. A worker claims a wake-up by moving it.
type Queue string

// MatchQueue has one wake-up for each match, at its Wake.
const MatchQueue Queue = "match"

// Wakeup is an entry of a queue.
type Wakeup struct {
	At Instant
	ID string
}

func (q Queue) key(at Instant, id string) Key[bool] {
	return Key[bool](fmt.Sprintf("due/%s/%014d/%s", q, at, id))
}

// Move takes an id's wake-up from one time to another. Zero stands for none.
func (q Queue) Move(tx *Tx, id string, from, to Instant) {
	if from == to {
		return
	}
	if from != 0 {
		RemoveFlag(tx, q.key(from, id))
	}
	if to != 0 {
		AddFlag(tx, q.key(to, id))
	}
}

// Next returns the earliest wake-ups, whether they are due or not. Malformed
// keys are set aside and skipped.
func (q Queue) Next(tx *Tx, limit int) []Wakeup {
	var next []Wakeup
	for r := Under("due/" + string(q) + "/"); len(next) < limit; {
		wanted := limit - len(next)
		entries := tx.Scan(r, wanted)
		for _, e := range entries {
			if w, ok := q.parse(e.Key); ok {
				next = append(next, w)
			} else {
				tx.SetAside(e.Key)
			}
		}
		if len(entries) < wanted {
			break
		}
		r = beyond(r, entries)
	}
	return next
}

// parse reads a key of the queue. It accepts only what the queue itself would
// write, since a worker could never remove any other key.
func (q Queue) parse(key string) (w Wakeup, ok bool) {
	digits, id, _ := strings.Cut(strings.TrimPrefix(key, "due/"+string(q)+"/"), "/")
	at, err := strconv.ParseInt(digits, 10, 64)
	w = Wakeup{At: Instant(at), ID: id}
	// A chore's id is its kind and its subject.
	whole := id != "" && (q != ChoreQueue && q != PromptQueue || strings.Contains(id, "/"))
	return w, err == nil && at > 0 && whole && string(q.key(w.At, id)) == key
}
