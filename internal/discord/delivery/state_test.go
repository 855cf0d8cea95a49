package delivery

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/parlor/parlor/internal/testing/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 2000) }

var noon = time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)

func tokenAtNoon(value string) token { return token{value: value, until: noon.Add(TokenLife)} }

// stored is a subject at a revision, whose message is known to show another.
func stored(rev int, message string, shown int) Snapshot {
	return Snapshot{Rev: rev, Stored: Progress{Message: message, Shown: shown}}
}

func landed(message string, rev int) outcome {
	return outcome{handle: handle{id: message}, rev: rev, done: true, current: true}
}

func wantStep(t *testing.T, s *state, after time.Duration, snap Snapshot, want step) {
	t.Helper()
	if got := s.next(noon.Add(after), snap); got != want {
		t.Fatalf("the step is %d, want %d, in %+v", got, want, *s)
	}
}

func wantReceipt(t *testing.T, s *state, snap Snapshot, want Progress) {
	t.Helper()
	if got, news := s.receipt(snap.Stored); got.Progress != want || !news {
		t.Fatalf("the receipt is %+v (news: %t), want %+v", got, news, want)
	}
}

func wantTrash(t *testing.T, s *state, want ...handle) {
	t.Helper()
	if !slices.Equal(s.trash, want) {
		t.Fatalf("the trash is %+v, want %+v", s.trash, want)
	}
}

func TestAnAnsweredClickNeedsNoOtherCall(t *testing.T) {
	var s state
	snap := stored(2, "10", 1)
	s.beginAnswer(snap, "10")
	if s.endAnswer(landed("10", 2)) || s.owe(snap) {
		t.Fatalf("a worker is wanted in %+v", s)
	}
	wantStep(t, &s, 0, snap, stepSettle)
	wantReceipt(t, &s, snap, Progress{Message: "10", Shown: 2})
}

func TestABurstOfRevisionsIsOnePaintAfterTheGap(t *testing.T) {
	var s state
	s.owe(stored(2, "10", 1))
	wantStep(t, &s, 0, stored(2, "10", 1), stepPaint)
	s.painted(noon, s.route(noon), landed("10", 2))
	for rev := 3; rev < 9; rev++ {
		s.owe(stored(rev, "10", 2))
		wantStep(t, &s, editGap/2, stored(rev, "10", 2), stepWait)
	}
	wantStep(t, &s, editGap, stored(8, "10", 2), stepPaint)
}

func TestALoadThatWasOvertakenDoesNotHoldUpTheNewRevision(t *testing.T) {
	var s state
	loaded := stored(1, "10", 1)
	s.owe(stored(2, "10", 1))
	wantStep(t, &s, 0, loaded, stepSettle)
	wantStep(t, &s, 0, stored(2, "10", 1), stepPaint)
}

func TestARevisionOfAnotherProcessIsLeftToIt(t *testing.T) {
	wantStep(t, &state{owed: 1}, 0, stored(2, "10", 1), stepSettle)
	wantStep(t, &state{eager: true}, 0, stored(2, "10", 1), stepPaint)
}

func TestAWorkerYieldsToAnAnswerAndNeverPaintsAnOlderRevision(t *testing.T) {
	s := state{owed: 2}
	s.beginAnswer(stored(3, "10", 1), "10")
	wantStep(t, &s, 0, stored(2, "10", 1), stepYield)
	o := landed("10", 3)
	if o.current = false; !s.endAnswer(o) {
		t.Fatal("no worker follows an answer that was overtaken")
	}
	wantStep(t, &s, 0, stored(2, "10", 1), stepWait)
	wantStep(t, &s, editGap, stored(4, "10", 1), stepPaint)
}

func TestADoubtfulMessageIsNotRecordedAsShown(t *testing.T) {
	var s state
	s.beginAnswer(stored(2, "", 0), "")
	s.endAnswer(outcome{handle: handle{id: "10"}, rev: 2})
	wantReceipt(t, &s, stored(2, "", 0), Progress{Message: "10"})
}

