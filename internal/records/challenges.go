package records

import (
	"fmt"
	"path"
)

// challenges starts the keys that list the challenges which an awaited side has
// not accepted. Each goes on with [Match.LastAsked] and the match's id.
func (s *Side) challenges() string {
	switch {
	case !s.Awaited:
	case s.Kind == Team:
		return GuildPrefix(s.Guild) + "invited/" + s.Channel + "/"
	case s.User != "":
		return UserPrefix(s.User) + "invited/"
	}
	return ""
}

// LastAsked is when an invitation was sent or, once it is closed, when it closed.
func (m *Match) LastAsked() Instant {
	if m.End != nil {
		return max(m.Began, m.End.Clock)
	}
	return m.Began
}

// Challenges returns the ids of up to limit challenges that an awaited side has
// not accepted, and that were sent or closed since a time.
func (s *Side) Challenges(tx *Tx, since Instant, limit int) (ids []string) {
	prefix := s.challenges()
	if prefix == "" {
		return nil
	}
	recent := Under(prefix)
	recent.From = fmt.Sprintf("%s%014d", prefix, since)
	for _, e := range tx.Scan(recent, limit) {
		ids = append(ids, path.Base(e.Key))
	}
	return ids
}
