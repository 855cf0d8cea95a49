package bot

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// TestHubFitsOneScreen measures each kind of page at 390x720, with twelve games and all
// kinds of news. PARLOR_TEST_SHOTS names a folder for screenshots.
func TestHubFitsOneScreen(t *testing.T) {
	s := open(t, crowdedShelf())
	b := playtest.OpenBrowser(t, s.URL())
	b.As("Alex")
	measure := func(name string) {
		t.Helper()
		look := func(width int64) (height, room int) {
			b.Resize(width, 720, 1)
			got := b.Eval(`(() => {
				const page = [...pane.querySelectorAll('.message.private .container')].at(-1);
				if (document.fonts.status !== 'loaded' || ![...page.querySelectorAll('img')].every((image) => image.complete)) return '';
				page.closest('.message').scrollIntoView({ block: 'end' });
				return page.offsetHeight + ' ' + pane.querySelector('.scroller').clientHeight;
			})()`)
			if _, err := fmt.Sscan(got, &height, &room); err != nil {
				t.Fatal(err)
			}
			return height, room
		}
		if folder := os.Getenv("PARLOR_TEST_SHOTS"); folder != "" {
			for width, scheme := range map[int64]string{320: "light", 390: "dark"} {
				b.Prefer(scheme)
				look(width)
				if err := os.WriteFile(filepath.Join(folder, "hub-"+name+"-"+scheme+".png"), b.Screenshot(), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
		height, room := look(390)
		if t.Logf("%s takes %d of %d pixels", name, height, room); height > room {
			t.Errorf("%s is too tall", name)
		}
	}
	s.configure(func(c *records.Settings) {
		for _, game := range s.bot.hosted[len(usualGames()):] {
			c.GamesOff = append(c.GamesOff, game.Info().ID)
		}
	})
	b.Send("/play")
	measure("usual")
	s.configure(func(c *records.Settings) { c.GamesOff = nil })
	b.Send("/help")
	measure("help")
	b.Click("Play")
	measure("home")
	b.Click("Tic-tac-toe")
	measure("tictactoe")
	b.Click("Back")
	b.Click("Mastermind")
	measure("mastermind")
	b.Click("Back")
	b.Click("More")
	measure("more")

	s.challenge(s.Alex.In(s.Games), s.Sam.In(s.Games))
	b.Click("Back")
	measure("turn")
	s.Riley.In(s.Games).Slash("queue game:needle").Public()
	b.Send("/play")
	measure("news")
	for _, game := range []string{"connect4", "needle", "mastermind", "tictactoe variant:ultimate", "game06"} {
		s.Jordan.In(s.Games).Slash(game + " open:true").Public()
	}
	s.Alex.In(s.Games).Slash("tournament create game:needle format:knockout").Public()
	s.Riley.In(s.Games).Slash("mastermind preset:bulls-and-cows opponent:Alex").Public()
	b.Send("/play")
	measure("busy")
	b.Click("All 7")
	measure("list")
}
