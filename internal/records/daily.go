package records

// PuzzleSecretKey holds the random key from which every daily puzzle is derived.
const PuzzleSecretKey Key[[]byte] = "meta/puzzle-key"

// Par is what the bot scored at a day's puzzle.
type Par struct {
	Day   string `json:"day"`
	Score int    `json:"score"`
}

// ParKey holds the latest par of a game.
func ParKey(game string) Key[Par] { return Key[Par]("par/" + game) }
