package bot

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/playground/playtest"
)

// TestPagesFitOneScreen measures the pages that everyone opens at 390x720, in English or, with
// PARLOR_TEST_ALL set, in each language. PARLOR_TEST_SHOTS names a folder for screenshots.
func TestPagesFitOneScreen(t *testing.T) {
	s := open(t, hostingEveryGame())
	b := playtest.OpenBrowser(t, s.URL())
	b.As("Alex")
	b.Resize(390, 720, 1)
	for _, l := range locale.All() {
		if l != locale.English && !exhaustive {
			continue
		}
		t.Run(l.Code, func(t *testing.T) {
			s.Alex.SetLocale(discordLocale(l))
			for _, line := range []string{"play", "help", "profile", "settings", "privacy"} {
				b.Send("/" + line)
				var height, room int
				got := b.Eval(fmt.Sprintf(`(() => {
					const page = [...pane.querySelectorAll('.message.private')].at(-1);
					if (!page?.querySelector('.origin').innerText.includes(%q)) return '';
					if (document.fonts.status !== 'loaded' || ![...page.querySelectorAll('img')].every((image) => image.complete)) return '';
					page.scrollIntoView({ block: 'end' });
					const top = page.querySelector('.container, .body > .markdown'), bottom = [...page.querySelectorAll('.container, .rows')].at(-1);
					return Math.round(bottom.getBoundingClientRect().bottom - top.getBoundingClientRect().top) + ' ' + pane.querySelector('.scroller').clientHeight;
				})()`, line))
				if _, err := fmt.Sscan(got, &height, &room); err != nil {
					t.Fatal(err)
				}
				if t.Logf("/%s takes %d of %d pixels", line, height, room); height > room {
					t.Errorf("/%s is too tall", line)
				}
				if folder := os.Getenv("PARLOR_TEST_SHOTS"); folder != "" {
					must(t, os.WriteFile(filepath.Join(folder, l.Code+"-"+line+".png"), b.Screenshot(), 0o600))
				}
			}
		})
	}
}
