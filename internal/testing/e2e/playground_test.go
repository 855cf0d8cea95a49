package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

const firstCellMarked = `!!pane.querySelector('.rows .control')?.querySelector('.emoji')`

func TestThePlaygroundGoesOnAfterARestart(t *testing.T) {
	s := newPlaygroundSite(t)
	address := "127.0.0.1:0"
	start := func() *process {
		p := s.launch(nil, "playground", "--listen", address, "--data", "parlor.db")
		address = strings.TrimPrefix(p.says(playgroundURL), "http://")
		return p
	}
	uptime := func() (u records.Uptime) {
		s.inStore(func(tx *records.Tx) { u = records.UptimeKey.Get(tx) })
		return u
	}
	p := start()
	b := playtest.OpenBrowser(t, "http://"+address)
	b.Resize(360, 740, 1)

	b.DoubleClick("/tictactoe")
	const outcome = `pane.querySelectorAll('.message').length + ' shown, selected: ' + getSelection()`
	if got := b.Eval(outcome); got != "1 shown, selected: " {
		t.Errorf("after a slow double click: %s", got)
	}
	b.Go("red-team")
	b.Eval(`((card) => card && (card.click(), card.click(), true))(named(pane, '.starter', '/needle'))`)
	b.WaitText("Guess 1")
	b.Send("/help") // whose answer comes after that of any second click
	b.WaitText("Only you can see this")
	if got := b.Eval(outcome); got != "2 shown, selected: " {
		t.Errorf("after a quick double click and /help: %s", got)
	}

	b.Go("games")
	b.As("Riley")
	b.Send("/tictactoe opponent:Sam symbol:X")
	b.As("Sam")
	b.Click("Accept")
	b.WaitText("to move")
	eventually(t, "the board is saved", func() bool {
		saved, _ := os.ReadFile(filepath.Join(s.dir, "parlor.db.messages")) // it may not be there yet
		return bytes.Contains(saved, []byte("Riley** vs"))
	})
	p.kill()
	b.WaitText("The playground has stopped")
	b.ClickAt(0, 0)
	b.Click("Commands")
	b.Keys("help" + kb.Enter + kb.Enter)
	b.Eval(`pane.innerText.split('not running').length === 3`)

	// The page that was left open comes back by itself.
	p = start()
	b.Eval(`!/not running|has stopped|Waiting for the bot/.test(pane.innerText)`)
	b.Keys(kb.Escape) // which closes the list of commands
	b.As("Riley")
	b.ClickAt(0, 0)
	b.Eval(firstCellMarked)
	b.Leave()
	p.stop()

	// While no page is open, the time counts as downtime.
	before := uptime()
	start().stop()
	if after := uptime(); !reflect.DeepEqual(after, before) {
		t.Errorf("with nobody there the clock went from %+v to %+v", before, after)
	}

	// A new page opens where play left off.
	p = start()
	b.Visit("http://" + address)
	b.Eval(firstCellMarked)
	b.Leave()
	p.stop()

	// Deleting the data starts afresh.
	if err := os.Remove(filepath.Join(s.dir, "parlor.db")); err != nil {
		t.Fatal(err)
	}
	start().stop()
	if s.holds("parlor.db.messages") {
		t.Error("the messages outlived their matches")
	}
}
