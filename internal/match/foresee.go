package match

import "github.com/parlor/parlor/internal/records"

// Admit refuses a person who could not start a match on a board now, for their
// server's rules or a limit. It is for a caller who opens the match later.
func (h *Host) Admit(tx *records.Tx, terms records.Terms, side records.Side, board records.Board) error {
	c := h.begin(tx, &records.Match{Terms: terms, Sides: []records.Side{side}})
	if c.game == nil {
		return ErrGone
	}
	if err := c.admitSide(side, side); err != nil {
		return err
	}
	return c.room(side.User, board)
}
