package records

// Unrated is why a match does not count towards ratings and leaderboards. It is
// empty if the match counts, or if it is of a kind that is never ranked.
type Unrated string

// The reasons.
const (
	UnratedCustom       Unrated = "custom"        // its settings are no named variant's
	UnratedBot          Unrated = "bot"           // the bot has a seat
	UnratedDM           Unrated = "dm"            // it is played outside the servers that have the bot
	UnratedCrossServer  Unrated = "cross-server"  // its people are in different servers
	UnratedSameChannel  Unrated = "same-channel"  // its sides are one channel and its threads
	UnratedOpponentGone Unrated = "opponent-gone" // no opponent's data is left
	UnratedTogether     Unrated = "together"      // all sides won or lost together
	UnratedDailyLimit   Unrated = "daily-limit"   // every pair in it has reached the day's limit
	UnratedErased       Unrated = "erased"        // the pair's results were deleted again and again
	UnratedCasual       Unrated = "casual"        // it was started as unrated
	UnratedWalkover     Unrated = "walkover"      // it was decided before two sides had moved
	UnratedSomePairs    Unrated = "some-pairs"    // it counts, but not between some of its sides
)
