package liarsdice

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/locale"
)

// lineEmoji is how many emoji fit a narrow phone's line, with spaces among them.
const lineEmoji = 9

// crowded says that more hands are on the table than a phone can show twice over.
func (r roll) crowded() bool {
	const roomFor = 4
	return len(slices.DeleteFunc(slices.Clone(r.Hands), func(h hand) bool { return h == "" })) > roomFor
}

// showdown says how a finished roll ended, and shows its dice. Unless it has the message to
// itself, a crowded table shows only the dice that counted.
func (p painter) showdown(r roll, number int, whole bool) string {
	var rows []string
	if whole || !r.crowded() {
		rows = p.allDice(r)
	} else if r.Caller != nil {
		rows = p.countedDice(r)
	}
	return "> " + strings.Join(append([]string{p.verdict(r, number)}, rows...), "\n> ")
}

func (p painter) allDice(r roll) (rows []string) {
	for seat, h := range r.Hands {
		if h != "" {
			rows = append(rows, symbols[seat]+" "+p.hand(h, r.standing().Face)+" "+p.Names[seat])
		}
	}
	return rows
}

// countedDice packs each seat's dice that counted into as few lines as it can.
func (p painter) countedDice(r roll) (rows []string) {
	face, room := r.standing().Face, 0
	for seat, h := range r.Hands {
		h = hand(slices.DeleteFunc([]byte(h), func(digit byte) bool { return !counts(int(digit-'0'), face) }))
		if h == "" {
			continue
		}
		// Where all the dice count, a plain board needs no brackets.
		group := symbols[seat] + strings.Trim(p.hand(h, face), "[]")
		if room -= 1 + len(h); room < 0 {
			rows, room = append(rows, group), lineEmoji-1-len(h)
		} else {
			rows[len(rows)-1] += " " + group
		}
	}
	return rows
}

// verdict tells how a finished roll ended.
func (p painter) verdict(r roll, number int) string {
	if r.Caller == nil {
		return p.Printer.Sprintf("Round %d ended with no call when %s left.", number, p.player(r.Left[len(r.Left)-1]))
	}
	called, loser := r.standing(), r.loser()
	found := r.matches(called.Face)
	text := locale.Count(p.Printer, found, "Round %d: %s called %s's %s, and there was **%d**.", "Round %d: %s called %s's %s, and there were **%d**.",
		number, symbols[*r.Caller], symbols[called.Seat], p.bid(called.bid), found)
	switch {
	case slices.Contains(r.Left, loser):
		return text + " " + p.Printer.Sprintf("%s had left, so nobody lost a die.", p.player(loser))
	case len(r.Hands[loser]) == 1:
		return text + " " + p.Printer.Sprintf("**%s is out.**", p.player(loser))
	}
	return text + " " + p.Printer.Sprintf("**%s lost a die.**", p.player(loser))
}

// missed tells a seat how the last roll in which it moved ended, if others have been played
// since. Bots can finish several between two of its turns.
func (p painter) missed(s state) string {
	for i, r := range slices.Backward(s.Rolls) {
		if r.moved(p.Seat) {
			if i < len(s.finished())-1 {
				return "-# " + p.verdict(r, i+1)
			}
			break
		}
	}
	return ""
}

// listedBids is the most bids of a roll that fit a message beside forty dice.
const listedBids = 16

// record shows all of a finished roll: its dice, and each move with the odds that it had.
func (p painter) record(r roll, number int) string {
	lines := []string{p.showdown(r, number, true)}
	skipped := max(0, len(r.Bids)-listedBids)
	if skipped > 0 {
		lines = append(lines, p.Printer.Sprintf("-# Earlier bids left out: %d", skipped))
	}
	for _, b := range r.Bids[skipped:] {
		lines = append(lines, p.judged(b.Seat, p.bid(b.bid), r.odds(b.Seat, b.bid), r.holds(b.bid)))
	}
	if caller, called := r.Caller, r.standing().bid; caller != nil {
		lines = append(lines, p.judged(*caller, p.Printer.Sprintf("Liar!"), 1-r.odds(*caller, called), !r.holds(called)))
	}
	if len(r.Bids) > 0 {
		lines = append(lines, p.Printer.Sprintf("-# Each move has its chance of being right, going by the player's own dice, and whether it was."))
	}
	return kit.Paragraph(lines...)
}

func (p painter) judged(seat games.Seat, move string, chance float64, right bool) string {
	// Only a certainty is rounded to 0 or 100.
	percent := int(100*chance + 0.5)
	if chance > 0 && chance < 1 {
		percent = min(max(percent, 1), 99)
	}
	mark := "✗"
	if right {
		mark = "✓"
	}
	return p.Printer.Sprintf("%s %s · %d%% %s", symbols[seat], move, percent, mark)
}
