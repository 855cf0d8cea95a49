package records

// Posting notes that a day's winners have been posted, or may have been.
type Posting struct {
	Day string `json:"day"`
	// Tried is the first attempt that may have posted them, in Unix time.
	Tried Instant `json:"tried"`
	// Message is the post, once that is known.
	Message string `json:"message,omitempty"`
}

// PostingKey holds a server's latest Posting.
func PostingKey(guild string) Key[Posting] { return Key[Posting](GuildPrefix(guild) + "posting") }
