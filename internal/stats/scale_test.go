//go:build unix

package stats

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats/glicko"
	"github.com/parlor/parlor/internal/testing/pgtest"
	"github.com/parlor/parlor/storage"
)

// BenchmarkScale measures one server at three sizes: the reads of the first page
// of its leaderboard for the very last player and for one in the middle, and the commit
// of a rated match between two of its players during a season.
func BenchmarkScale(b *testing.B) {
	for _, backend := range []string{"bbolt", "postgres"} {
		for _, size := range []int{1000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", backend, size), func(b *testing.B) {
				if backend == "bbolt" {
					w := newWorld(b)
					w.measure(b, w.crowd(size))
					return
				}
				url := pgtest.URL(b)
				store, err := storage.OpenPostgres(b.Context(), url)
				w := worldOn(b, store, err)
				ranked := w.crowd(size)
				pgtest.Exec(b, url, "VACUUM ANALYZE parlor") // as autovacuum would have by then
				w.measure(b, ranked)
			})
		}
	}
}

// cpu is the time that this process has run, which other load hardly changes.
func (w *world) cpu() time.Duration {
	var usage syscall.Rusage
	w.must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// loop runs a benchmark, and reports this process's CPU time for a run, and how long
// the median and the slowest run took. The first pages are the slowest, since a
// count visits every key until the store has remembered runs of them.
func (w *world) loop(b *testing.B, run func()) {
	var took []time.Duration
	cpu := w.cpu()
	for b.Loop() {
		began := time.Now()
		run()
		took = append(took, time.Since(began))
	}
	b.ReportMetric((w.cpu()-cpu).Seconds()*1000/float64(b.N), "cpu-ms/op")
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)-1].Seconds()*1000, "slowest-ms")
}

func (w *world) measure(b *testing.B, ranked []string) {
	debug.FreeOSMemory() // so that clearing up after the filling is not measured
	for _, rank := range []int{len(ranked), len(ranked) / 2} {
		b.Run(fmt.Sprint("page-at-rank-", rank), func(b *testing.B) {
			top := Leaderboard{home, classic, Players, AllTime, w.now}
			w.loop(b, func() {
				read(w, func(tx *records.Tx) int {
					rows, _ := top.Rows(tx, 0, 10)
					for _, row := range rows {
						records.MemberKey(home, row.ID).Get(tx)
					}
					own, _ := top.Find(tx, ranked[rank-1])
					if own.Rank > 10_000 {
						return 0
					}
					return top.Above(tx, own, 10_000)
				})
			})
		})
	}
	b.Run("finish", func(b *testing.B) {
		w.nextSeason()
		rng := rand.New(rand.NewPCG(1, 2))
		w.loop(b, func() {
			i := rng.IntN(len(ranked) - 1)
			m := w.match(classic, person(ranked[i], games.Win), person(ranked[i+1], games.Loss))
			w.update(func(tx *records.Tx) { Record(tx, m, infos["lines"]) })
		})
	})
}

// crowd fills the store with players who each have a name, a settled rating and
// a place in every period, and returns them best first.
func (w *world) crowd(size int) (ranked []string) {
	rng := rand.New(rand.NewPCG(3, 4))
	entries := map[string][]byte{}
	encoded := func(data []byte, err error) []byte {
		w.must(err)
		return data
	}
	for i := range size {
		o := owner{guild: home, id: strconv.Itoa(1e8+i) + "000000000"}
		r := &Rating{Rating: glicko.Rating{Value: 1500 + 200*rng.NormFloat64(), Deviation: 80, Volatility: 0.06}}
		for matches := range 8 {
			r.plot(matches, w.now)
		}
		card := Card{Peers: Tally{Won: 4, Lost: 3}, Rating: r, Standings: map[Kind]map[Period]Standing{Players: {}}}
		for _, period := range []Period{AllTime, Month, Week} {
			s := Standing{Span: period.span(w.now), Games: 7, Sum: rng.IntN(15)}
			s.Order = s.order(Players, period, r, false)
			card.Standings[Players][period] = s
			entries[string(o.place(classic, Players, s))] = encoded(json.Marshal(true))
		}
		entries[string(o.card(classic))] = encoded(json.Marshal(card))
		entries[string(records.MemberKey(home, o.id))] = encoded(json.Marshal(records.Member{Name: fmt.Sprint("Player ", i)}))
	}
	allTime := places(home, classic, Players, string(AllTime))
	w.must(w.store.Replace(w.Context(), func(yield func(storage.Entry, error) bool) {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if strings.HasPrefix(key, allTime) {
				ranked = append(ranked, lastPart(key))
			}
			if !yield(storage.Entry{Key: key, Value: entries[key]}, nil) {
				return
			}
		}
	}))
	return ranked
}
