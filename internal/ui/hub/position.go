package hub

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
)

// A few games are played for a picture, each for up to maxMoves, and none after thinkTime.
const (
	tries     = 4
	maxMoves  = 30
	thinkTime = 500 * time.Millisecond
)

// position plays a variant by itself, the same way every time, and returns the longest of
// its games three quarters through.
func position(pick catalog.Pick) (games.Round, error) {
	plan, err := pick.Game.Plan(games.Request{Options: pick.Variant.Options, Level: games.Easy})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), thinkTime)
	defer cancel()
	var longest []games.Round
	for seed := uint64(0); seed < tries && len(longest) < maxMoves; seed++ {
		rng := rand.New(rand.NewPCG(seed, 0))
		round := pick.Game.Start(games.Setup{Options: plan.Options, Seats: plan.Seats}, rng)
		played := []games.Round{round}
		for len(played) < maxMoves && ctx.Err() == nil && len(round.Status().Turns) > 0 {
			seat := round.Status().Turns[0].Seat
			if round, err = round.Apply(seat, round.Think(ctx, games.Bot{Seat: seat, Level: games.Easy}, rng).Move, rng); err != nil {
				break
			}
			played = append(played, round)
		}
		if len(played) > len(longest) {
			longest = played
		}
	}
	return longest[(len(longest)-1)*3/4], nil
}

// grid is rows of pieces, each as its index among the game's, or blank.
type grid [][]int

const blank = -1

// sight returns a position as the game itself shows it to everyone: as a grid of pieces if
// its text or its buttons make one, or else as its picture, which may be nil.
func sight(info games.Info, round games.Round) (grid, func() image.Image) {
	viewer := games.Viewer{
		Printer: locale.Printer(""), Seat: games.NoSeat, Names: make([]string, games.MaxSeats),
		Display: games.ShowBoth, Input: games.UseButtons, Pieces: make(map[string]string),
	}
	for i, piece := range info.Pieces {
		viewer.Pieces[piece.Name] = markup.Custom("piece", strconv.Itoa(i+1))
	}
	view := round.View(viewer)
	if g := inText(view.Text); g != nil {
		return g, nil
	}
	if g := onButtons(view.Rows); g != nil {
		return g, nil
	}
	viewer.Pictures = true
	return nil, round.View(viewer).Picture
}

func indexOf(emoji string) int {
	if _, id, ok := markup.ParseCustom(emoji); ok {
		if n, err := strconv.Atoi(id); err == nil {
			return n - 1
		}
	}
	return blank
}

// leastSide is the fewest rows, and pieces in a row, that are taken for a board.
const leastSide = 3

// inText finds the longest run of lines that hold pieces, and leaves their words out.
func inText(text string) (longest grid) {
	var run grid
	for line := range strings.Lines(text) {
		var row []int
		markup.ReplaceCustom(line, func(emoji string) string { row = append(row, indexOf(emoji)); return "" })
		if len(row) < leastSide {
			run = nil
		} else if run = append(run, row); len(run) >= max(leastSide, len(longest)) {
			longest = run
		}
	}
	return longest
}

// onButtons reads the leading rows of buttons, if they are alike in length and bear pieces.
func onButtons(rows []games.Row) (g grid) {
	for _, row := range rows {
		if row.Menu != "" || len(row.Buttons) < leastSide || len(row.Buttons) != len(rows[0].Buttons) {
			break
		}
		var cells []int
		for _, b := range row.Buttons {
			cells = append(cells, indexOf(b.Emoji))
		}
		g = append(g, cells)
	}
	if len(g) < leastSide || slices.Max(slices.Concat(g...)) == blank {
		return nil
	}
	return g
}
