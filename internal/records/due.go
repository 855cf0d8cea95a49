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
	// Seen is when a process last found the bot playable, in Unix milliseconds.
	Seen Instant `json:"seen"`
	// Down is all the downtime so far.
	Down Millis `json:"down"`
}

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
		q.key(from, id).Delete(tx)
	}
	if to != 0 {
		q.key(to, id).Put(tx, true)
	}
}

// Next returns the earliest wake-ups, whether they are due or not.
func (q Queue) Next(tx *Tx, limit int) []Wakeup {
	prefix := "due/" + string(q) + "/"
	var next []Wakeup
	for _, e := range tx.Scan(Under(prefix), limit) {
		digits, id, _ := strings.Cut(e.Key[len(prefix):], "/")
		at, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			tx.Fail(fmt.Errorf("%w %s", ErrDamaged, e.Key))
		}
		next = append(next, Wakeup{At: Instant(at), ID: id})
	}
	return next
}
