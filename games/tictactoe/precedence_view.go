package tictactoe

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

// A draft of an order is orderMark and the cells so far: "#51". The value of a key is the
// draft that its message showed, keyMark, and a cell or undoKey: "#51+3".
const orderMark, keyMark, undoKey = "#", "+", "<"

// Redraft applies a key of precedence to the latest draft, which its message may not have
// shown yet. No other form's drafts build on one another.
func (rules) Redraft(latest, pressed string) string {
	draft, key, _ := strings.Cut(pressed, keyMark)
	if !strings.HasPrefix(draft, orderMark) || len(key) != 1 {
		return pressed
	}
	if strings.HasPrefix(latest, orderMark) {
		draft = latest
	}
	switch {
	case key == undoKey:
		return draft[:max(len(draft)-1, len(orderMark))]
	case strings.Contains(draft, key):
		return draft
	}
	return draft + key
}

// draftedOrder returns the cells that the viewer has put in order so far.
func draftedOrder(v games.Viewer) (cells []int) {
	draft, ok := strings.CutPrefix(rules{}.Redraft("", v.Draft), orderMark)
	for _, key := range draft {
		cell := int(key - '1')
		if !ok || cell < 0 || cell > 8 || slices.Contains(cells, cell) {
			return nil
		}
		cells = append(cells, cell)
	}
	return cells
}

func (g precedence) board(s state, v games.Viewer) games.View {
	if s.Over {
		view := games.View{Text: g.story(s, v)}
		if s.Last != none {
			view.Rows = s.smallButtons(v, 0)
		}
		return view
	}
	p, waiting := v.Printer, g.awaited(s)
	rule := p.Sprintf("Put the nine cells in order. %s starts, and each turn takes that player's first free cell.", markOf(v, s.First))
	// On a public board the keys would give the order away, unless the other one is in already.
	if slices.Contains(waiting, v.Seat) && (v.Private || v.Own && len(waiting) == 1) {
		view := g.keypad(v)
		view.Text = kit.Paragraph(rule, view.Text)
		return view
	}
	if v.Private {
		return games.View{Text: kit.Paragraph(orderLine(s, v, v.Seat), p.Sprintf("The game plays itself once both orders are in."))}
	}
	var ready string
	if len(waiting) == 1 {
		ready = p.Sprintf("%s has made a secret order.", markOf(v, 1-waiting[0]))
	}
	// On a player's own board, only a peek opens in private.
	open := games.Button{Label: p.Sprintf("Make your order"), Style: games.Primary, Action: games.Draft, Value: orderMark}
	if v.Own {
		open.Action = games.Peek
	}
	return games.View{
		Text: kit.Paragraph(s.smallTiles(v, 0, none, &pieces.numbered), rule, ready),
		Rows: []games.Row{{Buttons: []games.Button{open, {Label: p.Sprintf("Type a move"), Action: games.Form}}}},
	}
}

// keypad builds an order. Its buttons are disabled rather than removed, so that none
// moves under a finger.
func (g precedence) keypad(v games.Viewer) games.View {
	p, cells, left := v.Printer, draftedOrder(v), grid.All
	shown := orderMark
	for _, cell := range cells {
		shown, left = shown+digit(cell), left&^grid.Of(cell)
	}
	rows := kit.Rows(9, 3, func(cell int) games.Button {
		key := games.Button{Label: digit(cell), Action: games.Draft, Value: shown + keyMark + digit(cell)}
		if rank := slices.Index(cells, cell); rank >= 0 {
			key.Label, key.Style, key.Disabled = orderMark+digit(rank), games.Primary, true
		}
		return key
	})
	submit := games.Button{Label: p.Sprintf("Submit"), Style: games.Success, Disabled: true}
	if left.Len() <= 1 {
		cells = append(cells, left.Cells()...)
		submit.Disabled, submit.Action, submit.Value = false, games.Play, string(g.spell(orderOf(cells)))
	}
	text := p.Sprintf("Tap the cell that you want most, then the next, and so on.")
	if cells != nil {
		text = p.Sprintf("Your order: **%s**.", listCells(cells, pad{}.spell))
	}
	return games.View{Text: text, Rows: append(rows, games.Row{Buttons: []games.Button{
		{Label: p.Sprintf("Undo"), Disabled: cells == nil, Action: games.Draft, Value: shown + keyMark + undoKey},
		submit,
		{Label: p.Sprintf("Type a move"), Action: games.Form},
	}})}
}

func orderLine(s state, v games.Viewer, seat games.Seat) string {
	return v.Printer.Sprintf("The order of %s: %s.", markOf(v, seat), listCells(readCells(s.order(seat)), pad{}.spell))
}

// story has both orders, and then tells how they played out.
func (g precedence) story(s state, v games.Viewer) string {
	turns := g.playOut(s)
	if turns == nil {
		return v.Printer.Sprintf("The game ended before both orders were in.")
	}
	told := []string{orderLine(s, v, s.First), orderLine(s, v, 1-s.First)}
	for n := range turns {
		told = append(told, strconv.Itoa(n+1)+". "+tellTurn(s, v, turns, n))
	}
	return kit.Paragraph(append(told, verdict(s, v, pad{}.spell))...)
}

// tellTurn says which cell a turn took, and which it passed over because they were taken.
func tellTurn(s state, v games.Viewer, turns []state, n int) string {
	seat, cell := s.mover(n), turns[n].Last
	order := readCells(s.order(seat))
	if n >= 2 {
		order = order[slices.Index(order, turns[n-2].Last)+1:]
	}
	if taken := order[:slices.Index(order, cell)]; len(taken) > 0 {
		return v.Printer.Sprintf("%s skips ~~%s~~ and takes **%s**.", markOf(v, seat), listCells(taken, pad{}.spell), digit(cell))
	}
	return v.Printer.Sprintf("%s takes **%s**.", markOf(v, seat), digit(cell))
}

// review steps through the play-out. It gives no verdicts, since an order is made blind.
func (g precedence) review(final state, page int, v games.Viewer) (view games.View, pages int) {
	turns := g.playOut(final)
	if page = min(page, len(turns)); page <= 0 {
		view.Text = kit.Paragraph(final.smallTiles(v, 0, none, &pieces.numbered), g.story(final, v))
	} else {
		view.Text = kit.Paragraph(
			v.Printer.Sprintf("**Move %d of %d**", page, len(turns)), turns[page-1].smallTiles(v, 0, none, &pieces.numbered),
			orderLine(final, v, final.mover(page-1)), tellTurn(final, v, turns, page-1))
	}
	return view, 1 + len(turns)
}
