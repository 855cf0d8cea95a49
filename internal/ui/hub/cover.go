package hub

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"sync"

	"golang.org/x/image/draw"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/match/catalog"
)

const (
	// A cover is seen at a third of its size, or a little more.
	coverSize = 192
	margin    = 8
	// maxSide is the most cells that a cover shows either way. Of a larger board it shows the middle.
	maxSide = 9

	felt canvas.Color = 0x2a3150
)

// drawLazily returns each variant's picture, which is drawn when it is first asked for.
func (a *Artist) drawLazily(all catalog.Catalog) map[string]func() []byte {
	covers := make(map[string]func() []byte)
	for _, pick := range all.Picks() {
		if pick.Whole {
			continue
		}
		covers[pick.Value()] = sync.OnceValue(func() []byte {
			picture, err := cover(pick)
			if err != nil {
				a.log.Warn("a game cannot show a position, so it gets a plain picture", "game", pick.Value(), "error", err)
				picture = emblem(pick.Game.Info())
			}
			var data bytes.Buffer
			if err := png.Encode(&data, picture); err != nil {
				return nil
			}
			return data.Bytes()
		})
	}
	return covers
}

// cover makes a square picture of a variant from what its game can draw, which may be faulty.
func cover(pick catalog.Pick) (picture image.Image, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	round, err := position(pick)
	if err != nil {
		return nil, err
	}
	info := pick.Game.Info()
	switch cells, own := sight(info, round); {
	case cells != nil:
		return tiled(cells, info.Pieces), nil
	case own != nil:
		return fitted(own()), nil
	case len(info.Pieces) > 0:
		return tiled(grid{{0, 1 % len(info.Pieces)}, {1 % len(info.Pieces), 0}}, info.Pieces), nil
	}
	return emblem(info), nil
}

// tiled lays pieces side by side. Of a board that is taller than wide it shows the top.
func tiled(cells grid, pieces []games.Piece) image.Image {
	width := 0
	for _, row := range cells {
		width = max(width, len(row))
	}
	left := max(0, width-maxSide) / 2
	cells = cells[min(left, max(0, len(cells)-maxSide)/2):]
	width = min(width, maxSide)
	cells = cells[:min(len(cells), width+1)]

	c := canvas.New(coverSize, coverSize)
	c.Fill(felt)
	side := (coverSize - 2*margin) / max(width, len(cells))
	origin := image.Pt(coverSize-side*width, coverSize-side*len(cells)).Div(2)
	scaled := make(map[int]image.Image)
	for y, row := range cells {
		for x := range width {
			box := image.Rect(x*side, y*side, (x+1)*side, (y+1)*side).Add(origin)
			if left+x >= len(row) {
				break
			}
			i := row[left+x]
			if i == blank {
				inner := box.Inset(side / 16)
				c.RoundRect(point(inner.Min), point(inner.Max), float64(side)/8, canvas.White.Fade(0.1))
				continue
			}
			if scaled[i] == nil {
				scaled[i] = resized(pieces[i].Draw(), side, side)
			}
			draw.Draw(c.Image(), box, scaled[i], image.Point{}, draw.Over)
		}
	}
	return c.Image()
}

func point(p image.Point) canvas.Point { return canvas.Pt(float64(p.X), float64(p.Y)) }

func resized(picture image.Image, width, height int) image.Image {
	small := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.CatmullRom.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	return small
}

// fitted shows the whole of a game's own picture, on the colour of its corner.
func fitted(picture image.Image) image.Image {
	bounds := picture.Bounds()
	size := bounds.Size().Mul(coverSize).Div(max(bounds.Dx(), bounds.Dy()))
	c := canvas.New(coverSize, coverSize)
	c.Fill(picture.At(bounds.Min.X, bounds.Min.Y))
	box := image.Rectangle{Max: size}.Add(image.Pt(coverSize, coverSize).Sub(size).Div(2))
	draw.Draw(c.Image(), box, resized(picture, size.X, size.Y), image.Point{}, draw.Over)
	return c.Image()
}

// emblem stands for a game that draws nothing: counters in a pattern of its own.
func emblem(info games.Info) image.Image {
	const cell = (coverSize - 4*margin) / 3.0
	bits := crc32.ChecksumIEEE([]byte(info.ID))
	grounds := []canvas.Color{canvas.Blue, canvas.Green, canvas.Red, felt}
	c := canvas.New(coverSize, coverSize)
	c.Fill(grounds[bits>>30])
	for i := range 9 {
		centre := canvas.Pt(2*margin+cell*(float64(i%3)+0.5), 2*margin+cell*(float64(i/3)+0.5))
		switch bits >> (3 * i) % 3 {
		case 0:
			c.Disc(centre, cell*0.3, canvas.Black.Fade(0.25))
		case 1:
			c.Counter(centre, cell*0.44, canvas.Gold)
		default:
			c.Ball(centre, cell*0.44, canvas.Paper)
		}
	}
	return c.Image()
}
