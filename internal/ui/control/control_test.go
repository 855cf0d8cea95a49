package control

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// Old messages keep their ids, so these must read the same for good.
func TestTheSpellingIsFixed(t *testing.T) {
	press := Press{Match: "abc", Position: "2..4", Action: games.Draft, Value: "a:b"}
	for got, want := range map[string]string{
		press.ButtonID(7):         "1:g:abc:2..4:7:draft:a:b",
		press.MenuID(5):           "1:g:abc:2..4:5",
		press.ItemValue():         "draft:a:b",
		Spell(Next, "abc", "3"):   "1:next:abc:3",
		Spell(Dismiss):            "1:dismiss",
		Spell(Submit, "abc", "0"): "1:submit:abc:0",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	button, _ := Parse(press.ButtonID(7))
	menu, _ := Parse(press.MenuID(5))
	if button.Press(nil) != press || menu.Press([]string{press.ItemValue()}) != press {
		t.Errorf("read back as %+v and %+v", button.Press(nil), menu.Press([]string{press.ItemValue()}))
	}
}

func duel(awaited ...games.Seat) *records.Match {
	m := &records.Match{Round: 1, Sides: []records.Side{{Step: 3}, {Step: 4}}}
	for _, seat := range awaited {
		m.Turns = append(m.Turns, records.Turn{Seat: seat})
	}
	return m
}

func TestAPositionHoldsForASeatUntilThatSeatMoves(t *testing.T) {
	drawn := duel(0, 1).Position()
	m := duel(1)
	m.Sides[0].Step++
	if drawn != "1.3.4" || drawn.Holds(m, 0) || !drawn.Holds(m, 1) {
		t.Errorf("after seat 0 moved, %s holds: %t and %t", drawn, drawn.Holds(m, 0), drawn.Holds(m, 1))
	}
	if m.Round++; drawn.Holds(m, 1) {
		t.Error("a position holds in the next round")
	}
	if waiting := duel(0).Position(); waiting.Holds(duel(1), 1) {
		t.Errorf("%s holds for a seat that it did not await", waiting)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"", "1", "1:", "2:g:a", "1:g:abc:1.3.4:0:play:5", "1:g:::::", "1:review:a:-1:99999999999999999999", "1:g:a\x00", "1:g:\xff:1.3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, ok := Parse(text)
		if !ok {
			return
		}
		if again := Spell(id.Verb, id.args...); again != text || strings.ContainsRune(text, 0) {
			t.Errorf("%q was accepted, and spells back as %q", text, again)
		}
		if id.Int(1) < 0 {
			t.Errorf("%q has a negative number", text)
		}
		position := id.Press(nil).Position
		if position.Holds(duel(0), 1) || position.Holds(duel(0), 0) && !strings.HasPrefix(string(position), "1.3.") {
			t.Errorf("the position %q holds", position)
		}
	})
}
