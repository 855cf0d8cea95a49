package records

import (
	"fmt"
	"maps"
	"slices"

	"github.com/parlor/parlor/games"
)

// Reminder is the message of a notice that holds for one turn only.
type Reminder struct {
	Notice  string `json:"notice"`
	Channel string `json:"channel"`
	Message string `json:"message"`
}

// Reminds says whether a notice holds for one turn only.
func (k NoticeKind) Reminds() bool { return k == YourTurn || k == Hurry }

// NoticeID names a seat's notice of a kind, in the present position.
func (m *Match) NoticeID(kind NoticeKind, seat games.Seat) string {
	return fmt.Sprintf("%s%.1s%d.%d.%d", m.ID, kind, seat, m.Round, m.Sides[seat].Step)
}

// StaleReminders returns the messages in a channel that ask for a move which is no
// longer awaited or is being voted on, and the turn pings that a warning has followed.
func (m *Match) StaleReminders(channel string) (messages []string) {
	for _, r := range m.Reminders {
		holds := slices.ContainsFunc(m.Turns, func(t Turn) bool {
			latest := m.NoticeID(Hurry, t.Seat)
			if !m.reminded(latest) {
				latest = m.NoticeID(YourTurn, t.Seat)
			}
			return t.Vote == nil && r.Notice == latest
		})
		if r.Channel == channel && !holds {
			messages = append(messages, r.Message)
		}
	}
	return messages
}

func (m *Match) reminded(notice string) bool {
	return slices.ContainsFunc(m.Reminders, func(r Reminder) bool { return r.Notice == notice })
}

// AddReminders takes in the messages that were posted in a channel, by their notices' ids.
func (m *Match) AddReminders(channel string, posted map[string]string) {
	for _, notice := range slices.Sorted(maps.Keys(posted)) {
		if r := (Reminder{Notice: notice, Channel: channel, Message: posted[notice]}); !slices.Contains(m.Reminders, r) {
			m.Reminders = append(m.Reminders, r)
		}
	}
}

// DropReminders forgets the messages that were deleted, and those in a channel that
// the match has left.
func (m *Match) DropReminders(deleted []string) {
	m.Reminders = slices.DeleteFunc(m.Reminders, func(r Reminder) bool {
		return m.Posting(r.Channel) == nil || slices.Contains(deleted, r.Message)
	})
}
