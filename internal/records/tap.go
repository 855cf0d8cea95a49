package records

// Tap is the latest press of a game's button on one message. It lets the next
// press be understood if it comes before its sender has seen the answer.
type Tap struct {
	Message string  `json:"message"`
	At      Instant `json:"at"`
	// Draft is the half-built move that the press led to.
	Draft string `json:"draft,omitempty"`
	// Slot is the place of the button, if the press made a move.
	Slot string `json:"slot,omitempty"`
}
