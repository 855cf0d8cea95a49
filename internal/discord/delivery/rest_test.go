package delivery

import (
	"reflect"
	"sync/atomic"
	"testing"
)

// afterAClick is the state once a click has been answered and confirmed.
func afterAClick(t *testing.T) state {
	t.Helper()
	var e entry
	snap, confirmed := stored(2, "10", 1), 0
	snap.Confirm = func() { confirmed++ }
	answer := landed("10", 2)
	answer.editor = tokenAtNoon("click")
	e.beginAnswer(snap, "10")
	e.endAnswer(answer)
	e.heardFrom(noon, answer.editor, true)
	e.owe(snap)
	for range 2 {
		if !e.confirm(snap) || confirmed != 1 {
			t.Fatalf("it was confirmed %d times, in %+v", confirmed, e.state)
		}
	}
	return e.state
}

func TestAStateComesBackFromRestAsItWas(t *testing.T) {
	s := afterAClick(t)
	if r, ok := s.rest(); !ok || !reflect.DeepEqual(r.state(), s) {
		t.Errorf("%+v came back as %+v (rested: %t)", s, r.state(), ok)
	}
}

func TestNoStateRestsThatWouldLoseSomething(t *testing.T) {
	for what, change := range map[string]func(*state){
		"a doubt":               func(s *state) { s.dirty = true },
		"another look":          func(s *state) { s.wanted = true },
		"a later revision":      func(s *state) { s.owed++ },
		"a missed revision":     func(s *state) { s.missed = s.shown + 1 },
		"a missing receipt":     func(s *state) { s.confirmed-- },
		"an unrecorded message": func(s *state) { s.recorded = false },
		"an unnamed post":       func(s *state) { s.unnamed = []handle{{nonce: "n"}} },
		"a notice to send":      func(s *state) { s.notices = true },
		"a notice to record":    func(s *state) { s.told = []string{"n"} },
		"a notice's token":      func(s *state) { s.noticeEditors = map[string]token{"11": s.editor} },
		"a blocked channel":     func(s *state) { s.blocked = noon },
		"a pause between edits": func(s *state) { s.nextPaint = noon },
		"a second token":        func(s *state) { s.poster = tokenAtNoon("other") },
		"a follow-up's token":   func(s *state) { s.editor.followUp = "10" },
		"counted follow-ups":    func(s *state) { s.editor.left = new(atomic.Int32); s.poster = s.editor },
	} {
		s := afterAClick(t)
		change(&s)
		if _, ok := s.rest(); ok {
			t.Errorf("a state with %s rests", what)
		}
	}
}

func TestOnlyARevisionOnTheStoredMessageIsConfirmed(t *testing.T) {
	for what, change := range map[string]func(*state, *Snapshot){
		"a doubt":          func(s *state, _ *Snapshot) { s.dirty = true },
		"a later revision": func(_ *state, snap *Snapshot) { snap.Rev++ },
		"a new message":    func(s *state, _ *Snapshot) { s.message = "11" },
		"a sent notice":    func(s *state, _ *Snapshot) { s.told = []string{"n"} },
		"a missed paint":   func(s *state, _ *Snapshot) { s.shown, s.missed = 1, 2 },
	} {
		s, snap := afterAClick(t), stored(2, "10", 1)
		snap.Confirm = func() {}
		if change(&s, &snap); s.confirms(snap) {
			t.Errorf("%s is confirmed", what)
		}
	}
}

func TestNothingIsConfirmedWhileAnotherPaintIsUnderWay(t *testing.T) {
	for what, change := range map[string]func(*entry){
		"a worker's edit": func(e *entry) { e.landed = make(chan struct{}) },
		"another answer":  func(e *entry) { e.answering++ },
	} {
		e, snap := &entry{state: afterAClick(t)}, stored(3, "10", 2)
		snap.Confirm = func() { t.Errorf("it was confirmed during %s", what) }
		e.shown = snap.Rev
		if change(e); !e.confirms(snap) || e.confirm(snap) {
			t.Errorf("during %s, the state is %+v", what, e.state)
		}
	}
}
