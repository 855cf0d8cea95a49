package liarsdice

import (
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// Review has a summary and then a page for each roll, on which the host opens that roll's seal.
func (rules) Review(_ context.Context, final state, page int, v games.Viewer) (games.View, int) {
	p, rolls := painter{v}, len(final.Rolls)
	if page = min(page, rolls); page > 0 {
		return games.View{Text: p.record(final.Rolls[page-1], page), NamesSeats: true}, 1 + rolls
	}
	return games.View{Text: p.summary(final), NamesSeats: true}, 1 + rolls
}

// score counts moves, and those of them that were right.
type score struct{ right, made int }

func (s *score) add(right bool) {
	s.made++
	if right {
		s.right++
	}
}

// summary has how often each seat was right, and the false bid with the worst odds that was not called.
func (p painter) summary(final state) string {
	bids, calls := make([]score, final.seats()), make([]score, final.seats())
	var boldest string
	worst := 0.5
	for i, r := range final.Rolls {
		for n, b := range r.Bids {
			bids[b.Seat].add(r.holds(b.bid))
			if odds := r.odds(b.Seat, b.bid); n < len(r.Bids)-1 && !r.holds(b.bid) && odds < worst {
				worst = odds
				boldest = p.Printer.Sprintf("Boldest bluff: %s got away with %s in round %d.", p.player(b.Seat), p.bid(b.bid), i+1)
			}
		}
		if r.Caller != nil {
			calls[*r.Caller].add(r.loser() != *r.Caller)
		}
	}
	lines := []string{p.Printer.Sprintf("**How often each player was right**")}
	for seat := range games.Seat(final.seats()) {
		lines = append(lines, p.Printer.Sprintf("%s: bids %d/%d, calls %d/%d", p.player(seat), bids[seat].right, bids[seat].made, calls[seat].right, calls[seat].made))
	}
	return kit.Paragraph(append(lines, boldest)...)
}
