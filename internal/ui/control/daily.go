package control

// The verbs of a shared result and of the winners' post. Their first argument is
// a game's id.
const (
	// Puzzle opens one's own puzzle of the day.
	Puzzle = "daily"
	// Standings shows the server's board for the day in its second argument.
	Standings = "daily-board"
)
