package commands

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// overload has the door see many slow interactions, until relief is called.
func (d *door) overload() (relief func()) {
	var served []func()
	for range manyInHand + 1 {
		served = append(served, d.watch(time.Now().Add(-time.Second)))
	}
	served[0]()
	return served[1]
}

func TestNewMatchesWaitOutAnOverloadInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d door
		d.watch(time.Now().Add(-time.Minute))()
		if d.shut() {
			t.Fatal("one slow answer shuts the door")
		}
		relief := d.overload()
		admitted := make(chan int, 3*doorWidth)
		for i := range cap(admitted) {
			go func() {
				pass, err := d.wait(t.Context())
				if err != nil {
					t.Error(err)
					return
				}
				admitted <- i / doorWidth
				time.Sleep(time.Second)
				pass()
			}()
			synctest.Wait()
		}
		time.Sleep(doorWait / 2)
		if relief(); len(admitted) > 0 || !d.shut() {
			t.Fatalf("%d went in during the overload, or a newcomer could overtake them", len(admitted))
		}
		for i := range cap(admitted) {
			if batch := <-admitted; batch != i/doorWidth {
				t.Errorf("number %d to go in came with batch %d", i, batch)
			}
		}
		if time.Sleep(time.Minute); d.shut() {
			t.Error("the door stays shut")
		}
	})
}

func TestAnOverloadThatLastsTurnsNewMatchesAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d door
		d.overload()
		began := time.Now()
		if _, err := d.wait(t.Context()); !errors.Is(err, errBusy) || time.Since(began) != doorWait || len(d.places) > 0 {
			t.Errorf("got %v after %v, with %d places taken", err, time.Since(began), len(d.places))
		}
	})
}
