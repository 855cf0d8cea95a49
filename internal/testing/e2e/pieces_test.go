package e2e

import (
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
)

func TestThePlaygroundsFirstBoardHasItsPieces(t *testing.T) {
	s := newPlaygroundSite(t)
	b := playtest.OpenBrowser(t, s.launch(nil, "playground", "--listen", "127.0.0.1:0").says(playgroundURL))
	b.Resize(320, 720, 1)
	b.Send("/connect4")
	// The frame's 49 tiles have loaded, and lie 22 pixels apart with no gap.
	b.Eval(`((tiles) => tiles.some((first, start) => tiles.length >= start + 49 && tiles.slice(start, start + 49).every((tile, i) => {
		const from = first.getBoundingClientRect(), at = tile.getBoundingClientRect();
		return tile.naturalWidth === 128 && at.width === 22 && at.height === 22 &&
			at.left - from.left === 22 * (i % 7) && at.top - from.top === 22 * Math.floor(i / 7);
	})))([...pane.querySelectorAll('.markdown img.emoji')])`)
}
