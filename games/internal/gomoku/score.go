package gomoku

// fineness is how many units of a weight make one of the score. A board has hundreds of
// the weakest shapes, so whole units would be too coarse.
const fineness = 16

// weights is what each of a player's prospects adds to the score.
type weights struct {
	shapes  [shapeKinds]int
	threats [threatKinds]int
	// taken is the worth of the pairs captured so far, and capture that of a pair that
	// could be captured next. Both are indexed by the pairs captured so far.
	taken, capture [PairsToWin]int
	attack         int
}

// The weights of the player to move, and then of the other, without captures and with them.
// They were fitted by logistic regression to games of the engine against itself, so that 200
// in the score is about 1 in the log odds of a win. Shapes and threats overlap, so one weight
// alone means little. The first of taken is the worth of having the move.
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
			shapes:  [...]int{0, -10, -7, 43, 109, 179, 116, 151, 674, 414, 0},
			threats: [...]int{0, 31, -66, -73, 365, 326, 342, 450, 1075, 358, -206, 0},
			taken:   [...]int{-915, 496, 1711, 2577, 4208},
			capture: [...]int{3868, 3493, 3861, 7029, 0},
			attack:  460,
		},
		{
			shapes:  [...]int{0, 12, 1, -124, -176, -255, -99, 50, 157, -532, 0},
			threats: [...]int{0, -3, 159, 270, -294, -288, -494, -1015, -1271, -2112, -1642, 0},
			taken:   [...]int{0, -1486, -2833, -3709, -7161},
			capture: [...]int{-2226, -1980, -2040, -3243, 0},
			attack:  -212,
		},
	}
)

// heats is what each shape and threat in a cell adds to the urge to play there.
type heats struct {
	shapes  [shapeKinds]int16
	threats [threatKinds]int16
}

// The heats were fitted to the moves that a search chose, and then raised for those that win or stop a win.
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
	return (b.worth(b.turn, &b.weights[0]) + b.worth(b.turn^1, &b.weights[1])) / fineness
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
