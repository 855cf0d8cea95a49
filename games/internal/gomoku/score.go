package gomoku

// weights is what each of a player's prospects adds to the score.
type weights struct {
	shapes  [shapeKinds]int
	threats [threatKinds]int
	// taken is the worth of the pairs captured so far, and capture that of a pair that
	// could be captured next. Both are indexed by the pairs captured so far.
	taken, capture [PairsToWin]int
	attack         int
}

var (
	plainWeights = [2]weights{
		{
			shapes:  [...]int{0, -1, -1, 9, 14, 17, 20, 20, 54, 0, 0},
			threats: [...]int{0, 1, -9, -7, 14, 24, 46, -3, 30, 26, 0, 0},
			taken:   [...]int{-1, -1, -1, -1, -1},
		},
		{
			shapes:  [...]int{0, 1, 0, -17, -22, -26, -36, -34, -42, -112, 0},
			threats: [...]int{0, 3, 18, 30, 8, 12, -28, -1, -37, -190, -40, 0},
		},
	}
	captureWeights = [2]weights{
		{
			shapes:  [...]int{0, 0, -2, 17, 19, 21, 14, 29, 77, 0, 0},
			threats: [...]int{0, 0, -15, -22, 8, 16, 22, -31, -17, 125, 300, 0},
			taken:   [...]int{-40, 110, 280, 500, 850}, capture: [...]int{80, 80, 100, 150, 0}, attack: 15,
		},
		{
			shapes:  [...]int{0, 0, 0, -17, -19, -20, -40, -43, -3, -105, 0},
			threats: [...]int{0, 2, 16, 25, 20, 18, 13, -38, -57, -167, -53, 0},
			taken:   [...]int{0, -150, -320, -540, -890}, capture: [...]int{-50, -50, -60, -100, 0}, attack: -12,
		},
	}
)

// heats is what each shape and threat in a cell adds to the urge to play there.
type heats struct {
	shapes  [shapeKinds]int16
	threats [threatKinds]int16
}

var (
	attackHeat = heats{
		shapes:  [...]int16{0, 5, 12, 20, 48, 48, 83, 134, 100, 0, 0},
		threats: [...]int16{0, 0, 5, 19, 25, 35, 69, 38, 42, 20, 400, 1000},
	}
	defenceHeat = heats{
		shapes:  [...]int16{0, 3, -1, 20, 28, 34, 47, 76, 61, 115, 0},
		threats: [...]int16{0, -4, -9, -22, 15, 10, 24, 15, 32, 92, 68, 500},
	}
)

// What a pair adds to the heat of a cell that captures it, saves it or attacks it.
const (
	captureHeat    = 130
	rescueHeat     = 70
	pairAttackHeat = 35
)

// score estimates a position in which nobody wins on the next move, for the player to move.
func (b *board) score() int {
	return b.worth(b.turn, &b.weights[0]) + b.worth(b.turn^1, &b.weights[1])
}

func (b *board) worth(player int, w *weights) int {
	p, taken := &b.prospects[player], b.taken[player]
	sum := w.taken[taken] + w.capture[taken]*p.captures + w.attack*p.attacks
	for s := single; s < fiveInRow; s++ {
		sum += w.shapes[s] * p.shapes[s]
	}
	for t := link; t < five; t++ {
		sum += w.threats[t] * p.threats[t]
	}
	return sum
}
