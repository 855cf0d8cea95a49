package liarsdice

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/locale"
)

// How many of a seat's bids fit beside its name, and on a line below.
const bidsByName, bidsBelow = 2, 4

// painter spells the parts of a view for a viewer.
type painter struct{ games.Viewer }

func (rules) View(s state, v games.Viewer) games.View {
	p, view, shown := painter{v}, games.View{NamesSeats: true}, len(s.finished())
	switch number := p.drafted(rollDraft, shown); {
	case s.over():
		view.Text = kit.Paragraph(p.missed(s), p.showdown(s.current(), shown, true))
	case number > 0:
		view.Text, view.Rows = p.record(s.Rolls[number-1], number), p.pager(number, shown)
	default:
		if shown > 0 {
			view.Text = kit.Paragraph(p.missed(s), p.showdown(s.Rolls[shown-1], shown, false))
		}
		view.Text, view.Rows = kit.Paragraph(view.Text, p.table(s), p.situation(s)), p.controls(s)
	}
	return view
}

// table has a row for each seat with dice: how many, and what it has bid.
func (p painter) table(s state) string {
	r := s.current()
	lines := []string{locale.Count(p.Printer, r.dice(), "**Round %d** · %d die · %s is wild", "**Round %d** · %d dice · %s is wild",
		len(s.Rolls), r.dice(), p.die(ordinary, wild))}
	var out []string
	for seat := range games.Seat(s.seats()) {
		name, dice := p.Names[seat], len(r.Hands[seat])
		if dice == 0 {
			out = append(out, name)
			continue
		}
		if !s.playing(seat) {
			name = p.Printer.Sprintf("%s (left)", name)
		}
		lines = append(lines, symbols[seat]+" "+p.cup(dice)+" "+name+p.latestBids(r, seat))
	}
	if len(out) > 0 {
		lines = append(lines, p.Printer.Sprintf("-# Out: %s", strings.Join(out, ", ")))
	}
	return kit.Paragraph(lines...)
}

// latestBids spells a seat's last few bids, to follow its name, and marks the one that stands.
func (p painter) latestBids(r roll, seat games.Seat) string {
	var bids []string
	for _, b := range r.Bids {
		if b == r.standing() && b.Seat == seat {
			bids = append(bids, "**"+strconv.Itoa(b.Count)+"×**"+p.die(counted, b.Face)+"◂")
		} else if b.Seat == seat {
			bids = append(bids, p.bid(b.bid))
		}
	}
	switch {
	case len(bids) == 0:
		return ""
	case len(bids) <= bidsByName || r.crowded():
		return ": " + strings.Join(bids[max(0, len(bids)-bidsByName):], " ")
	}
	bids = bids[max(0, len(bids)-bidsByName-bidsBelow):]
	return ": " + strings.Join(bids[:bidsByName], " ") + "\n↳ " + strings.Join(bids[bidsByName:], " ")
}

// situation says what the next move is about, and in private the viewer's dice.
func (p painter) situation(s state) string {
	r := s.current()
	var text string
	if len(r.Bids) == 0 {
		text = p.Printer.Sprintf("Bid on all the dice together.")
	} else if !r.crowded() {
		text = p.Printer.Sprintf("Beat **%s**, or call it a lie.", p.bid(r.standing().bid))
	}
	switch {
	case !p.Private:
		return text
	case !s.playing(p.Seat):
		return kit.Paragraph(text, p.Printer.Sprintf("You are out, in place %d.", s.seats()-slices.Index(s.Out, p.Seat)))
	}
	return kit.Paragraph(text, "### "+p.Printer.Sprintf("Yours: %s", p.hand(r.Hands[p.Seat], 0)))
}

func (p painter) player(seat games.Seat) string { return symbols[seat] + " " + p.Names[seat] }

func (p painter) die(l look, face int) string { return p.Piece(pieces.dice[l][face]) }

func (p painter) bid(b bid) string { return strconv.Itoa(b.Count) + "×" + p.die(ordinary, b.Face) }

func (p painter) plain() bool { return len(p.Pieces) == 0 }

func (p painter) cup(dice int) string {
	if p.plain() {
		return pieces.cups[dice].Plain + strconv.Itoa(dice)
	}
	return p.Piece(pieces.cups[dice])
}

// hand spells dice, and marks those that count towards a face unless that is 0. A plain board
// puts them in brackets.
func (p painter) hand(h hand, face int) string {
	var b strings.Builder
	for i := range len(h) {
		switch die := h.die(i); {
		case face == 0:
			b.WriteString(p.die(ordinary, die))
		case !counts(die, face):
			b.WriteString(p.die(ignored, die))
		case p.plain():
			b.WriteString("[" + p.die(counted, die) + "]")
		default:
			b.WriteString(p.die(counted, die))
		}
	}
	return strings.ReplaceAll(b.String(), "][", "")
}
