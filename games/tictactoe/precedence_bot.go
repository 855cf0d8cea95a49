package tictactoe

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/internal/locale"
)

// weightedOrder is an order, and about how many times in 1,000 to play it.
type weightedOrder struct{ order, weight int }

// equilibrium is the expert's mix of orders as the first player, and as the second. Turned and
// mirrored at random, each is close to the best that can be done against someone who knows it.
// The mixes were found by the double oracle method, and BenchmarkPrecedenceEquilibrium
// checks them against every order.
var equilibrium = [2][]weightedOrder{
	{
		{528793614, 102}, {132589746, 101}, {519367824, 93}, {528791436, 77}, {528796314, 49}, {132859746, 49}, {285793614, 48},
		{132587946, 46}, {132586479, 45}, {258791436, 40}, {132754698, 40}, {213965748, 37}, {123675498, 35}, {123957846, 28},
		{123678954, 27}, {213749568, 26}, {132864579, 23}, {528764139, 17}, {132856479, 14}, {258493617, 13}, {123748596, 12},
		{123679854, 11}, {285493617, 10}, {132748596, 10}, {132579468, 8}, {258736914, 7}, {132574968, 7}, {213954678, 6},
		{258739614, 5}, {258713496, 4}, {195647328, 3}, {123954768, 3}, {213675498, 2}, {132869754, 2},
	},
	{
		{528134697, 113}, {132598674, 111}, {213587649, 84}, {132596748, 79}, {123749586, 75}, {213587694, 72}, {215837649, 65},
		{528173694, 53}, {279815346, 47}, {279851346, 44}, {251837694, 31}, {137249568, 29}, {123749856, 27}, {132598764, 26},
		{152837469, 23}, {528173469, 16}, {156423978, 15}, {285137469, 12}, {152843796, 11}, {271435986, 10}, {153249867, 9},
		{123475968, 9}, {521346978, 6}, {271493856, 6}, {132568497, 6}, {271493586, 5}, {528173649, 4}, {271493865, 4},
		{528197346, 2}, {215837694, 2}, {132567984, 2}, {521367498, 1}, {152873469, 1}, {136925784, 1}, {132956784, 1},
	},
}

// think draws an order. The medium bot wants the centre, then the corners and then the sides.
func (precedence) think(_ context.Context, s state, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	cells := rng.Perm(9)
	switch {
	case bot.Level == games.Expert:
		symmetry := grid.Symmetries[rng.IntN(len(grid.Symmetries))]
		for i, cell := range readCells(strconv.Itoa(drawOrder(equilibrium[bot.Seat^s.First], rng))) {
			cells[i] = symmetry[cell]
		}
	case !search.Careless(bot.Level, rng):
		linesThrough := [9]int{3, 2, 3, 2, 4, 2, 3, 2, 3}
		slices.SortStableFunc(cells, func(a, b int) int { return linesThrough[b] - linesThrough[a] })
	}
	return orderOf(cells), ""
}

func drawOrder(mix []weightedOrder, rng *rand.Rand) (order int) {
	total := 0
	for _, o := range mix {
		if total += o.weight; rng.IntN(total) < o.weight {
			order = o.order
		}
	}
	return order
}
