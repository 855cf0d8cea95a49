package question

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

const cupCount, swapCount = 4, 6

// shuffles have as terms the place where the ball starts, counted from 1, and then the two
// places of each swap. No swap undoes the one before it.
func shuffles(rng *rand.Rand) [][]int {
	var swaps, last []int
	for len(swaps) < 2*swapCount {
		swap := []int{between(rng, 1, cupCount), between(rng, 1, cupCount)}
		if swap[0] < swap[1] && !slices.Equal(swap, last) {
			swaps, last = append(swaps, swap...), swap
		}
	}
	return fourInARow(1, func(start int) []int { return append([]int{start}, swaps...) })
}

func followBall(terms []int) int {
	ball := terms[0]
	for swap := range slices.Chunk(terms[1:], 2) {
		if i := slices.Index(swap, ball); i >= 0 {
			ball = swap[1-i]
		}
	}
	return ball
}

func shuffleLines(terms []int, answer string) []string {
	var places, swaps []string
	for place := 1; place <= cupCount; place++ {
		places = append(places, strconv.Itoa(place)+"\ufe0f\u20e3")
	}
	places[terms[0]-1] = "⚽"
	for swap := range slices.Chunk(terms[1:], 2) {
		swaps = append(swaps, fmt.Sprintf("%d⇄%d", swap[0], swap[1]))
	}
	// Clients fold a run of plain spaces, so the swaps are set apart by wide ones.
	return []string{strings.Join(places, " "), strings.Join(swaps, "\u2003"), "⚽ → " + answer}
}
