package bot

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// traces returns every stored entry whose key or value holds one of the texts.
func (s *stage) traces(texts ...string) (found []string) {
	s.t.Helper()
	for e, err := range s.bot.store.Snapshot(s.t.Context()) {
		if err != nil {
			s.t.Fatal(err)
		}
		entry := e.Key + " = " + string(e.Value)
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(entry, text) }) {
			found = append(found, entry)
		}
	}
	return found
}

func (s *stage) wantNoTrace(texts ...string) {
	s.t.Helper()
	if left := s.traces(texts...); len(left) > 0 {
		s.t.Errorf("the store still has\n%s", strings.Join(left, "\n"))
	}
}

func askToErase(p playtest.Person) Message {
	return p.Click(p.Slash("privacy").Privately("Your data"), "Delete my data").Privately("cannot be brought back")
}

func eraseData(p playtest.Person) {
	p.Click(askToErase(p), "Delete everything").Privately("Your data is deleted")
}

func exportData(p playtest.Person) Message {
	return p.Click(p.Slash("privacy").Privately(), "Export my data").Privately()
}

// crossMatch plays a match to its end between two people in different servers.
func (s *stage) crossMatch(home, away playtest.Person) {
	s.t.Helper()
	board := away.Slash("versus join", Args{"code": codeIn(home.Slash("versus invite team:me").Public())}).Public()
	s.playOut(s.matchID(board), home, away)
}

func TestDeletingLeavesNoTraceAndEveryoneElseWhole(t *testing.T) {
	s := openOnMonday(t)
	zed := s.Person(s.AddPerson("Zedekiah", s.Home, s.Away), s.General)
	s.Away.SetNick(zed.Person, "Quixote")
	zed.Slash("profile name:Xanadu display:digits").Privately()
	zed.Slash("versus join code:WRONG").Refused()

	// Matches that are over, of every kind.
	others := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3)
	won := alternate(zed, s.Sam, s.challenge(zed, s.Sam), 1, 4, 2, 5, 3)
	s.beat(s.Kai, zed.In(s.Lobby))
	s.crossMatch(zed.In(s.Voice), s.Noor.In(s.Arena))
	alone := zed.InDM().Slash("needle").Public()
	zed.InDM().Slash("guess", Args{"text": s.secretOf(alone)}).Public()
	s.solvePuzzle(zed, "needle", 0)
	zed.In(s.Lobby).Slash("daily game:needle").Privately("Solved")
	s.solvePuzzle(s.Sam, "needle", 1)

	// And matches that are not.
	live := alternate(zed, s.Riley, s.challenge(zed, s.Riley), 1, 2)
	sent := zed.Slash("tictactoe opponent:Jordan").Public()
	received := s.Jordan.Slash("tictactoe", Args{"opponent": zed.ID}).Public()
	solo := zed.In(s.Games).Slash("needle").Public()
	show := zed.In(s.Games).Slash("mastermind role:demo").Public()
	zed.Slash("daily game:mastermind").Privately()
	four := s.Alex.Slash("tictactoe variant:hypercube open:true symbol:X").Public()
	for _, p := range []playtest.Person{zed, s.Sam, s.Jordan} {
		p.Click(four, "Accept").Public()
	}
	red := zed.In(s.Red).Slash("versus channel", Args{"game": "tictactoe", "opponent": s.Blue.ID, "pace": "slow"}).Public()
	voting := s.Sam.Click(s.Blue.Wait(offers("Accept")), "Accept").Public()
	if s.stored(red).Sides[0].Channel == s.Red.ID {
		voting = s.Red.WaitOn(red, has("to move"))
	}
	mark(s.Riley, voting, 1).Privately("Your vote")
	mark(zed, voting, 5).Privately("Your vote")
	zed.Click(zed.Click(voting, "Resign").Privately(), "Vote to resign").Privately("1 of the 2")

	names := []string{zed.ID, zed.DM().ID, "Zedekiah", "zedekiah", "Quixote", "Xanadu"}
	for _, name := range names {
		if len(s.traces(name)) == 0 {
			t.Fatalf("%s was never stored", name)
		}
	}
	zed.Click(askToErase(zed), "Cancel").Privately("Your data")
	if s.stored(live).Phase != records.Live {
		t.Fatal("asking was enough")
	}
	eraseData(zed)
	s.wantNoTrace(names...)

	s.skip(2 * time.Second)
	s.General.WaitOn(live, has("**Someone** resigned", "**Riley** wins"))
	s.General.WaitOn(sent, has("withdrew"))
	s.General.WaitOn(received, has("declined"))
	s.General.WaitOn(four, has("**Someone** (out)", "to move"))
	s.Games.WaitOn(solo, has("gave up"))
	s.Games.WaitOn(show, has("stopped playing"))
	if turn := s.stored(red).Turns[0]; turn.Vote == nil || len(turn.Vote.Proposals) != 1 {
		t.Errorf("the vote is left as %+v", turn.Vote)
	}
	if riley, sam := s.against(s.Riley.ID), s.against(s.Sam.ID); riley.Won != 1 || sam.Lost != 2 {
		t.Errorf("Riley has %+v and Sam %+v", riley, sam)
	}
	s.playOut(s.matchID(four), s.Alex, s.Sam, s.Jordan)
	s.Sam.Click(others, "Rematch").Public()
	s.Sam.Click(won, "Review").Privately()
	s.Sam.Click(won, "Rematch").Refused("cannot be played again")
	s.Noor.Click(s.Arena.Wait(offers("Review")), "Review").Privately()
	s.Sam.Click(s.Sam.Slash("history").Public("**Lost** to Someone", "**Lost** to Alex"), "Review 2").Privately()
	s.Kai.Slash("history").Public("**Won** against Someone")
	s.Sam.Slash("stats").Public("Sam")
	for _, list := range []Message{
		s.Sam.Slash("leaderboard game:tictactoe").Public("Alex", "Riley", "Sam"),
		s.Kai.Slash("leaderboard").Public("Kai"),
		s.Sam.Click(s.Sam.Slash("daily game:needle").Privately(), "The day's board").Privately("🥇 **Sam**"),
	} {
		if list.Has("Someone") {
			t.Errorf("a row is left in\n%s", list)
		}
	}

	// Looking stores nothing, and what was nobody else's goes altogether.
	exportData(zed)
	zed.Slash("profile").Privately("Zedekiah")
	s.skip(6 * time.Minute)
	s.eventually("the solo games are gone", func() bool { return s.stored(solo) == nil && s.stored(show) == nil && s.stored(alone) == nil })
	s.wantNoTrace(names...)
	zed.Slash("tictactoe").Public("**Zedekiah**")
}

