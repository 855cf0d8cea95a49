package format

import (
	"encoding/json"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBracketsKeepTheirRules(t *testing.T) {
	for kind, lives := range map[Kind]int{Knockout: 1, DoubleKnockout: 2} {
		t.Run(string(kind), rapid.MakeCheck(func(t *rapid.T) {
			e := newEvening(t, kind, 64)
			byes := 1<<bits.Len(uint(e.s.Entrants-1)) - e.s.Entrants
			for _, tie := range e.s.Bracket() {
				if tie.Stage == Main && tie.Round == 1 && (tie.Last() == Bye) != (int(tie.A) <= byes) {
					t.Fatalf("with %d byes: %+v", byes, tie)
				}
			}
			e.play(func() {})
			losses, drawn := map[Entrant]int{}, map[[2]Entrant]game{}
			for _, g := range e.games {
				pair := [2]Entrant{min(g.First, g.Second), max(g.First, g.Second)}
				before := drawn[pair]
				delete(drawn, pair)
				switch {
				case losses[g.First] >= lives || losses[g.Second] >= lives:
					t.Fatalf("someone in %+v was out", g)
				case g.Game != before.Game+1 || g.Game > 4 || g.Decider != (g.Game == 4) || !g.Decider && g.First == before.First:
					t.Fatalf("%+v follows %+v", g, before)
				case g.result == BothAbsent:
					losses[g.First], losses[g.Second] = lives, lives
				case g.result == Draw && !g.Decider:
					drawn[pair] = g
				case g.result == FirstWon || g.result == SecondAbsent:
					losses[g.Second]++
				default:
					losses[g.First]++
				}
			}
			for _, row := range e.s.Standings() {
				champion := row.Entrant == e.s.Champion()
				if !row.Left && (losses[row.Entrant] < lives) != champion || row.Out == champion {
					t.Fatalf("%+v lost %d, and %d is champion", row, losses[row.Entrant], e.s.Champion())
				}
			}
		}))
	}
}

func TestFavouritesFinishInTheirOrder(t *testing.T) {
	for kind, places := range map[Kind][]int{
		Knockout: {1, 2, 3, 3, 5, 5, 5, 5}, DoubleKnockout: {1, 2, 3, 4, 5, 5, 7, 7}, RoundRobin: {1, 2, 3, 4, 5, 6, 7, 8},
	} {
		s := start(t, kind, 8)
		for !s.Over() {
			s.Report(s.Open()[0].ID, favourite(s.Open()[0]))
		}
		for i, row := range s.Standings() {
			if int(row.Entrant) != i+1 || row.Place != places[i] {
				t.Errorf("%s: row %d is %+v", kind, i+1, row)
			}
		}
	}
}

func TestTheDecidersSidesAreByLot(t *testing.T) {
	outcomes := map[[2]Entrant]int{}
	for seed := range uint64(200) {
		s, _ := New(Knockout, 2, seed)
		opener := s.Open()[0].First
		for !s.Over() {
			s.Report(s.Open()[0].ID, Draw)
		}
		outcomes[[2]Entrant{opener, s.Champion()}]++
	}
	for _, outcome := range [][2]Entrant{{1, 1}, {1, 2}, {2, 1}, {2, 2}} {
		if outcomes[outcome] < 30 {
			t.Fatalf("openers and champions: %v", outcomes)
		}
	}
}

func TestRoundRobinKeepsItsRules(t *testing.T) {
	check := func(most int) func(*rapid.T) {
		return func(t *rapid.T) {
			e := newEvening(t, RoundRobin, most)
			n := e.s.Entrants
			e.play(func() {
				met, busy := e.s.met(), e.s.busy()
				for a := 1; a <= n; a++ {
					for b := 1; b < a; b++ {
						if !met[a][b] && !busy[a] && !busy[b] {
							t.Fatalf("%d and %d are free and have not met", a, b)
						}
					}
				}
			})
			lead, inRound := make([]int, n+1), map[[2]int]bool{}
			for _, m := range e.s.Meetings {
				lead[m.A]++
				lead[m.B]--
				inRound[[2]int{m.Number, int(m.A)}], inRound[[2]int{m.Number, int(m.B)}] = true, true
			}
			if len(e.s.Meetings) != n*(n-1)/2 || len(inRound) != n*(n-1) || slices.Max(lead) > 1 || slices.Min(lead) < -1 {
				t.Fatalf("meetings %v, starts ahead %v", e.s.Meetings, lead)
			}
		}
	}
	t.Run("small", rapid.MakeCheck(check(11)))
	t.Run("large", rapid.MakeCheck(check(64)))
}

// canPair tries every way to pair the field, in which 0 stands for the bye.
func canPair(field []int, allowed func(a, b int) bool) bool {
	for i := 1; i < len(field); i++ {
		if allowed(field[0], field[i]) && canPair(slices.Concat(field[1:i], field[i+1:]), allowed) {
			return true
		}
	}
	return len(field) == 0
}

func TestSwissKeepsItsRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := newEvening(t, Swiss, 64)
		e.play(func() {})
		checkSwiss(e)
		lead := make([]int, e.s.Entrants+1)
		for _, g := range e.games {
			lead[g.First]++
			lead[g.Second]--
			if e.flawless() && (slices.Max(lead) > 2 || slices.Min(lead) < -2) {
				t.Fatalf("starts ahead: %v", lead)
			}
		}
		if e.flawless() && e.s.Round() != e.s.Rounds {
			t.Fatalf("%d of %d rounds were played", e.s.Round(), e.s.Rounds)
		}
	})
}

