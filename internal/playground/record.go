package playground

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// ViolationKind sorts violations.
type ViolationKind string

// The kinds. An interaction that is answered late is first Unanswered.
const (
	Invalid    ViolationKind = "invalid"
	Late       ViolationKind = "late"
	Unanswered ViolationKind = "unanswered"
	// UnknownUser is a message that relies on a mention which it does not allow.
	UnknownUser ViolationKind = "unknown user"
)

// Violation is something that a sound bot would not have done.
type Violation struct {
	Kind ViolationKind
	Text string
}

func (v Violation) String() string { return string(v.Kind) + ": " + v.Text }

func (s *Server) violate(kind ViolationKind, format string, args ...any) {
	v := Violation{kind, fmt.Sprintf(format, args...)}
	s.stats.Violations++
	s.violations = appendCapped(s.violations, v, 1000)
	if s.opts.OnViolation != nil {
		s.opts.OnViolation(v)
	}
	s.changed.fire()
}

// TakeViolations returns the latest 1,000 violations and forgets them.
func (s *Server) TakeViolations() []Violation {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.violations
	s.violations = nil
	return taken
}

// Call is a REST request.
type Call struct {
	Route        Route
	Method, Path string
	// Pattern is the path as Discord's OpenAPI file writes it.
	Pattern string
	// ChannelID is set for channel, callback and token routes, and MessageID
	// where the path names a message.
	ChannelID, MessageID string
	// Body is the JSON, or the payload_json part of a multipart request.
	Body []byte
	// At is the real time of arrival.
	At time.Time
	// Status and Code are those of the answer, so they are set only in the log.
	// A call that a fault dropped or hung has neither.
	Status, Code int
}

// Calls returns the latest 10,000 REST calls. A call is logged in the same step
// that applies it, so whoever sees its effect finds it here.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// Stats holds counts since the start, and the present state of the bot.
type Stats struct {
	// Calls counts REST calls, RateLimited those that got a 429, and Forbidden
	// those that got a 401 or 403.
	Calls, RateLimited, Forbidden int
	// Interactions are Answered in time, Unanswered or still Pending. Late counts
	// the unanswered ones whose answer came after all.
	Interactions, Answered, Unanswered, Pending, Late int
	Violations                                        int
	// Registrations counts overwrites of the command list.
	Registrations int
	// Dials counts gateway connections, and HastyIdentifies those identifies that
	// were refused for coming too fast.
	Dials, Identifies, HastyIdentifies, Resumes, Heartbeats int
	// Connected is how many gateway sessions are up. Ready says that commands are
	// registered, and that every shard is up or an endpoint is set.
	Connected int
	Ready     bool
}

func (s *Server) readStats() Stats {
	stats := s.stats
	stats.Pending = len(s.pending)
	var covered bool
	stats.Connected, covered = s.gateway.coverage()
	stats.Ready = stats.Registrations > 0 && (covered || len(s.endpoints) > 0)
	return stats
}

// Stats returns the present counts.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.readStats()
}

// WaitStats blocks until the counts meet a condition.
func (s *Server) WaitStats(ctx context.Context, ok func(Stats) bool) (Stats, error) {
	return await(ctx, s, &s.changed, s.readStats, ok)
}

// WaitReady blocks until the bot can be played. After killing a bot, call
// DropGateway first, or its dead connection may still count.
func (s *Server) WaitReady(ctx context.Context) error {
	_, err := s.WaitStats(ctx, func(st Stats) bool { return st.Ready })
	return err
}
