package bot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// crowd is people who do things at random: what a match waits for, what an old
// message offers, and what no message ever did.
type crowd struct {
	*stage
	rng    *rand.Rand
	people []playtest.Person
	// seen has every version of a message that was an answer.
	seen []Message
}

func oneOf[T any](rng *rand.Rand, all ...T) T { return all[rng.IntN(len(all))] }

// The stage fails the test on an apology, which is logged as an error, on an
// interaction without an answer, and on a message that Discord would refuse. The
// seed fixes what people try, but the bot draws its own secrets and seats.
func TestACrowdActingAtRandomBreaksNothing(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := open(t, hostingEveryGame())
			c := &crowd{stage: s, rng: rand.New(rand.NewPCG(seed, 0))}
			for _, p := range []playtest.Person{s.Alex, s.Sam, s.Riley, s.Jordan} {
				s.Home.SetNick(p.Person, strings.Repeat("*_", 16))
				c.people = append(c.people, p, p, p.In(s.Red))
			}
			c.people = append(c.people, s.Kai, s.Noor, s.Sam.InDM())
			s.Away.Rename(strings.Repeat("|", 100))
			c.take(s.Alex.Person.Slash(s.General.Channel, "help", nil))
			for range 600 {
				c.act()
			}
			c.checkIndexes()

			s.skip(3 * 24 * time.Hour)
			s.eventually("every match has ended", func() bool { s.skip(time.Hour); return len(c.live()) == 0 })
			c.checkIndexes()
			s.skip(100 * 24 * time.Hour)
			s.eventually("every match is deleted", func() bool { return len(c.listed("match/")) == 0 })
			c.checkIndexes()
		})
	}
}

func (c *crowd) act() {
	p := oneOf(c.rng, c.people...)
	switch n := c.rng.IntN(200); {
	case n < 20:
		c.begin(p)
	case n < 85:
		c.advance()
	case n < 150:
		c.click(p)
	case n < 175:
		c.forge(p)
	case n < 192:
		c.slash(p, oneOf(c.rng, "board", "resign", "stats", "history", "leaderboard", "profile", "privacy", "settings", "daily", "daily game:needle",
			"move text:accept", "move text:cancel", "move text:next", "move text:digits", "move text:resign", "move text:1", "guess text:1234"), nil)
	case n < 199:
		c.skip(oneOf(c.rng, 6*time.Second, 21*time.Second, 21*time.Second, time.Minute, 4*time.Minute))
	default:
		c.restart()
	}
}

// take waits for the answer to an action, unless a client could not have sent it.
func (c *crowd) take(action *playground.Action, err error) (answer playtest.Answer) {
	if err != nil {
		return answer
	}
	if answer = c.Await(action, nil); len(pressable(answer.Message)) > 0 {
		c.seen = append(c.seen, answer.Message)
	}
	return answer
}

func (c *crowd) slash(p playtest.Person, line string, args Args) {
	c.take(p.Person.Slash(p.Here.Channel, line, args))
}

func (c *crowd) begin(p playtest.Person) {
	info := oneOf(c.rng, everyGame()...).Info()
	variant := oneOf(c.rng, info.Variants...)
	args := Args{"pace": oneOf(c.rng, "live", "live", "slow")}
	if info.Series && c.rng.IntN(3) == 0 {
		args["first_to"] = "2"
	}
	if c.rng.IntN(3) == 0 {
		args["game"] = info.ID + "/" + variant.ID
		c.slash(p, oneOf(c.rng, "versus invite", "versus invite team:me", "versus channel opponent:"+c.Red.ID), args)
		return
	}
	for name, value := range variant.Options {
		args[name] = value
	}
	how := []string{"difficulty:easy", "open:true", "opponent:" + oneOf(c.rng, c.people...).ID}
	if info.ID == "mastermind" && variant.ID == "classic" {
		how = append(how, "role:codemaker", "role:watch", "role:demo colors:5 length:3")
	}
	c.slash(p, info.ID+" "+oneOf(c.rng, how...), args)
}

// advance has someone do what a match waits for.
func (c *crowd) advance() {
	live := c.live()
	if len(live) == 0 {
		return
	}
	scene := c.peek(oneOf(c.rng, live[max(0, len(live)-3):]...).ID)
	m := scene.Match
	for _, i := range c.rng.Perm(len(c.people)) {
		p := c.people[i]
		seat := m.SeatOf(p.ID, p.Here.ID)
		switch here := m.Board(p.Here.ID) != nil; {
		case m.Phase == records.Invited && m.Code != "":
			c.slash(p, "versus join", Args{"code": m.Code})
		case m.Phase == records.Invited && here && p.ID != m.Creator:
			c.slash(p, "move text:accept", nil)
		case m.Turn(seat) != nil && m.Sides[seat].Channel == p.Here.ID:
			c.slash(p, "move", Args{"text": suggest(scene, seat, games.Easy)})
		default:
			continue
		}
		return
	}
}

