package bot

import (
	"encoding/json"
	"fmt"
	"image"
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
)

func TestDeleteEverythingIsNeverUnderTheFingerThatAsked(t *testing.T) {
	s := open(t)
	b := playtest.OpenBrowser(t, s.URL())
	b.As("Alex")
	place := func(label string) image.Rectangle {
		var edges [4]int
		text := b.Eval(fmt.Sprintf(`(r => r && JSON.stringify([r.left, r.top, r.right, r.bottom].map(Math.round)))(
			[...pane.querySelectorAll("button")].findLast(b => b.textContent.trim() == %q)?.getBoundingClientRect())`, label))
		if err := json.Unmarshal([]byte(text), &edges); err != nil {
			t.Fatal(err)
		}
		return image.Rect(edges[0], edges[1], edges[2], edges[3])
	}
	// The question is a line longer for someone with a match open.
	for _, before := range []string{"/privacy", "/needle"} {
		b.Send(before)
		for _, width := range []int64{1280, 390, 320} {
			b.Resize(width, 800, 1)
			b.Send("/privacy")
			first := place("Delete my data")
			b.Click("Delete my data")
			if confirm := place("Delete everything"); confirm.Overlaps(first) {
				t.Errorf("after %s at %d pixels, the button at %v follows one at %v", before, width, confirm, first)
			}
			b.Click("Dismiss message")
		}
	}
}
