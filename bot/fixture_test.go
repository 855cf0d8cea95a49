package bot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/archive"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/storage"
)

// Each folder testdata/format-N holds an export and a bbolt file that a release
// wrote. They stand for the data that operators have, so they are never changed.
func releasedFormats(t *testing.T) []string {
	t.Helper()
	folders, _ := filepath.Glob("testdata/format-*")
	if !slices.Contains(folders, fmt.Sprint("testdata/format-", records.Format)) {
		t.Fatalf("there is no data of format %d: PARLOR_UPDATE_GOLDEN=1 adds it", records.Format)
	}
	return folders
}

func exportOf(t *testing.T, store storage.Store) []byte {
	t.Helper()
	var export bytes.Buffer
	if err := archive.Export(t.Context(), store, &export, nil); err != nil {
		t.Fatal(err)
	}
	return export.Bytes()
}

// importInto makes a bbolt file of an export, and returns what that exports.
func importInto(t *testing.T, path string, export []byte) []byte {
	t.Helper()
	store, err := records.Open(t.Context(), StorageConfig{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { must(t, store.Close()) }()
	must(t, store.Replace(t.Context(), archive.Read(bytes.NewReader(export), records.CheckEntry, nil)))
	return exportOf(t, store)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAReleasedDatabaseFileOpensWhole(t *testing.T) {
	t.Parallel()
	for _, folder := range releasedFormats(t) {
		scratch := t.TempDir()
		must(t, os.CopyFS(scratch, os.DirFS(folder)))
		export, err := os.ReadFile(filepath.Join(scratch, "export.jsonl"))
		must(t, err)
		importInto(t, filepath.Join(scratch, "imported.db"), export)
		opened := migrated(t, filepath.Join(scratch, "parlor.db"))
		if !bytes.Equal(opened, migrated(t, filepath.Join(scratch, "imported.db"))) {
			t.Errorf("in %s, the file and the export hold different data", folder)
		}
		for _, key := range regexp.MustCompile(`(?m)^\{"key":"[^"]+",`).FindAll(export, -1) {
			if !bytes.Contains(opened, key) {
				t.Errorf("in %s, the migration loses %s", folder, key)
			}
		}
	}
}

// migrated opens a bbolt file as the bot would, and returns its export.
func migrated(t *testing.T, path string) []byte {
	t.Helper()
	store, err := records.Open(t.Context(), StorageConfig{Path: path})
	must(t, err)
	defer func() { must(t, store.Close()) }()
	must(t, records.Prepare(t.Context(), store))
	return exportOf(t, store)
}

func TestReleasedMatchesArePlayedToTheEnd(t *testing.T) {
	t.Parallel()
	for _, folder := range releasedFormats(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			export, err := os.ReadFile(filepath.Join(folder, "export.jsonl"))
			must(t, err)
			s := open(t, hostingEveryGame(), func(s *stage, _ *playground.Options) { importInto(t, s.path, export) })
			var stored []*records.Match
			s.read(func(tx *records.Tx) {
				for _, e := range tx.Scan(records.Under("match/"), 1000) {
					stored = append(stored, records.Decode[*records.Match](tx, e))
				}
			})
			phases := make(map[string]bool)
			for _, m := range stored {
				phases[m.Game+" "+string(m.Phase)] = true
			}
			if want := 3 * len(usualGames()); len(phases) < want {
				t.Errorf("the data has only %v", phases)
			}
			s.Sam.Slash("leaderboard game:tictactoe").Public("Alex", "Sam")

			p := newPuppets(s)
			// Matches that need time to pass go last, since it passes for all.
			slices.SortStableFunc(stored, func(a, b *records.Match) int { return patienceFor(a) - patienceFor(b) })
			for _, m := range stored {
				sampled := sampleVariants(catalog.Catalog(s.bot.hosted).Game(m.Game))
				if m.Variant != "" && !slices.ContainsFunc(sampled, func(v games.Variant) bool { return v.ID == m.Variant }) {
					continue
				}
				final := p.playOut(m.ID)
				if m.Phase != records.Over && (final.End.Cause != records.Played && final.Mode != games.Demo) {
					t.Errorf("%s %s, stored as %s, ends as %+v", m.Game, m.Variant, m.Phase, final.End)
				}
				if final.Creator != "" {
					p.press(final.Creator, final.Sides[final.Home].Channel, control.Spell(control.Review, m.ID)).Privately("###")
				}
			}
			p.finishTournaments()
		})
	}
}

// finishTournaments plays each open tournament on, and requires a champion of it.
func (p *puppets) finishTournaments() {
	p.t.Helper()
	var ids []string
	p.read(func(tx *records.Tx) { ids = records.OpenTournaments(p.Home.ID).Get(tx) })
	for _, id := range ids {
		c := &cup{stage: p.stage, id: id}
		p.eventually("the tournament is over", func() bool {
			for _, m := range c.matches(underWay) {
				p.playOut(m.ID)
			}
			return c.record().Phase == records.Over
		})
		p.Sam.Slash("champions").Public(c.record().Name)
	}
}

func patienceFor(m *records.Match) int {
	switch {
	case m.ForShow():
		return 2
	case m.VoteTime != 0 && m.Phase == records.Live:
		return 1
	}
	return 0
}

// puppets works the controls of any match, for whoever is in it.
type puppets struct {
	*stage
	people   map[string]playtest.Person
	channels map[string]playtest.Channel
	presses  int
}

func newPuppets(s *stage) *puppets {
	p := &puppets{stage: s, people: make(map[string]playtest.Person), channels: make(map[string]playtest.Channel)}
	for _, person := range []playtest.Person{s.Alex, s.Sam, s.Riley, s.Jordan, s.Kai, s.Noor} {
		p.people[person.ID] = person
	}
	for _, channel := range []playtest.Channel{s.General, s.Games, s.Red, s.Blue, s.Lobby, s.Arena} {
		p.channels[channel.ID] = channel
	}
	return p
}

// press uses a control of a message that the stand-in no longer has.
func (p *puppets) press(user, channel, id string) playtest.Answer {
	p.t.Helper()
	if p.presses++; p.presses%100 == 0 {
		p.restart() // which forgets how many actions there were in this minute
	}
	person := p.people[user].In(p.channels[channel])
	return person.Forge(person.Slash("help").Privately(), id)
}

// agent is who acts for a side.
func (p *puppets) agent(side records.Side) string {
	if side.Kind == records.Person {
		return side.User
	}
	for user := range side.Voters {
		return user
	}
	return map[string]string{p.Red.ID: p.Riley.ID, p.Blue.ID: p.Jordan.ID, p.Games.ID: p.Sam.ID}[side.Channel]
}

// step makes one thing happen in a match.
func (p *puppets) step(id string) {
	p.t.Helper()
	scene := p.peek(id)
	m := scene.Match
	home := m.Sides[m.Home]
	waiting := slices.IndexFunc(m.Turns, func(t records.Turn) bool { return t.Think == 0 && t.Vote == nil })
	switch {
	case m.Phase == records.Over:
		return
	case m.Phase == records.Invited && m.Code != "":
		p.Kai.Slash("versus join", Args{"code": m.Code}).Public()
	case m.Phase == records.Invited:
		guest := m.Sides[1-m.Home]
		if guest.Kind == records.Vacant {
			guest = records.Side{Kind: records.Person, User: p.Jordan.ID, Channel: home.Channel}
		}
		p.press(p.agent(guest), guest.Channel, control.Spell(control.Accept, id)).Public()
	case m.Mode == games.Demo && m.Sides[0].Step > 1:
		p.press(m.Creator, home.Channel, control.Spell(control.Resign, id)).Public()
	case m.NextRound != 0 && !m.ForShow():
		p.press(p.agent(home), home.Channel, control.Spell(control.Next, id, fmt.Sprint(m.Round)))
	case waiting >= 0:
		seat := m.Turns[waiting].Seat
		press := control.Press{Match: id, Position: m.Position(), Action: games.Play, Value: suggest(scene, seat, games.Medium)}
		p.press(p.agent(m.Sides[seat]), m.Sides[seat].Channel, press.ButtonID(0))
	}
	p.eventually("the match moves on", func() bool {
		now := p.peek(id).Match
		if m.ForShow() || m.VoteTime != 0 && waiting < 0 && m.Phase == records.Live {
			p.skip(time.Second)
		}
		return now.Phase != m.Phase || !slices.Equal(now.Recent, m.Recent) || now.Position() != m.Position()
	})
}

func (p *puppets) playOut(id string) *records.Match {
	p.t.Helper()
	for p.peek(id).Match.Phase != records.Over {
		p.step(id)
	}
	return p.peek(id).Match
}

// TestEveryKindOfMatchSurvivesAnExport also writes the data of a new format.
func TestEveryKindOfMatchSurvivesAnExport(t *testing.T) {
	s := open(t, hostingEveryGame())
	p := newPuppets(s)
	// Slow clocks outlast the playing of all the other matches.
	begin := func(who playtest.Person, line string, steps int, options ...Args) string {
		answer := who.Slash(line, options...)
		id := s.matchID(answer.Message)
		for range steps {
			p.step(id)
		}
		s.skip(7 * time.Second)
		return id
	}
	s.Alex.Slash("season start name:Spring").Public()
	s.cup(Args{"name": "Opener"}, s.Alex, s.Sam).begin().playOut()
	for _, game := range usualGames() {
		p.playOut(begin(s.Alex, game.Info().ID+" opponent:Sam", 0))
	}
	p.playOut(begin(s.Kai, "needle", 0))
	p.playOut(begin(s.Kai, "daily game:needle", 0))
	p.playOut(begin(s.Kai, "tictactoe difficulty:learner", 0))
	p.playOut(begin(s.Riley.In(s.Red), "versus channel game:tictactoe", 0, Args{"opponent": s.Blue.ID}))
	s.Jordan.Click(s.Alex.Slash("tictactoe opponent:Jordan").Public(), "Decline")
	s.Jordan.Slash("profile", Args{"name": "Jo"}).Privately()

	for i, game := range usualGames() {
		begin(s.Sam, game.Info().ID+" opponent:Riley pace:slow", 4)
		begin([]playtest.Person{s.Alex, s.Riley}[i%2], game.Info().ID+" opponent:Sam pace:slow", 0)
	}
	for i, variant := range usualGames()[0].Info().Variants[1:] {
		challenger := []playtest.Person{s.Riley, s.Jordan}[i%2].In(s.Games)
		begin(challenger, "tictactoe pace:slow difficulty:easy variant:"+variant.ID, 3)
	}
	for _, game := range furtherGames() {
		info := game.Info()
		begin(s.Kai, info.ID+" opponent:Noor pace:slow", 6)
		for _, variant := range info.Variants[1:] {
			begin(s.Alex.In(s.Blue), info.ID+" pace:slow", 1, Args(variant.Options))
		}
	}
	for _, line := range []string{
		"needle", "daily", "mastermind preset:liar", "mastermind length:3-5 order:fixed start:middle", "mastermind role:codemaker",
		"tictactoe difficulty:learner pace:slow",
	} {
		begin(s.Noor, line, 1)
	}
	begin(s.Riley.In(s.Red), "versus channel game:tictactoe pace:slow", 0, Args{"opponent": s.Blue.ID})
	begin(s.Riley, "versus invite team:me game:needle pace:slow", 0)
	begin(s.Alex, "tictactoe open:true pace:slow", 0)
	begin(s.Kai, "mastermind private:true pace:slow", 1)
	begin(s.Sam.In(s.Games), "needle together:true pace:slow", 2)
	s.cup(Args{"name": "Finale", "format": "round-robin", "pace": "slow"}, s.Alex, s.Sam, s.Riley).begin().playing(1)
	waits(s.Jordan, Args{"pace": "slow"})
	series := s.challenge(s.Alex, s.Sam, Args{"first_to": "2", "pace": "slow"})
	voting := begin(s.Riley.In(s.Red), "versus channel game:tictactoe pace:slow", 1, Args{"opponent": s.Blue.ID})
	// What follows is caught in mid-air: a vote, a pause between games, and shows.
	p.step(voting)
	alternate(s.Alex, s.Sam, series, firstWins...)
	s.Kai.Slash("mastermind role:watch").Public()
	s.Noor.Slash("mastermind role:demo").Public()
	s.stop()

	store, err := records.Open(context.WithoutCancel(t.Context()), s.bot.cfg.Storage)
	must(t, err)
	// The stage's clock was skipped, so the downtime has to begin at its time.
	must(t, records.Update(t.Context(), store, func(tx *records.Tx) error {
		u := records.UptimeKey.Get(tx)
		u.Down -= records.ToMillis(time.Until(s.clock.Now()))
		records.UptimeKey.Put(tx, u)
		return nil
	}))
	export := exportOf(t, store)
	must(t, store.Close())

	folder := fmt.Sprint("testdata/format-", records.Format)
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || os.Getenv("PARLOR_UPDATE_GOLDEN") == "" {
		folder = t.TempDir()
	}
	if again := importInto(t, filepath.Join(folder, "parlor.db"), export); !bytes.Equal(again, export) {
		t.Error("the export changed on its way through an import")
	}
	must(t, os.WriteFile(filepath.Join(folder, "export.jsonl"), export, 0o644))
}
