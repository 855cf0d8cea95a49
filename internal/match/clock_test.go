package match

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/testing/clocktest"
	"github.com/parlor/parlor/storage"
)

// These tests run in a synctest bubble, where waiting takes no real time.

// tightDisk is a real store that, while full, takes only small commits.
type tightDisk struct {
	storage.Store
	full atomic.Bool
}

func (d *tightDisk) Commit(ctx context.Context, writes []storage.Write) error {
	for _, w := range writes {
		if d.full.Load() && len(w.New) > 500 {
			return syscall.ENOSPC
		}
	}
	return d.Store.Commit(ctx, writes)
}

func clockStore(t *testing.T) storage.Store {
	t.Helper()
	store, err := storage.OpenFile(filepath.Join(t.TempDir(), "parlor.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return store
}

// beating starts a host that only keeps the clock.
func beating(t *testing.T, store storage.Store, source *clocktest.Clock) (h *Host, stop func()) {
	t.Helper()
	h = &Host{opts: Options{Store: store, Clock: source, Log: slog.New(slog.DiscardHandler)}, playable: make(chan struct{}, 1)}
	if err := h.startClock(t.Context()); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go h.heartbeat(ctx)
	h.SetPlayable(true)
	synctest.Wait()
	return h, func() { cancel(); synctest.Wait() }
}

// wantAdvance lets time pass, and checks how far a host's clock has moved.
func wantAdvance(t *testing.T, h *Host, pass, least, most time.Duration) {
	t.Helper()
	before := h.Now()
	<-time.After(pass)
	if got := h.Now().Sub(before); got < least || got > most {
		t.Fatalf("in %v the match clock moved by %v, want %v to %v", pass, got, least, most)
	}
}

func TestProcessesWhoseClocksDifferKeepOneMatchClock(t *testing.T) {
	for _, apart := range []time.Duration{time.Second, 10 * time.Second, -10 * time.Second, time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			store, other := clockStore(t), new(clocktest.Clock)
			other.Step(apart)
			first, _ := beating(t, store, new(clocktest.Clock))
			<-time.After(time.Second)
			second, _ := beating(t, store, other)
			for range 60 {
				wantAdvance(t, first, time.Second, 990*time.Millisecond, 1010*time.Millisecond)
			}
			if gap := first.Now().Sub(second.Now()).Abs(); gap > time.Second {
				t.Errorf("with clocks %v apart, the match clocks are %v apart", apart, gap)
			}
			if off := second.Wall(second.Now()).Sub(other.Now()).Abs(); off > lagSlack {
				t.Errorf("deadlines are shown %v off", off)
			}
		})
	}
}

func TestAProcessThatWasCutOffTakesUpTheOthersClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := clockStore(t)
		other, _ := beating(t, store, new(clocktest.Clock))
		h, stop := beating(t, store, new(clocktest.Clock))
		stop()
		<-time.After(time.Minute)
		err := records.View(t.Context(), store, func(tx *records.Tx) error {
			if off := h.time.within(tx).Sub(other.Now()).Abs(); off > 50*time.Millisecond {
				t.Errorf("its clock is %v off", off)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}

func TestSteppingTheTimeOfDayLeavesTheMatchClockAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := new(clocktest.Clock)
		h, _ := beating(t, clockStore(t), source)
		for _, step := range []time.Duration{time.Hour, -time.Hour, -time.Hour, time.Hour} {
			closes := h.Now().Add(10 * time.Second)
			source.Step(step)
			if left := h.Wall(closes).Sub(source.Now()); left.Round(time.Second) != 10*time.Second {
				t.Errorf("after a step of %v, a vote of 10 s is shown with %v left", step, left)
			}
			<-time.After(10 * time.Second)
			if off := h.Now().Sub(closes).Abs(); off > lagSlack {
				t.Errorf("after a step of %v, a vote of 10 s closes %v off", step, off)
			}
		}
	})
}

func TestTheMatchClockGoesOnFromWhereItStopped(t *testing.T) {
	for _, step := range []time.Duration{0, 24 * time.Hour, -24 * time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			store, source := clockStore(t), new(clocktest.Clock)
			h, stop := beating(t, store, source)
			<-time.After(time.Minute)
			stop()
			stopped := h.Now()
			<-time.After(time.Hour)
			source.Step(step)
			h, _ = beating(t, store, source)
			if lost := stopped.Sub(h.Now()); lost < 0 || lost > outage {
				t.Errorf("after a step of %v the clock is %v behind where it stopped", step, lost)
			}
		})
	}
}

func TestAFullDiskStopsTheClockThoughHeartbeatsFit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &tightDisk{Store: clockStore(t)}
		h, _ := beating(t, disk, new(clocktest.Clock))
		disk.full.Store(true)
		if h.opts.Store.Commit(t.Context(), []storage.Write{{Key: "match/m", New: make([]byte, 1000)}}) == nil {
			t.Fatal("the move was saved")
		}
		wantAdvance(t, h, 3*time.Minute, -outage, 0)
		if !h.StoreFailing() {
			t.Error("the store passes for healthy")
		}

		// Another process, to which the store seems well, does not end that turn either.
		other, _ := beating(t, disk, new(clocktest.Clock))
		m := &records.Match{ID: "m", Turns: []records.Turn{{Deadline: other.Now()}}}
		<-time.After(3 * time.Minute)
		other.time.extend(m)
		if left := m.Turns[0].Deadline.Sub(other.Now()); left < retryTime/2 {
			t.Errorf("the other process leaves %v", left)
		}
	})
}

func TestTheClockRunsAgainOnceThereIsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &tightDisk{Store: clockStore(t)}
		h, _ := beating(t, disk, new(clocktest.Clock))
		disk.full.Store(true)
		if h.opts.Store.Commit(t.Context(), []storage.Write{{Key: "large", New: make([]byte, 1000)}}) == nil {
			t.Fatal("the commit was made")
		}
		wantAdvance(t, h, time.Minute, -outage, 0)
		disk.full.Store(false)
		wantAdvance(t, h, time.Minute, time.Minute-outage, time.Minute)
		if probe, err := disk.Get(t.Context(), "meta/probe"); h.StoreFailing() || probe != nil || err != nil {
			t.Errorf("failing: %v, with %d bytes of probe left (%v)", h.StoreFailing(), len(probe), err)
		}
	})
}

func TestADamagedClockRecordEndsNoTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := clockStore(t)
		deadline := records.Unix(time.Now().Add(-24 * time.Hour)) // after a day of downtime
		err := records.Update(t.Context(), store, func(tx *records.Tx) error {
			records.MatchQueue.Move(tx, "m", 0, deadline)
			records.Key[string](records.UptimeKey).Put(tx, "damaged")
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if h, _ := beating(t, store, new(clocktest.Clock)); deadline.Sub(h.Now()) != retryTime {
			t.Errorf("%v is left", deadline.Sub(h.Now()))
		}
	})
}
