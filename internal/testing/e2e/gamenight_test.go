package e2e

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
)

func TestOnePersonHoldsATournamentOnAPhone(t *testing.T) {
	s := newPlaygroundSite(t)
	address := "127.0.0.1:0"
	start := func() *process {
		p := s.launch(nil, "playground", "--listen", address, "--data", "parlor.db")
		address = strings.TrimPrefix(p.says(playgroundURL), "http://")
		return p
	}
	p := start()
	b := playtest.OpenBrowser(t, "http://"+address)
	b.Resize(390, 720, 1)

	b.Click("Simulate")
	b.Click("+3")
	b.WaitText("No tournament in this channel")
	b.Eval(`[...pane.querySelectorAll('.simulator button')].every((e) => e.getBoundingClientRect().right <= 390 && e.scrollWidth <= e.clientWidth)`)
	b.Send("/tournament create game:connect4 format:knockout starts:30m")
	b.Click("+1")
	b.Click("+1")
	b.WaitText("2 entrants", "Ada, Bruno")
	if people := b.Eval(`pane.querySelector('.people').innerText`); strings.Contains(people, "Ada") {
		t.Errorf("one can play as a simulated member: %s", people)
	}
	b.Click("+1 hour")
	b.WaitText("to move")

	// The clock stays ahead through a restart, and the members play on.
	p.stop()
	b.WaitText("The playground has stopped")
	p = start()
	b.Eval(`!/has stopped|Waiting for the bot/.test(pane.innerText)`)
	b.Send("hello")
	b.Eval(`[...pane.querySelectorAll('.message')].some((m) => m.innerText.includes('hello') && new Date(m.querySelector('time').dateTime) - Date.now() > 59 * 60e3)`)

	for b.Eval(`/is the champion/.test(pane.innerText) ? 'over' : /to move/.test(pane.innerText) && 'playing'`) != "over" {
		b.Click("+10 min")
	}
	if text := b.Text(); strings.Contains(text, "out of time") || strings.Contains(text, "walkover") {
		t.Errorf("a simulated member lost by the clock's being moved:\n%s", text)
	}

	// A link to the card is followed within the page.
	b.Eval(`((link) => link && (link.click(), true))(named(pane, 'a', 'Go to the tournament'))`)
	b.Eval(`Math.abs(pane.querySelector('.message').getBoundingClientRect().top - pane.querySelector('.scroller').getBoundingClientRect().top) < 20`)
	b.Leave()
	p.stop()
}
