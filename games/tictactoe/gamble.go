package tictactoe

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/odds"
	"github.com/parlor/parlor/internal/locale"
)

// gamble is the form of a 3x3 game in which a player only aims at a cell. A move is that
// cell, from 0 to 8, until roll makes it the number of a shot.
type gamble struct{ aiming }

// aiming is what differs between such games.
type aiming interface {
	cells() int
	board(state, games.Viewer) games.View
	// tiles draws the position without controls. It may point out a cell.
	tiles(s state, v games.Viewer, pointed int) string
	// tell says what came of a seat's shot.
	tell(v games.Viewer, seat games.Seat, sh shot) string

	// aims returns the cells that may be aimed at.
	aims(state) grid.Set
	// shoot draws what comes of an aim.
	shoot(s state, aim int, rng *rand.Rand) shot
	// land makes a shot, and ends the round if that is due. It refuses a bad aim.
	land(s *state, sh shot) error

	chances(state) odds.Chances
	// obvious returns the aims that look best without looking ahead.
	obvious(state) grid.Set
}

// shot is an aim and what came of it. The log spells one as "5:2X": aimed at 5, it hit 2,
// which now holds X. A miss is "5:".
type shot struct {
	// hit is none for a miss, which has no mark.
	aim, hit int
	mark     byte
}

// number packs a shot into a move above every bare aim.
func (sh shot) number() int { return sh.aim + 9*(sh.hit+2) + 100*int(sh.mark) }

func numberedShot(move int) shot {
	return shot{aim: move % 100 % 9, hit: move%100/9 - 2, mark: byte(move / 100)}
}

// shots reads the log.
func shots(s state) []shot {
	var all []shot
	for _, entry := range s.moves() {
		sh := shot{aim: int(entry[0] - '1'), hit: none}
		if _, result, _ := strings.Cut(entry, ":"); len(result) == 2 {
			sh.hit, sh.mark = int(result[0]-'1'), result[1]
		}
		all = append(all, sh)
	}
	return all
}

func (g gamble) ask(s state) (locale.Text, int)       { return "Your aim, 1 to 9", g.aims(s).First() }
func (gamble) read(_ state, text string) (int, error) { return readCell(text) }

func (gamble) spell(move int) games.Move {
	switch sh := numberedShot(move); {
	case move < 9:
		return games.Move(digit(move))
	case sh.hit == none:
		return games.Move(digit(sh.aim) + ":")
	default:
		return games.Move(digit(sh.aim) + ":" + digit(sh.hit) + string(sh.mark))
	}
}

func (g gamble) roll(s state, aim int, rng *rand.Rand) int { return g.shoot(s, aim, rng).number() }

func (g gamble) play(s *state, move int) error {
	if err := g.land(s, numberedShot(move)); err != nil {
		return err
	}
	s.pass()
	return nil
}

func (g gamble) think(_ context.Context, s state, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	switch {
	case bot.Level == games.Expert:
		return g.chances(s).Best(g.aims(s)).Draw(rng), ""
	case search.Careless(bot.Level, rng):
		return g.aims(s).Draw(rng), ""
	}
	return g.obvious(s).Draw(rng), ""
}

// lastShots tells of each seat's latest shot, since a bot's reply is shown together with
// the move that it answers.
func lastShots(g aiming, s state, v games.Viewer) string {
	var told []string
	all := shots(s)
	for n := max(len(all)-2, 0); n < len(all); n++ {
		told = append(told, g.tell(v, s.mover(n), all[n]))
	}
	return strings.Join(told, "\n")
}