func TestSwissGoesOnWhileAPairingExists(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := newEvening(t, Swiss, 12)
		e.s.Rounds = 20
		e.play(func() {})
		checkSwiss(e)
		var field []int
		for who := e.s.Entrants; who > 0; who-- {
			if e.s.present(Entrant(who)) {
				field = append(field, who)
			}
		}
		met, enough := e.s.met(), len(field) > 1
		if len(field)%2 == 1 {
			field = append(field, 0)
		}
		if enough && canPair(field, func(a, b int) bool { return !met[a][b] }) {
			t.Fatalf("%v could be paired after %v", field, e.s.Meetings)
		}
	})
}

func checkSwiss(e *evening) {
	met, rows := map[[2]Entrant]bool{}, e.s.Standings()
	for _, m := range e.s.Meetings {
		pair := [2]Entrant{min(m.A, m.B), max(m.A, m.B)}
		if met[pair] {
			e.Fatalf("%v twice, where 0 is the bye", pair)
		}
		met[pair] = true
	}
	for i, row := range rows {
		if !row.Left && row.Wins+row.Draws+row.Losses+row.Byes != e.s.Round() {
			e.Fatalf("%+v after %d rounds", row, e.s.Round())
		}
		key := func(r Standing) []float64 { return []float64{r.Points, r.Buchholz, r.SonnebornBerger} }
		if i > 0 && !row.Left && slices.Compare(key(rows[i-1]), key(row)) < 0 {
			e.Fatalf("%+v ranks above %+v", rows[i-1], row)
		}
	}
}

func TestMatchingAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			n := 2 * rapid.IntRange(1, 7).Draw(t, "pairs")
			edges := map[[2]int]bool{}
			seed := State{Seed: rapid.Uint64().Draw(t, "graph")}
			field := make([]int, n)
			for a := range n {
				field[a] = a
				for b := range a {
					edge := seed.lot(a*n+b) && seed.lot(1000+a*n+b)
					edges[[2]int{a, b}], edges[[2]int{b, a}] = edge, edge
				}
			}
			allowed := func(a, b int) bool { return edges[[2]int{a, b}] }
			pairs := matchAll(n, allowed, func(_ int, free []int) { slices.Reverse(free) })
			paired := map[int]bool{}
			for _, pair := range pairs {
				if edges[pair] {
					paired[pair[0]], paired[pair[1]] = true, true
				}
			}
			if exists := canPair(field, allowed); exists != (pairs != nil) || exists && len(paired) != n {
				t.Fatalf("got %v from %v", pairs, edges)
			}
		}
	})
}

func TestSwissPairsByScoreAndBreaksTies(t *testing.T) {
	s := start(t, Swiss, 5)
	s.Rounds = 2
	beat(t, s, 1, 3) // 5 has the bye
	beat(t, s, 4, 2)
	beat(t, s, 4, 1) // 3 has the bye
	beat(t, s, 2, 5)
	var got [][4]float64
	for _, row := range s.Standings() {
		got = append(got, [4]float64{float64(row.Entrant), row.Points, row.Buchholz, row.SonnebornBerger})
	}
	if want := [][4]float64{{4, 2, 2, 2}, {1, 1, 3, 1}, {2, 1, 3, 1}, {3, 1, 1, 0}, {5, 1, 1, 0}}; !slices.Equal(got, want) {
		t.Errorf("seed, points, Buchholz and Sonneborn-Berger are %v, want %v", got, want)
	}
}

func TestArenaKeepsItsRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := newEvening(t, Arena, 64)
		left := rapid.IntRange(0, 200).Draw(t, "steps")
		e.play(func() {
			switch left--; {
			case left < 0:
				e.s.TimeUp()
				return
			case left%7 == 0:
				e.s.Pause(e.anyone())
			case left%3 == 0:
				e.s.Resume(e.anyone())
			case left%20 == 0:
				e.s.Join()
			}
			waiting := slices.DeleteFunc(e.s.Standings(), func(r Standing) bool { return r.Playing || r.Paused || r.Left })
			if len(waiting) > 2 || len(waiting) == 2 && (e.s.repeats(waiting[0].Entrant, waiting[1].Entrant) < 2 || len(e.s.Open()) == 0) {
				t.Fatalf("%+v wait", waiting)
			}
		})
		if len(e.s.Left) > 0 {
			return // their walkovers are not among the games
		}
		history := map[Entrant]string{}
		for _, g := range e.games {
			marks := map[Result]string{FirstWon: "WL", SecondAbsent: "WL", SecondWon: "LW", FirstAbsent: "LW", Draw: "DD", BothAbsent: "LL"}[g.result]
			history[g.First] += marks[:1]
			history[g.Second] += marks[1:]
		}
		for _, row := range e.s.Standings() {
			var want float64
			for i, mark := range history[row.Entrant] {
				points := map[rune]float64{'W': 2, 'D': 1}[mark]
				if strings.HasSuffix(history[row.Entrant][:i], "WW") {
					points *= 2
				}
				want += points
			}
			if row.Points != want {
				t.Fatalf("%s scores %v, want %v", history[row.Entrant], row.Points, want)
			}
		}
	})
}

func TestAnArenaFillsPausesAndCloses(t *testing.T) {
	s := start(t, Arena, 0)
	if s.Join() != 1 || s.Over() || s.Join() != 2 || !s.Pause(1) || s.Pause(1) {
		t.Fatalf("joining and pausing gave %+v", s)
	}
	beat(t, s, 1, 2)
	if len(s.Open()) != 0 || !s.Resume(1) || !s.Report(s.Open()[0].ID, BothAbsent) || len(s.Open()) != 0 {
		t.Fatalf("the paused or absent are paired: %+v", s.Open())
	}
	s.Resume(1)
	s.Resume(2)
	if !s.TimeUp() || s.TimeUp() || s.Over() || s.Join() != 0 {
		t.Fatal("time is not up once, with a game still open")
	}
	beat(t, s, 1, 2)
	if s.Champion() != 1 {
		t.Errorf("the champion is %d", s.Champion())
	}
}

func TestNobodyWinsIfEveryoneLeaves(t *testing.T) {
	for _, kind := range Kinds() {
		s := start(t, kind, 5)
		s.Withdraw(1, 2, 3, 4, 5)
		s.TimeUp()
		if !s.Over() || s.Champion() != 0 {
			t.Errorf("%s: over is %v, and the champion %d", kind, s.Over(), s.Champion())
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for kind, n := range map[Kind]int{Knockout: 1, Swiss: 257, RoundRobin: 65, Arena: -1, "ladder": 4} {
		if _, err := New(kind, n, 0); err == nil {
			t.Errorf("a %s of %d started", kind, n)
		}
	}
	s := start(t, Swiss, 4)
	if s.Report(1, Bye) || s.Report(99, Draw) || s.Withdraw(0, 5) || s.Join() != 0 || s.Pause(1) || s.TimeUp() {
		t.Error("a call that means nothing was taken")
	}
}

// BenchmarkResult loads the largest tournament of each format, reports a result and stores it.
func BenchmarkResult(b *testing.B) {
	for _, kind := range Kinds() {
		b.Run(string(kind), func(b *testing.B) {
			var stored []byte
			s, largest := start(b, kind, kind.Limit()), 0
			for b.Loop() {
				if s.Over() {
					s = start(b, kind, kind.Limit())
				}
				p := s.Open()[0]
				s.Report(p.ID, favourite(p))
				stored, _ = json.Marshal(s)
				s, largest = new(State), max(largest, len(stored))
				if err := json.Unmarshal(stored, s); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(largest), "bytes-stored")
		})
	}
}

func BenchmarkSwissRoundOf256(b *testing.B) {
	s := start(b, Swiss, 256)
	for s.Round() < s.Rounds {
		s.Report(s.Open()[0].ID, favourite(s.Open()[0]))
	}
	for b.Loop() {
		s.Meetings = s.Meetings[:7*128]
		s.advance()
	}
}
