package records

import "time"

// PuzzleSecretKey holds the random key from which every daily puzzle is derived.
const PuzzleSecretKey Key[[]byte] = "meta/puzzle-key"

// Par is what the bot scored at a day's puzzle.
type Par struct {
	Day   string `json:"day"`
	Score int    `json:"score"`
}

// ParKey holds the latest par of a game.
func ParKey(game string) Key[Par] { return Key[Par]("par/" + game) }

// PuzzleEnded is the origin of daily puzzles.
const PuzzleEnded ChoreKind = "puzzle-ended"

// PuzzleGrace is how long after midnight a day's puzzle can be finished.
const PuzzleGrace = 15 * time.Minute

// PuzzleCloses is when the puzzle of the UTC day that holds a time closes.
func PuzzleCloses(t time.Time) time.Time {
	const day = 24 * time.Hour
	return t.UTC().Truncate(day).Add(day + PuzzleGrace)
}

// PuzzlePolicy is the policy of the puzzle of the UTC day that holds a time.
func PuzzlePolicy(t time.Time) Policy {
	return Policy{Private: true, Once: true, OpenUntil: PuzzleCloses(t)}
}
