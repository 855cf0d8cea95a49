package delivery

import (
	"strconv"
	"testing"
)

func TestTheBacklogRunsAFewAtOnceAndFinalSubjectsLast(t *testing.T) {
	var b backlog
	for i := range backlogWidth {
		if len(b.join(strconv.Itoa(i), true).turn) == 0 {
			t.Fatal("a ticket waits though there is room")
		}
	}
	final, first, expedited, second := b.join("a", true), b.join("b", false), b.join("c", false), b.join("d", false)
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
		if b.leave(strconv.Itoa(i)); len(next.turn) == 0 || !<-next.turn || b.running != backlogWidth {
			t.Fatalf("turn %d went elsewhere, and %d are running", i, b.running)
		}
	}
}

func TestOneChannelDoesNotHoldUpTheOthers(t *testing.T) {
	var b backlog
	var round []*ticket
	for range 128 {
		round = append(round, b.join("busy", false))
	}
	if other := b.join("quiet", true); len(other.turn) == 0 || b.running != channelWidth+1 {
		t.Fatalf("another channel waits, and %d are running", b.running)
	}
	b.leave("quiet")
	round[channelWidth].call(false)
	for i, next := range round {
		if len(next.turn) == 0 || b.running > channelWidth {
			t.Fatalf("ticket %d was not called in its order, or %d are running", i, b.running)
		}
		if <-next.turn {
			b.leave("busy")
		}
	}
	if b.running != 0 || len(b.channels) != 0 {
		t.Errorf("an empty backlog is %+v", b)
	}
}
