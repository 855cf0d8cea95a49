package delivery

import "testing"

func TestTheBacklogRunsAFewAtOnceAndFinalSubjectsLast(t *testing.T) {
	var b backlog
	for range backlogWidth {
		if len(b.join(true).turn) == 0 {
			t.Fatal("a ticket waits though there is room")
		}
	}
	final, first, expedited, second := b.join(true), b.join(false), b.join(false), b.join(false)
	if !expedited.call(false) || <-expedited.turn {
		t.Fatal("a ticket that skips the backlog has taken a turn")
	}
	order := []*ticket{first, second, final}
	for i, next := range order {
		for _, waiting := range order[i:] {
			if len(waiting.turn) > 0 {
				t.Fatalf("a ticket was called early, before turn %d", i)
			}
		}
		if b.leave(); len(next.turn) == 0 || !<-next.turn || b.running != backlogWidth {
			t.Fatalf("turn %d went elsewhere, and %d are running", i, b.running)
		}
	}
}
