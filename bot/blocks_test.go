package bot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

func (s *stage) hasBlocked(blocker, other playtest.Person) (blocks bool) {
	s.t.Helper()
	s.read(func(tx *records.Tx) { blocks = people.Blocks(tx, blocker.ID, other.ID) })
	return blocks
}

func blockedPeople(p playtest.Person, texts ...string) Message {
	return p.Click(p.Slash("profile").Privately(), "Blocked people").Privately(texts...)
}

func TestBlockingAndUnblockingByCommandAndByMenu(t *testing.T) {
	s := open(t)
	page := s.Sam.Pick(blockedPeople(s.Sam, "blocked nobody"), "Block someone…", "Riley").Privately("1 of 100", "riley", "Saved")
	s.Sam.Slash("profile block:Jordan").Privately("2 of 100", "jordan", "riley")
	s.Sam.Slash("profile block:Sam").Refused("yourself")
	s.Sam.Slash("profile", Args{"block": s.Bot.ID}).Refused("Bots cannot")
	s.Sam.InDM().Slash("profile").Privately("**Blocked:** 2 people")
	if !s.hasBlocked(s.Sam, s.Riley) || s.hasBlocked(s.Riley, s.Sam) {
		t.Error("the block does not run from Sam to Riley")
	}

	s.Riley.Slash("tictactoe opponent:Sam").Refused("switched challenges off")
	invitation := s.Sam.Slash("tictactoe open:true").Public()
	s.Riley.Click(invitation, "Accept").Refused()

	s.Sam.Pick(page, "Unblock someone…", "riley").Privately("1 of 100", "jordan")
	s.Riley.Slash("tictactoe opponent:Sam").Public()
	s.Sam.Slash("profile unblock:Jordan").Privately("blocked nobody")
	s.Sam.Click(page, "Back").Privately("**Blocked:** nobody")
	s.wantNoTrace("/block", s.Jordan.ID)
}

func TestAFullListOfBlocksIsPaged(t *testing.T) {
	s := open(t)
	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		var blocks []records.Block
		for i := range people.MaxBlocks {
			blocks = append(blocks, records.Block{User: fmt.Sprint(1000 + i), Username: fmt.Sprintf("%s%02d", strings.Repeat("_", 30), i)})
		}
		records.BlocksKey(s.Sam.ID).Put(tx, blocks)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	s.Sam.Slash("profile block:Riley").Refused("up to 100")
	page := blockedPeople(s.Sam, "100 of 100", "_99")
	for offers("Next")(page) {
		page = s.Sam.Click(page, "Next").Privately()
	}
	s.Sam.Pick(page, "Unblock someone…", "1000").Privately("99 of 100", "_01")
}

func TestABlockIsItsMakersData(t *testing.T) {
	s := open(t)
	s.Sam.Slash("profile block:Riley").Privately()
	if text := string(exportData(s.Sam).Files[0].Data); !strings.Contains(text, `"username": "riley"`) || strings.Contains(text, s.Riley.ID) {
		t.Errorf("Sam's export is\n%s", text)
	}
	if text := string(exportData(s.Riley).Files[0].Data); strings.Contains(text, "block") || strings.Contains(text, s.Sam.ID) {
		t.Errorf("Riley's export is\n%s", text)
	}
	eraseData(s.Sam)
	s.wantNoTrace(s.Sam.ID, s.Riley.ID, "riley")
}

func TestDeletingIsNoWayRoundABlock(t *testing.T) {
	s := open(t)
	zed := s.Person(s.AddPerson("Zed", s.Home), s.General)
	blockers := []playtest.Person{s.Sam, s.Alex, s.Jordan, zed}
	for _, blocker := range blockers {
		blocker.Slash("profile", Args{"block": s.Riley.ID}).Privately()
	}
	eraseData(s.Riley)
	s.wantNoTrace(s.Riley.ID, "riley")
	if !s.hasBlocked(s.Sam, s.Riley) || s.hasBlocked(s.Sam, s.Alex) {
		t.Fatal("the hash does not stand for Riley alone")
	}

	s.Alex.Pick(blockedPeople(s.Alex, "Someone"), "Unblock someone…", "Someone").Privately("blocked nobody")
	s.Jordan.Slash("profile unblock:Riley").Privately("blocked nobody")
	eraseData(zed)
	s.wantNoTrace(s.Alex.ID, s.Jordan.ID, zed.ID)

	s.pass(people.KeepHashedBlock - aDay)
	blockedPeople(s.Sam, "Someone")
	s.pass(2 * aDay)
	s.wantNoTrace(s.Sam.ID)
}
