package records

import (
	"cmp"

	"github.com/parlor/parlor/games"
)

// UserPrefix starts every key of a person that belongs to no one server.
func UserPrefix(user string) string { return "user/" + user + "/" }

// Profile is what a person chose. The zero value is the default.
type Profile struct {
	Display games.Preference `json:"display,omitempty"`
	// NoPings silences turn pings and clock warnings.
	NoPings      bool `json:"no_pings,omitempty"`
	NoChallenges bool `json:"no_challenges,omitempty"`
}

// ProfileKey holds a person's profile.
func ProfileKey(user string) Key[Profile] { return Key[Profile](UserPrefix(user) + "profile") }

// MembershipKey is there if a server holds data about a person. See [Meet].
func MembershipKey(user, guild string) Key[bool] {
	return Key[bool](Memberships(user) + cmp.Or(guild, "dm"))
}

// Memberships starts each [MembershipKey] of a person.
func Memberships(user string) string { return UserPrefix(user) + "guild/" }

// UserMatches lists the matches that a person has started or joined, and that
// are not over.
func UserMatches(user string) List { return List(UserPrefix(user) + "live") }

// Puzzles lists the daily puzzles that a person is in the middle of.
func Puzzles(user string) List { return List(UserPrefix(user) + "puzzles") }

// Mentions starts the keys, one for each stored match that names a person in
// any way, whose last part is the match's id.
func Mentions(user string) string { return UserPrefix(user) + "match/" }

// Attempts counts a person's wrong invite codes since a time.
type Attempts struct {
	Since Instant `json:"since"`
	Count int     `json:"count"`
}

// AttemptsKey holds a person's Attempts.
func AttemptsKey(user string) Key[Attempts] { return Key[Attempts](UserPrefix(user) + "attempts") }
