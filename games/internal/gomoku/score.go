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
			shapes:  [...]int{0, -7, 10, 73, 134, 221, -646, -631, 1297, 0, 0},
			threats: [...]int{0, 5, -49, 64, 1215, 1478, 2331, -382, 310, 1369, 0, 0},
			taken:   [...]int{-219, -219, -219, -219, -219},
		},
		{
			shapes:  [...]int{0, 9, -27, -205, -262, -347, -442, -403, -777, -1467, 0},
			threats: [...]int{0, 41, 186, 295, -22, -94, -409, -18, -650, -3103, -1169, 0},
		},
	}
	captureWeights = [2]weights{
		{
			shapes:  [...]int{0, -4, -5, 62, 137, 172, -33, 8, 1080, -70, 0},
			threats: [...]int{0, 31, -67, -77, 568, 568, 869, 106, 737, -447, 264, 0},
			taken:   [...]int{-173, 1352, 2514, 3307, 4031},
			capture: [...]int{3997, 3560, 3368, 6423, 0},
			attack:  448,
		},
		{
			shapes:  [...]int{0, 6, 3, -132, -182, -220, -497, -308, -275, -1089, 0},
			threats: [...]int{0, -14, 143, 233, 41, -26, 151, -632, -922, -1686, -1103, 0},
			taken:   [...]int{0, -1575, -2730, -3560, -6735},
			capture: [...]int{-2081, -1707, -1720, -2919, 0},
			attack:  -269,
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
	captureHeat    = 200
	rescueHeat     = 120
	pairAttackHeat = 35
)

// score estimates a position in which nobody wins on the next move, for the player to move.
func (b *board) score() int {
	return (b.worth(b.turn, &b.weights[0]) + b.worth(b.turn^1, &b.weights[1])) / 16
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
