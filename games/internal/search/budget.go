package search

import "context"

// Budget counts down the positions that a search may still visit, and runs out
// early if its context ends.
type Budget struct {
	ctx  context.Context
	left int
}

// NewBudget allows for some number of positions.
func NewBudget(ctx context.Context, positions int) *Budget {
	if ctx.Err() != nil {
		positions = 0
	}
	return &Budget{ctx: ctx, left: positions}
}

// Spend pays for one position, and says whether there was enough.
func (b *Budget) Spend() bool {
	if b.left--; b.left%256 == 0 && b.ctx.Err() != nil {
		b.left = -1
	}
	return b.left >= 0
}

// Spent says whether a call to Spend has failed.
func (b *Budget) Spent() bool { return b.left < 0 }