func TestDeletingIsNoWayToASecondAttemptAtThePuzzle(t *testing.T) {
	s := openOnMonday(t)
	solved := s.solvePuzzle(s.Sam, "needle", 2)
	eraseData(s.Sam)
	s.Sam.Slash("daily game:needle").Refused("one attempt a day")
	s.Sam.Click(solved, "Review").Refused("not yours")
	s.Sam.Click(solved, "Share").Refused("of your own")
	s.wantNoTrace(s.Sam.ID, s.General.ID)
	s.skip(24 * time.Hour)
	s.eventually("the mark is gone", func() bool { return s.stored(solved) == nil })
	s.solvePuzzle(s.Sam, "needle", 0)
}

func TestDeletingReachesAMatchThatCannotBeRead(t *testing.T) {
	s := open(t)
	key := string(records.MatchKey(s.matchID(s.Sam.Slash("needle").Public())))
	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		records.Key[[]string](key).Put(tx, []string{s.Sam.ID})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	exportData(s.Sam)
	eraseData(s.Sam)
	s.logged("setting a match aside")
	s.wantNoTrace(s.Sam.ID)
}

// keptProfile fails to delete a profile, while refuse is set.
type keptProfile struct {
	storage.Store
	refuse *atomic.Bool
}

func (k keptProfile) Commit(ctx context.Context, writes []storage.Write) error {
	if k.refuse.Load() && slices.ContainsFunc(writes, func(w storage.Write) bool { return w.New == nil && strings.HasSuffix(w.Key, "/profile") }) {
		return errors.New("the disk is full")
	}
	return k.Store.Commit(ctx, writes)
}

func TestADeletionThatIsCutShortIsFinishedAfterARestart(t *testing.T) {
	var refuse atomic.Bool
	s := open(t, eachRun(func(bot *service) {
		bot.open = func(ctx context.Context, cfg StorageConfig) (storage.Store, error) {
			store, err := records.Open(ctx, cfg)
			return keptProfile{store, &refuse}, err
		}
	}))
	s.Sam.Slash("profile pings:false").Privately()
	s.beat(s.Sam, s.Riley)
	refuse.Store(true)
	s.Sam.Click(askToErase(s.Sam), "Delete everything").Privately("being deleted")
	refuse.Store(false)
	s.restart()
	s.skip(2 * time.Minute)
	s.eventually("nothing of Sam is left", func() bool { return len(s.traces(s.Sam.ID, `"Sam"`)) == 0 })
}

