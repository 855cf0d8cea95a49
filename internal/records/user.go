package records

// UserPrefix starts every key of a person that belongs to no one server.
func UserPrefix(user string) string { return "user/" + user + "/" }

// UserMatches lists the matches that a person has started or joined, and that
// are not over.
func UserMatches(user string) List { return List(UserPrefix(user) + "live") }

// PrivateMatches lists the daily puzzles and private games that a person is in the middle of.
func PrivateMatches(user string) List { return List(UserPrefix(user) + "puzzles") }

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

// CurrentKey holds the ids of the matches that a person last acted in, the latest
// first. The first that is in a channel is their current match there.
func CurrentKey(user string) Key[[]string] { return Key[[]string](UserPrefix(user) + "current") }
