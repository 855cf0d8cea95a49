package bracket

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/play/tournament/format"
)

// played returns a tournament after so many results, or at its end.
func played(t testing.TB, kind format.Kind, entrants, results int) *format.State {
	t.Helper()
	s, err := format.New(kind, entrants, 1)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, uint64(entrants)))
	for i := 0; i < results && !s.Over(); i++ {
		if kind == format.Arena && (i == 5*entrants || len(s.Open()) == 0) {
			s.TimeUp()
			continue
		}
		open := s.Open()
		const odds = "111111111222222222===a"
		s.Report(open[random.IntN(len(open))].ID, format.Result(odds[random.IntN(len(odds))]))
	}
	return s
}

func TestEveryGameOfASmallBracketHasAPlaceOfItsOwn(t *testing.T) {
	for kind, whole := range map[format.Kind]int{format.Knockout: 32, format.DoubleKnockout: 16} {
		for entrants := 2; entrants <= 256; entrants += 1 + entrants/40*13 {
			tree := layOut(played(t, kind, entrants, 0))
			for i := range tree.ties {
				p, drawn := tree.places[i]
				if !drawn && entrants <= whole && !tree.bye(i) || p.column < 0 || p.column >= tree.columns || p.row > tree.rows-1+1e-9 {
					t.Fatalf("%s of %d: tie %d is at %v, %v", kind, entrants, i, p, drawn)
				}
				for j, q := range tree.places {
					if drawn && i != j && p.column == q.column && math.Abs(p.row-q.row) < 0.99 {
						t.Fatalf("%s of %d: ties %d and %d overlap", kind, entrants, i, j)
					}
				}
			}
		}
	}
}

func has(picture image.Image, ink canvas.Color) bool {
	pixels, want := picture.(*image.RGBA), color.RGBAModel.Convert(ink)
	for y := 0; y < pixels.Rect.Dy(); y += 2 {
		for x := 0; x < pixels.Rect.Dx(); x += 2 {
			if pixels.RGBAAt(x, y) == want {
				return true
			}
		}
	}
	return false
}

// PARLOR_PICTURES names a folder in which to keep the pictures, to look at them.
func TestPicturesFitAPhoneAndCrownOnlyAChampion(t *testing.T) {
	for _, kind := range format.Kinds() {
		for _, entrants := range []int{2, 12, 27, kind.Limit()} {
			for name, results := range map[string]int{"early": entrants * 2 / 3 * min(entrants-2, 1), "over": 1 << 20} {
				s := played(t, kind, entrants, results)
				picture, name := Picture(s), fmt.Sprintf("%s-%d-%s.png", kind, entrants, name)
				if size := picture.Bounds().Size(); size.Y > size.X*3/2 {
					t.Errorf("%s is %v", name, size)
				}
				if has(picture, amber) != (s.Champion() != 0) {
					t.Errorf("%s has the wrong cup for champion %d", name, s.Champion())
				}
				if folder := os.Getenv("PARLOR_PICTURES"); folder != "" {
					save(t, filepath.Join(folder, name), picture)
				}
			}
		}
	}
	if empty := Picture(played(t, format.Arena, 0, 0)); empty.Bounds().Empty() {
		t.Error("an arena that nobody has joined has no picture")
	}
}

func save(t *testing.T, path string, picture image.Image) {
	t.Helper()
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, picture); err != nil {
		t.Fatal(err)
	}
}

func BenchmarkPicture(b *testing.B) {
	for _, kind := range format.Kinds() {
		s := played(b, kind, kind.Limit(), 400)
		b.Run(string(kind), func(b *testing.B) {
			for b.Loop() {
				Picture(s)
			}
		})
	}
}