func TestAnExportHasOnesOwnDataAndNoSecret(t *testing.T) {
	s := openOnMonday(t)
	s.Home.SetNick(s.Sam.Person, "``` @everyone \u202e🎲")
	s.Sam.Slash("profile name:Peg pings:false").Privately()
	s.beat(s.Sam, s.Riley)
	s.crossMatch(s.Sam, s.Kai)
	s.solvePuzzle(s.Sam, "needle", 1)
	live := []Message{s.Sam.Slash("mastermind colors:9 length:8").Public(), s.Sam.Slash("daily game:mastermind").Privately()}
	first, _ := s.teams("tictactoe")
	mark(first.members[1], first.board, 1).Privately("Your vote")
	mark(s.Sam, first.board, 5).Privately("Your vote")

	answer := exportData(s.Sam)
	if len(answer.Files) != 1 {
		t.Fatalf("there is no file on\n%s", answer)
	}
	text := string(answer.Files[0].Data)
	for _, want := range []string{s.Sam.ID, `"chosen": "Peg"`, `"no_pings": true`, `"against": "Riley"`, `"tictactoe/classic"`, `"streak/needle"`, `"ballot": "5"`, `"lobby"`} {
		if !strings.Contains(text, want) {
			t.Errorf("the export lacks %s:\n%s", want, text)
		}
	}
	for _, hidden := range []string{
		s.Riley.ID, s.Kai.ID, "Kai", s.Lobby.ID, s.Away.ID, first.members[1].ID, "red1", "blue1", "seed",
		base64.StdEncoding.EncodeToString(s.stored(live[0]).Seed), base64.StdEncoding.EncodeToString(s.stored(live[1]).Seed),
	} {
		if strings.Contains(text, hidden) {
			t.Errorf("the export holds %s:\n%s", hidden, text)
		}
	}
	var export struct {
		Matches []struct {
			Phase  records.Phase
			Rounds []json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(text), &export); err != nil || len(export.Matches) != 6 {
		t.Fatalf("the export has %d matches, want 6: %v", len(export.Matches), err)
	}
	for _, m := range export.Matches {
		if (len(m.Rounds) > 0) != (m.Phase == records.Over) {
			t.Errorf("a match that is %s has %d positions", m.Phase, len(m.Rounds))
		}
	}

	s.General.Deny(s.Bot, playground.AttachFiles)
	var read string
	for page := exportData(s.Sam); ; page = s.Sam.Click(page, "Next").Privately("**Attach Files**") {
		blocks := strings.Split(page.Content, "```")
		if len(blocks) != 3 || len(page.Files) > 0 {
			t.Fatalf("the page is not one code block:\n%s", page)
		}
		if read += strings.Trim(strings.TrimPrefix(blocks[1], "json"), "\n"); !offers("Next")(page) {
			break
		}
	}
	var fromFile, fromPages map[string]any
	if err := errors.Join(json.Unmarshal([]byte(text), &fromFile), json.Unmarshal([]byte(read), &fromPages)); err != nil || !reflect.DeepEqual(fromFile, fromPages) {
		t.Errorf("the pages differ from the file (%v):\n%s", err, read)
	}
	if files := exportData(s.Sam.InDM()).Files; len(files) != 1 {
		t.Errorf("a DM gets %d files", len(files))
	}
}

func TestAnExportKeepsTheAnswerOfAPuzzleThatIsStillOpen(t *testing.T) {
	s := openOnMonday(t)
	puzzle := s.Sam.Slash("daily game:needle").Privately()
	s.Sam.Slash("guess", s.miss(puzzle, 0)).Privately()
	s.Sam.Click(s.Sam.Slash("resign").Privately(), "Give up").Privately()
	if text := string(exportData(s.Sam).Files[0].Data); !strings.Contains(text, `"phase": "over"`) || strings.Contains(text, `"rounds"`) {
		t.Errorf("while the puzzle is open, the export is\n%s", text)
	}
	s.skipToMidnight(time.Hour)
	if text := string(exportData(s.Sam).Files[0].Data); !strings.Contains(text, `"rounds"`) {
		t.Errorf("once the puzzle has closed, the export is\n%s", text)
	}
}
