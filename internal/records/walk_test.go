package records

import (
	"fmt"
	"slices"
	"testing"
)

func TestListingAndSweepingCrossBatches(t *testing.T) {
	for _, n := range []int{0, Batch, 2*Batch + 1} {
		store := newStore(t)
		var want []string
		err := Update(t.Context(), store, func(tx *Tx) error {
			for i := range n {
				want = append(want, fmt.Sprintf("%04d", i))
				Key[bool]("a/"+want[i]).Put(tx, true)
			}
			Key[bool]("a0").Put(tx, true)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Listed(t.Context(), store, "a/"); err != nil || !slices.Equal(got, want) {
			t.Errorf("of %d keys, %d are listed: %v", n, len(got), err)
		}
		err = Sweep(t.Context(), store, "a/", func(tx *Tx, rest string) { tx.Delete("a/" + rest) })
		if left := dump(t, store); err != nil || !slices.Equal(left, []string{"a0=true"}) {
			t.Errorf("sweeping %d keys leaves %q: %v", n, left, err)
		}
	}
}

func TestNextGuildVisitsEachServerOnce(t *testing.T) {
	store := newStore(t)
	want := []string{"1", "10", "100", "11", "9"}
	err := Update(t.Context(), store, func(tx *Tx) error {
		for _, guild := range append(want, "") {
			Meet(tx, guild, "7", "Ann", "ann")
			SettingsKey(guild).Put(tx, Settings{})
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	err = View(t.Context(), store, func(tx *Tx) error {
		for guild := NextGuild(tx, ""); guild != ""; guild = NextGuild(tx, guild) {
			got = append(got, guild)
		}
		return nil
	})
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("visited %q, want %q: %v", got, want, err)
	}
}