func TestAPostOfUnknownOutcomeIsIdentifiedBeforeAnother(t *testing.T) {
	s, snap := state{owed: 1}, stored(1, "", 0)
	wantStep(t, &s, 0, snap, stepPaint)
	s.painted(noon, s.route(noon), outcome{handle: handle{nonce: "n"}, rev: 1})
	wantStep(t, &s, editGap, snap, stepIdentify)
	s.identified("10")
	wantStep(t, &s, editGap, snap, stepPaint)
	if r := s.route(noon); r.message != "10" {
		t.Errorf("the route is %+v", r)
	}
}

func TestOfTwoMessagesTheOlderIsDeletedOnce(t *testing.T) {
	old, followUp := handle{id: "10", editor: tokenAtNoon("a")}, handle{id: "11", editor: tokenAtNoon("b")}
	followUp.editor.followUp = "11"
	var s state
	s.found(old, 1)
	s.found(followUp, 1)
	s.acknowledged(Receipt{Progress: Progress{Message: "11", Shown: 1}}, "10")
	wantTrash(t, &s, old)

	// Another process has posted a third.
	s.acknowledged(Receipt{Progress: Progress{Message: "11", Shown: 1}}, "11")
	wantTrash(t, &s, old, followUp)
	wantStep(t, &s, 0, stored(1, "12", 1), stepPaint)
}

func TestAMessageThatWasFoundGoneIsNotDeleted(t *testing.T) {
	s := state{owed: 2}
	wantStep(t, &s, 0, stored(2, "10", 1), stepPaint)
	o := landed("11", 2)
	o.gone = "10"
	s.painted(noon, s.route(noon), o)
	wantTrash(t, &s)
}

func TestARefusedRevisionWaitsForTheNextInteraction(t *testing.T) {
	s, snap := state{owed: 2}, stored(2, "10", 1)
	wantStep(t, &s, 0, snap, stepPaint)
	o := landed("10", 2)
	o.denied = true
	s.painted(noon, s.route(noon), o)
	missed := Progress{Message: "10", Shown: 2, Missed: true}
	wantReceipt(t, &s, snap, missed)
	if s.route(noon.Add(blockFor/2)).channelOpen || !s.route(noon.Add(2*blockFor)).channelOpen {
		t.Error("the channel route is not left alone for a while")
	}

	// So it does in a process that has only the store to go by.
	snap.Stored = missed
	for _, s := range []state{s, {}} {
		wantStep(t, &s, time.Minute, snap, stepSettle)
		if s.workerCanEdit(noon, "10", true) {
			t.Error("a click would leave the message to a worker")
		}
		s.heardFrom(noon, tokenAtNoon("a"), true)
		wantStep(t, &s, time.Minute, snap, stepPaint)
		s.painted(noon, s.route(noon), landed("10", 2))
		wantReceipt(t, &s, snap, Progress{Message: "10", Shown: 2})
	}
}

func TestATokenWhoseFollowUpMayHaveArrivedPostsNoOther(t *testing.T) {
	s := state{poster: tokenAtNoon("a")}
	s.painted(noon, s.route(noon), outcome{rev: 1, done: true, denied: true, spent: "a"})
	if r := s.route(noon); r.poster.value != "" {
		t.Errorf("the route is %+v", r)
	}
}

func TestAPrivateMessageUsesItsTokenAloneAndIsNeverRecorded(t *testing.T) {
	s := state{private: true, eager: true, poster: tokenAtNoon("a")}
	s.found(handle{id: "10", editor: tokenAtNoon("a")}, 1)
	wantStep(t, &s, 0, Snapshot{Rev: 2}, stepPaint)
	if _, news := s.receipt(Progress{}); news || s.route(noon) != (route{message: "10", editor: tokenAtNoon("a")}) {
		t.Errorf("news is %t, and the route %+v", news, s.route(noon))
	}
	if r := s.route(noon.Add(TokenLife)); r != (route{message: "10"}) {
		t.Errorf("after the token's life the route is %+v", r)
	}
	s.painted(noon, s.route(noon), outcome{rev: 2, done: true, denied: true})
	wantStep(t, &s, time.Minute, Snapshot{Rev: 3}, stepYield)
}

