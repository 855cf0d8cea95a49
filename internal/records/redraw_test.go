package records

import "testing"

func TestARedrawCountsOnceItHasLeftTheQueue(t *testing.T) {
	store := newStore(t)
	earlier, latest := Redraw{Rev: 2, By: 500}, Redraw{Rev: 3, By: 500}
	move := func(r Redraw, from, to Instant) {
		update(t, store, func(tx *Tx) { RedrawQueue.Move(tx, r.Wakeup("m").ID, from, to) })
	}
	boards := []Board{{Message: "1", Rev: 3, Shown: 1}}
	owes := func() bool {
		m := &Match{ID: "m", Boards: boards, Redraw: latest}
		update(t, store, m.NoteRedrawn)
		return m.Owes()
	}
	move(earlier, 0, 500)
	move(latest, 0, 500)
	if move(earlier, 500, 0); !owes() {
		t.Error("the receipt of an earlier revision, from the same millisecond, counts for the latest")
	}
	if move(latest, 500, 0); owes() || boards[0].Shown != 1 {
		t.Errorf("after the receipt the board is owed, or the shared boards were changed: %+v", boards)
	}
}

func TestARedrawThatIsGivenUpDuringAReadDoesNotCount(t *testing.T) {
	for _, givenUp := range []bool{false, true} {
		store, key := newStore(t), MatchKey("m")
		stored := &Match{ID: "m", Boards: []Board{{Message: "1", Rev: 3, Shown: 1}}, Redraw: Redraw{Rev: 3, By: 500}}
		update(t, store, func(tx *Tx) { key.Put(tx, stored) })
		err := View(t.Context(), store, func(tx *Tx) error {
			m := key.Get(tx)
			if givenUp {
				stored.Redraw, stored.Deliver = Redraw{}, 900
				update(t, store, func(tx *Tx) { key.Put(tx, stored) })
			}
			if m.NoteRedrawn(tx); m.Owes() != givenUp {
				t.Errorf("given up: %t, and the board is %+v", givenUp, m.Boards[0])
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestARedrawCoversNothingButAPlainEdit(t *testing.T) {
	plain := func() *Match {
		return &Match{Sides: make([]Side, 2), Boards: []Board{{Message: "1", Rev: 3, Shown: 2}}}
	}
	if !plain().OwesOnlyRedraw() {
		t.Error("a plain edit is not covered")
	}
	for what, change := range map[string]func(*Match){
		"a board that is shown":      func(m *Match) { m.Boards[0].Shown = 3 },
		"a board without a message":  func(m *Match) { m.Boards[0].Message = "" },
		"a board that was missed":    func(m *Match) { m.Boards[0].Missed = true },
		"a board that is yet a card": func(m *Match) { m.Boards[0].First = 3 },
		"a thread to start":          func(m *Match) { m.Boards[0].Thread = ThreadWanted },
		"a thread to archive":        func(m *Match) { m.Boards[0].Thread = ThreadClosing },
		"a second board":             func(m *Match) { m.Boards = append(m.Boards, m.Boards[0]) },
		"a card to redraw":           func(m *Match) { m.Cards = []Board{{Rev: 1}} },
		"a notice":                   func(m *Match) { m.Notices = []Notice{{}} },
		"clocks that wait":           func(m *Match) { m.Held = true },
	} {
		m := plain()
		if change(m); m.OwesOnlyRedraw() {
			t.Errorf("%s is covered", what)
		}
	}
}
