package records

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestADamagedValueIsSetAsideHoweverItIsRead(t *testing.T) {
	refused := errors.New("refused")
	for _, text := range []string{"{", "[1]", "1x"} {
		read := func(tx *Tx) error {
			if n, found := a.Find(tx); found || n != 0 || b.Get(tx) != 2 {
				t.Errorf("%s reads as %d, %v, and its neighbour as %d", text, n, found, b.Get(tx))
			}
			return nil
		}
		walk := func(tx *Tx) error {
			if got := maps.Collect(Values[int](tx, "test/")); !maps.Equal(got, map[string]int{"b": 2}) {
				t.Errorf("walked %v", got)
			}
			return nil
		}
		for _, look := range []func(*Tx) error{read, walk} {
			for _, how := range []string{"view", "update", "refusal"} {
				store := newStore(t)
				putRaw(t, store, string(a), text)
				putRaw(t, store, string(b), "2")
				switch how {
				case "view":
					must(t, View(t.Context(), store, func(tx *Tx) error { defer b.Put(tx, 3); return look(tx) }))
				case "update":
					must(t, Update(t.Context(), store, look))
				default:
					err := Update(t.Context(), store, func(tx *Tx) error { defer b.Put(tx, 3); return errors.Join(look(tx), refused) })
					if !errors.Is(err, refused) {
						t.Errorf("got %v", err)
					}
				}
				wantDump(t, store, `damaged/test/a="`+text+`"`, "test/b=2")
			}
		}
	}
}

func TestADamagedValueCanBeWrittenOver(t *testing.T) {
	store := newStore(t)
	putRaw(t, store, string(a), "{")
	update(t, store, func(tx *Tx) { a.Put(tx, a.Get(tx)+1) })
	wantDump(t, store, `damaged/test/a="{"`, "test/a=1")
}

func TestAValueThatWasMendedMeanwhileStays(t *testing.T) {
	store := newStore(t)
	putRaw(t, store, string(a), "{")
	must(t, View(t.Context(), store, func(tx *Tx) error {
		a.Get(tx)
		update(t, store, func(other *Tx) { a.Put(other, 5) })
		return nil
	}))
	wantDump(t, store, "test/a=5")
}

func TestMalformedWakeupsAreSetAside(t *testing.T) {
	for _, q := range []Queue{MatchQueue, ChoreQueue} {
		malformed := []string{"", "!", "soon/a/b", "0/a/b", "00000000000000/a/b", "-0000000000001/a/b", "+0000000000001/a/b",
			"000000000000001/a/b", "00000000000001", "00000000000001/", "!" + strings.Repeat("é", 500)}
		if q == ChoreQueue {
			malformed = append(malformed, "00000000000001/erase")
		}
		store := newStore(t)
		for _, rest := range malformed {
			putRaw(t, store, "due/"+string(q)+"/"+rest, "true")
		}
		update(t, store, func(tx *Tx) { q.Move(tx, "a/b", 0, 7) })
		for _, limit := range []int{1, 9} {
			must(t, View(t.Context(), store, func(tx *Tx) error {
				if got := q.Next(tx, limit); !slices.Equal(got, []Wakeup{{7, "a/b"}}) {
					t.Errorf("the first %d of %s are %v", limit, q, got)
				}
				return nil
			}))
		}
		update(t, store, func(tx *Tx) {
			if left, aside := tx.Count(Under("due/")), tx.Count(Under(damagedPrefix)); left != 1 || aside != len(malformed) {
				t.Errorf("%s has %d keys left, and %d set aside", q, left, aside)
			}
		})
	}
}

func TestSetAsideRecordsGoWithWhoeverTheyName(t *testing.T) {
	store := newStore(t)
	for key, text := range map[string]string{"user/7/profile": "{", "guild/1/member/7": "{", "match/m": `{"user":"7"`, "user/77/profile": "{"} {
		putRaw(t, store, key, text)
		update(t, store, func(tx *Tx) { tx.SetAside(key) })
	}
	must(t, DeleteSetAside(t.Context(), store, "7"))
	wantDump(t, store, `damaged/user/77/profile="{"`)
}
