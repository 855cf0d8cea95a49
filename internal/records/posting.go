package records

// Posting notes that a day's winners may have been posted.
type Posting struct {
	Day string `json:"day"`
	// Tried is the first attempt whose outcome is not known, in Unix time.
	Tried Instant `json:"tried"`
}

// PostingKey holds a server's latest Posting.
func PostingKey(guild string) Key[Posting] { return Key[Posting](GuildPrefix(guild) + "posting") }
