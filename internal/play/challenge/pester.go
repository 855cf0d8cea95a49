package challenge

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
)

// Challenges that were not accepted count against further ones for an hour.
const (
	window = time.Hour
	// fromOne is how many one person may send a recipient. Only the first pings.
	fromOne = 3
	// pingsFromAll is how many ping a person, from anyone. Later ones arrive without
	// a ping, so that nobody can use the allowance up to shut others out.
	pingsFromAll = 5
	// toChannel is how many may be posted in a channel, from anyone.
	toChannel = 10
	// declineHolds is how long a no keeps the same challenger away.
	declineHolds = 30 * time.Minute
	// counted bounds the reading, whatever a crowd has sent.
	counted = 200
)

// standing returns the id of an open invitation that asks what a spec does.
func (s *Service) standing(tx *records.Tx, spec match.Spec) string {
	if !slices.ContainsFunc(spec.Sides, func(s records.Side) bool { return s.Awaited || s.Kind == records.Vacant }) {
		return ""
	}
	for _, id := range records.UserMatches(spec.Creator).Get(tx) {
		m := records.MatchKey(id).Get(tx)
		if m != nil && m.Phase == records.Invited && !m.Expires.Passed(s.Host.Now()) && asksTheSame(m, spec) {
			return id
		}
	}
	return ""
}

func asksTheSame(m *records.Match, spec match.Spec) bool {
	home, asked := m.Sides[m.Home], spec.Sides[spec.Home]
	return m.Creator == spec.Creator && home.Kind == asked.Kind && home.Channel == asked.Channel &&
		sameTerms(m, spec) && slices.Equal(awaited(m.Sides), awaited(spec.Sides))
}

// awaited lists the people and channels that have yet to accept.
func awaited(sides []records.Side) (ids []string) {
	for _, s := range sides {
		if s.Awaited {
			ids = append(ids, cmp.Or(s.User, s.Channel))
		}
	}
	slices.Sort(ids)
	return ids
}

// protect refuses a challenge that its recipient does not want, or has had too
// many of, and decides whether it may ping them.
func (s *Service) protect(tx *records.Tx, from *chat.Interaction, to *records.Side) error {
	sender, name := from.User.ID, markup.Channel(to.Channel)
	switch {
	case to.Guild != from.GuildID && to.ChannelName == "":
		name = locale.Printer(from.Locale).Sprintf("Your opponent")
	case to.Guild != from.GuildID:
		// That is all that crosses between servers.
		name = "**" + markup.Escape("#"+to.ChannelName) + "**"
	case to.Kind == records.Person:
		name = "**" + markup.Escape(to.Name) + "**"
	}
	if to.Kind == records.Person {
		profile := records.ProfileKey(to.User).Get(tx)
		// A block reads the same, so that it cannot be found out.
		if profile.NoChallenges || people.Blocks(tx, to.User, sender) {
			return games.Refuse("%s has switched challenges off. Use `open` to let anyone accept.", name)
		}
		to.Quiet = profile.NoPings
	}
	now := s.Host.Now()
	all := to.Challenges(tx, now.Add(-window), counted)
	var own []records.Instant
	for _, id := range all {
		m := records.MatchKey(id).Get(tx)
		if m == nil || m.Creator != sender {
			continue
		}
		if again := m.LastAsked().Add(declineHolds); again > now && declinedBy(m, to) {
			return games.Refuse("%s declined your last challenge. You can send another %s.", name, markup.Relative(s.Host.Wall(again)))
		}
		own = append(own, m.LastAsked())
	}
	switch {
	case len(own) >= fromOne:
		return games.Refuse("%s has not accepted your last %d challenges. You can send another %s.", name, fromOne, markup.Relative(s.Host.Wall(own[0].Add(window))))
	case to.Kind == records.Team && len(all) >= toChannel:
		return games.Refuse("%s has had %d challenges within an hour, which is the limit. Try again later, or challenge another channel.", name, toChannel)
	}
	to.Quiet = to.Quiet || len(own) > 0 || len(all) >= pingsFromAll
	return nil
}

func declinedBy(m *records.Match, side *records.Side) bool {
	return m.End != nil && m.End.Cause == records.Declined && m.Sides[m.End.By].User == side.User
}
