package pieces

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/chat/markup"
)

// nameCount is how many names of five letters and digits there are. A name is spelled out
// in every cell of a board, so it is as short as will keep pictures apart.
const nameCount = 36 * 36 * 36 * 36 * 36

// art is a piece, with the name of its emoji.
type art struct {
	games.Piece
	emoji string
}

// set is all the pieces of a game.
type set struct {
	game string
	art  []art
}

// render calls a game's drawing, which may be faulty.
func render(piece games.Piece) (picture *image.RGBA, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the piece %q cannot be drawn: %v", piece.Name, cause)
		}
	}()
	drawn, frame := piece.Draw(), image.Rect(0, 0, canvas.PieceSize, canvas.PieceSize)
	if drawn.Bounds().Size() != frame.Size() || !markup.IsEmoji(piece.Plain) {
		return nil, fmt.Errorf("the piece %q must be %d pixels square, with one emoji as its stand-in", piece.Name, canvas.PieceSize)
	}
	picture = image.NewRGBA(frame)
	draw.Draw(picture, frame, drawn, drawn.Bounds().Min, draw.Src)
	return picture, nil
}

func (a art) png() ([]byte, error) {
	picture, err := render(a.Piece)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err = encoder.Encode(&data, picture)
	return data.Bytes(), err
}

// nameSet names a game's pieces after their pixels. Taken has the hash behind each name so far.
func nameSet(info games.Info, taken map[string][sha256.Size]byte) (set, error) {
	s := set{game: info.ID}
	for _, piece := range info.Pieces {
		picture, err := render(piece)
		if err != nil {
			return set{}, err
		}
		sum := sha256.Sum256(picture.Pix)
		// The added count is a leading 1, which keeps the zeros after it.
		name := strconv.FormatUint(nameCount+binary.BigEndian.Uint64(sum[:])%nameCount, 36)[1:]
		if other, used := taken[name]; used && other != sum {
			return set{}, fmt.Errorf("the piece %q would share the emoji %s with another picture: change one of its pixels", piece.Name, name)
		}
		taken[name] = sum
		s.art = append(s.art, art{piece, name})
	}
	return s, nil
}

// spell returns the set as a [games.Viewer] holds it, or nil unless all of it is uploaded.
func (s set) spell(ids map[string]string) map[string]string {
	spelled := make(map[string]string, len(s.art))
	for _, a := range s.art {
		if ids[a.emoji] == "" {
			return nil
		}
		spelled[a.Name] = markup.Custom(a.emoji, ids[a.emoji])
	}
	return spelled
}