// pressable returns the controls of a message, without its links.
func pressable(m Message) []playground.Control {
	return slices.DeleteFunc(m.Controls(), func(c playground.Control) bool { return c.CustomID == "" })
}

// message picks a message, mostly a recent one, and someone who can see it.
func (c *crowd) message(p playtest.Person) (Message, playtest.Person) {
	m := oneOf(c.rng, c.seen[max(0, len(c.seen)-oneOf(c.rng, 1, 1, 5, 20, len(c.seen))):]...)
	if m.Private || c.rng.IntN(2) == 0 {
		p = c.people[slices.IndexFunc(c.people, func(p playtest.Person) bool { return p.ID == m.UserID || m.UserID == "" })]
	}
	return m, p
}

func (c *crowd) click(p playtest.Person) {
	m, p := c.message(p)
	control := oneOf(c.rng, pressable(m)...)
	var values []string
	if len(control.Items) > 0 {
		values = []string{oneOf(c.rng, control.Items...).Value}
	}
	// A review of four in a row thinks for seconds.
	if strings.Contains(control.CustomID, "review") && c.rng.IntN(4) > 0 {
		return
	}
	if answer := c.take(p.Person.ClickStale(m, control.CustomID, values...)); answer.Type == playground.OpenForm {
		c.take(p.Person.Submit(answer.Action, oneOf(c.rng, "1234", "50 50", "1 1", "resign", "`@everyone")))
	}
}

// forge sends a real control's id from another message, with a part replaced.
func (c *crowd) forge(p playtest.Person) {
	part := func() string {
		return oneOf(c.rng, strings.Split(oneOf(c.rng, pressable(oneOf(c.rng, c.seen...))...).CustomID, ":")...)
	}
	from, p := c.message(p)
	parts := strings.Split(oneOf(c.rng, pressable(oneOf(c.rng, from, oneOf(c.rng, c.seen...)))...).CustomID, ":")
	parts[1+c.rng.IntN(len(parts)-1)] = oneOf(c.rng, part(), part(), "", "-1", "999999", "a/b", "**`", strings.Repeat("9", 50), oneOf(c.rng,
		"g", "submit", "accept", "decline", "cancel", "begin", "resign", "forsake", "concede", "withdraw", "next", "faster", "rematch", "show", "share", "peek"))
	id := strings.Join(parts, ":")
	c.take(p.Person.Forge(from, id[:min(len(id), 100)], oneOf(c.rng, nil, nil, nil, []string{part()})...))
}

func (c *crowd) listed(prefix string) []string {
	ids, err := records.Listed(c.t.Context(), c.bot.store, prefix)
	if err != nil {
		c.t.Fatal(err)
	}
	return ids
}

// live returns the matches that are not over, the latest last.
func (c *crowd) live() (live []*records.Match) {
	c.read(func(tx *records.Tx) {
		for e := range tx.Walk("match/") {
			if m := records.Decode[*records.Match](tx, e); m.Phase != records.Over {
				live = append(live, m)
			}
		}
	})
	slices.SortFunc(live, func(a, b *records.Match) int { return int(a.Began - b.Began) })
	return live
}

// checkIndexes saves every match afresh in an empty store, which must then have
// the same index entries as the real one.
func (c *crowd) checkIndexes() {
	c.t.Helper()
	fresh, err := storage.OpenFile(c.t.TempDir() + "/fresh.db")
	if err != nil {
		c.t.Fatal(err)
	}
	defer func() { _ = fresh.Close() }()
	got, matches := c.indexes(c.bot.store)
	err = records.Update(c.t.Context(), fresh, func(tx *records.Tx) error {
		for _, e := range matches {
			m := records.Decode[*records.Match](tx, e)
			if records.SaveMatch(tx, m, records.Entries{}); m.Wake == 0 {
				c.t.Errorf("nothing will ever wake %s", e.Value)
			}
		}
		return nil
	})
	if want, _ := c.indexes(fresh); err != nil || !slices.Equal(got, want) {
		c.t.Errorf("the indexes are\n%v\nand the matches call for\n%v (%v)", got, want, err)
	}
}

// indexes reads a store as of one moment. Ids in a list are sorted.
func (c *crowd) indexes(store storage.Store) (indexes []string, matches []storage.Entry) {
	for e, err := range store.Snapshot(c.t.Context()) {
		if err != nil {
			c.t.Fatal(err)
		}
		switch parts := strings.Split(e.Key, "/"); {
		case parts[0] == "match":
			matches = append(matches, e)
		case parts[0] == "live", parts[0] == "code", strings.HasPrefix(e.Key, "due/match/"),
			len(parts) > 2 && slices.Contains([]string{"live", "match", "shows", "puzzles"}, parts[2]):
			ids := strings.Split(strings.Trim(string(e.Value), "[]"), ",")
			indexes = append(indexes, fmt.Sprintln(e.Key, slices.Sorted(slices.Values(ids))))
		}
	}
	return indexes, matches
}
