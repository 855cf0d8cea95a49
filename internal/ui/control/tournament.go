package control

// The verbs of a tournament. Their first argument is its id. Those that cannot be
// undone ask first, unless their second argument is [Sure].
const (
	Enter     = "t-join" // a button, or a menu of channels
	Quit      = "t-leave"
	SitOut    = "t-pause"
	Kickoff   = "t-start"
	CallOff   = "t-cancel"
	OwnMatch  = "t-match"
	BringCard = "t-show"
	// Table shows the page of entrants in its second argument, from 1, or else one's own.
	Table = "t-table"
	// Expel is a menu of entrants, or a button with one in its third argument.
	Expel = "t-remove"
)

// Sure marks the control that confirms.
const Sure = "sure"
