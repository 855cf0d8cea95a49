package needle

import (
	"fmt"
	"strconv"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

const (
	// A picker has up to three rows of as many buttons as the narrowest phone shows.
	keysPerRow, mostKeys = 4, 12
	// A longer span than mostKeys is picked by its tens first.
	ten = 10
)

// picker narrows what is left to one point: x and then y. Every point that is still
// possible is offered alike, so the buttons hint at none.
type picker struct {
	// chosen is the part of left that the taps so far have kept.
	left, chosen area
}

const draftFormat = "%d-%d,%d-%d"

func (a area) draft() string {
	return fmt.Sprintf(draftFormat, a[x].low, a[x].high, a[y].low, a[y].high)
}

// newPicker ignores a draft that is not a part of what is left.
func newPicker(left area, draft string) picker {
	var a area
	if _, err := fmt.Sscanf(draft, draftFormat, &a[x].low, &a[x].high, &a[y].low, &a[y].high); err != nil || a.within(left) != a || a.points() == 0 {
		a = left
	}
	return picker{left, a}
}

// axis is the one that the next tap narrows.
func (k picker) axis() int {
	if k.chosen[x].size() > 1 {
		return x
	}
	return y
}

func (s span) tens(n int) span { return span{max(s.low, n/ten*ten), min(s.high, n/ten*ten+ten-1)} }

// parts divides a span among buttons.
func (s span) parts() []span {
	var parts []span
	for n := s.low; n <= s.high; n = parts[len(parts)-1].high + 1 {
		part := span{n, n}
		if s.size() > mostKeys {
			part = s.tens(n)
		}
		parts = append(parts, part)
	}
	return parts
}

// back is the choice before the last tap.
func (k picker) back() area {
	a, axis := k.chosen, x
	if a[y] != k.left[y] {
		axis = y
	}
	whole := k.left[axis]
	if tens := whole.tens(a[axis].low); whole.size() > mostKeys && tens != a[axis] {
		whole = tens
	}
	a[axis] = whole
	return a
}

// rows has a button for each part. The green ones make a guess.
func (k picker) rows() []games.Row {
	axis := k.axis()
	parts := k.chosen[axis].parts()
	// Three rows of three have room to spell ranges out.
	across := keysPerRow
	roomy := len(parts) <= 9 && len(parts) < k.chosen[axis].size()
	if roomy || len(parts) == 5 || len(parts) == 6 || len(parts) == 9 {
		across--
	}
	return kit.Rows(len(parts), across, func(i int) games.Button {
		next, label := k.chosen, strconv.Itoa(parts[i].low)
		next[axis] = parts[i]
		switch {
		case k.chosen.points() == 1:
			label = fmt.Sprintf("%d, %d", next[x].low, next[y].low)
		case roomy:
			label = parts[i].String()
		case parts[i].size() > 1:
			label += "…"
		}
		if next.points() == 1 {
			return games.Button{Label: label, Style: games.Success, Action: games.Play, Value: string(next.middle().move())}
		}
		return games.Button{Label: label, Style: games.Primary, Action: games.Draft, Value: next.draft()}
	})
}

// controls adds a row to the picker's: the form or the way back, and any others.
func (k picker) controls(p *message.Printer, others ...games.Button) []games.Row {
	first := formButton(p)
	if k.chosen != k.left {
		first = games.Button{Label: p.Sprintf("Back"), Action: games.Draft, Value: k.back().draft()}
	}
	return append(k.rows(), games.Row{Buttons: append([]games.Button{first}, others...)})
}

// prompt says what the next tap picks.
func (k picker) prompt(p *message.Printer) string {
	switch c := k.chosen; {
	case c.points() == 1:
		return ""
	case k.axis() == x:
		return p.Sprintf("Pick **x**, across: %s.", c[x])
	default:
		return p.Sprintf("x is %s. Pick **y**, up: %s.", c[x], c[y])
	}
}

func formButton(p *message.Printer) games.Button {
	return games.Button{Label: p.Sprintf("Type a guess"), Action: games.Form}
}