func TestANoticeIsSentOnceThoughItIsNotYetRecorded(t *testing.T) {
	s := state{told: []string{"a"}}
	if got := s.unsent([]Notice{{ID: "a"}, {ID: "b"}}); len(got) != 1 || got[0].ID != "b" {
		t.Errorf("unsent are %+v", got)
	}
}

func TestAUniquePostIsRepeatedOnlyWhileItsNonceIsKnown(t *testing.T) {
	for earlier, want := range map[time.Time]bool{
		{}: true, noon.Add(-time.Minute): true, noon.Add(-nonceLife): false, noon.Add(time.Hour): false,
	} {
		if got := mayPost(noon, earlier); got != want {
			t.Errorf("after an attempt at %v: %t", earlier, got)
		}
	}
}

// flight is a paint on its way. It lands, and only then learns whether it was current.
type flight struct {
	outcome
	byWorker, arrived bool
}

// Clicks, timers and a worker change and paint one message in any order. The worker's
// load may be overtaken, and any call may fail before or after it has taken effect.
func TestTheLatestRevisionIsShownInAnyOrderOfEvents(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			s        state
			flights  []*flight
			now      = noon
			snap     = stored(1, "10", 1)
			onScreen = 1
			loaded   *Snapshot
		)
		// work is half a look: the load, or what follows from it.
		work := func() {
			if loaded == nil {
				if s.wanted && !slices.ContainsFunc(flights, func(f *flight) bool { return f.byWorker }) {
					now, s.wanted, loaded = now.Add(time.Second), false, new(snap)
				}
				return
			}
			if inDoubt := s.dirty; s.next(now, *loaded) == stepPaint {
				if !inDoubt && loaded.Rev <= s.shown {
					t.Fatalf("revision %d is painted again, in %+v", loaded.Rev, s)
				}
				flights = append(flights, &flight{outcome: outcome{rev: loaded.Rev}, byWorker: true})
			} else if r, news := s.receipt(loaded.Stored); news {
				snap.Stored = r.Progress
			}
			loaded = nil
		}
		advance := func(i int, fails bool) {
			f := flights[i]
			if !f.arrived && !fails {
				f.arrived, onScreen = true, f.rev
				return
			}
			if flights = slices.Delete(flights, i, i+1); !fails {
				f.id, f.done, f.current = "10", true, f.rev == snap.Rev
			}
			if f.byWorker {
				s.painted(now, s.route(now), f.outcome)
			} else if s.endAnswer(f.outcome) {
				s.wanted = true
			}
		}
		for i := range rapid.IntRange(1, 40).Draw(t, "events") {
			switch event := rapid.IntRange(0, 5).Draw(t, strconv.Itoa(i)); {
			case event == 0:
				snap.Rev++
				s.wanted = s.owe(snap) || s.wanted
			case event == 1:
				snap.Rev++
				s.beginAnswer(snap, "10")
				s.dirty, flights = false, append(flights, &flight{outcome: outcome{rev: snap.Rev}})
			case event == 2 || len(flights) == 0:
				work()
			default:
				advance(rapid.IntRange(0, len(flights)-1).Draw(t, "flight"), event == 5)
			}
		}
		for range 200 {
			if work(); len(flights) > 0 {
				advance(0, false)
			}
		}
		if onScreen != snap.Rev || s.wanted || s.dirty {
			t.Fatalf("revision %d of %d is shown, in %+v", onScreen, snap.Rev, s)
		}
	})
}
