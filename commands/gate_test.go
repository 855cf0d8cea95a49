package commands

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/chat"
)

func TestTheGateRemembersRecentIDsInBoundedMemory(t *testing.T) {
	var g gate
	const total = 5*remembered + 7
	for i := range total {
		if !g.firstSight(strconv.Itoa(i)) {
			t.Fatalf("%d was taken for a repeat", i)
		}
	}
	for i := total - remembered; i < total; i++ {
		if g.firstSight(strconv.Itoa(i)) {
			t.Fatalf("%d was forgotten", i)
		}
	}
	if held := len(g.seen) + len(g.seenBefore); held > 2*remembered {
		t.Errorf("%d ids are held", held)
	}
}

func TestTheGateIsBusyOnlyWhileItIsFull(t *testing.T) {
	var g gate
	enter := func(user int) (func(), error) {
		return g.enter(&chat.Interaction{Kind: chat.KindClick, User: chat.User{ID: strconv.Itoa(user)}, Received: time.Now()})
	}
	var leave func()
	for user := range maxHandling {
		var err error
		if leave, err = enter(user); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := enter(0); !errors.Is(err, errBusy) {
		t.Errorf("one too many got %v", err)
	}
	leave()
	if _, err := enter(0); err != nil {
		t.Errorf("after one left, the next got %v", err)
	}
}
