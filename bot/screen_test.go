package bot

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

//go:embed screen_test.js
var measureScript string

// TestEveryBoardFitsOneScreen holds each variant, early and late in a game, to two rules.
// At 390x720 all from below the title to the last control shows together, and there and at
// 320 pixels no row of the board wraps.
//
// PARLOR_TEST_SHOTS names a folder for screenshots, light and dark, and PARLOR_TEST_LOCALE
// a language other than English.
func TestEveryBoardFitsOneScreen(t *testing.T) {
	var hosted []games.Game
	for _, game := range everyGame() {
		hosted = append(hosted, &scripted{Game: game})
	}
	// Drawing every piece would outlast the wait for the bot, were the cores shared with the other tests.
	s := openNow(t, func(s *stage, o *playground.Options) {
		eachRun(func(bot *service) { bot.hosted, bot.cfg.Boards.Style, bot.installEmoji = hosted, "drawn", s.AddEmoji })(s, o)
	})
	t.Parallel()
	s.Alex.SetLocale(screenLocale)
	s.Sam.SetLocale(screenLocale)
	b := playtest.OpenBrowser(t, s.URL())
	b.As("Alex")
	for _, game := range hosted {
		for _, variant := range sampleVariants(game) {
			t.Run(game.Info().ID+"/"+variant.ID, func(t *testing.T) {
				p := phone{t: t, s: s, b: b, game: game.(*scripted), variant: variant}
				p.tour()
				s.skip(time.Minute) // for the limit on challenges
			})
		}
	}
}

var screenLocale = discordLocale(locale.Find(os.Getenv("PARLOR_TEST_LOCALE")))

func onScreen(label locale.Text) string { return label.In(locale.Printer(screenLocale)) }

// scripted is a game whose rounds begin in the middle, on the turn of the guest.
type scripted struct {
	games.Game
	mu   sync.Mutex
	late bool
	// round is the latest start, where seat is to play. Late in a game, move ends it,
	// unless that seat never has the last move.
	round, final games.Round
	seat         games.Seat
	move         games.Move
}

// Start plays seeded games until the guest has the last move of one, and returns that
// game at the guest's second turn or last.
func (g *scripted) Start(setup games.Setup, _ *rand.Rand) games.Round {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.seat = min(setup.Guest, games.Seat(setup.Seats-1))
	var turns []games.Round
	for seed, mine := uint64(1), false; (!mine || len(turns) < 3) && seed < 20; seed++ {
		rng := rand.New(rand.NewPCG(seed, 0))
		turns = nil
		for round := g.Game.Start(setup, rng); round.Status().Result == nil; {
			awaited := round.Status().Turns
			seat := awaited[rng.IntN(len(awaited))].Seat
			g.move = round.Think(context.Background(), games.Bot{Seat: seat, Level: []games.Level{games.Easy, games.Medium}[rng.IntN(2)]}, rng).Move
			if mine = seat == g.seat; mine {
				turns = append(turns, round)
			}
			next, err := round.Apply(seat, g.move, rng)
			if err != nil {
				panic(err)
			}
			round, g.final = next, next
		}
		if !mine {
			g.move = ""
		}
	}
	g.round = turns[min(1, len(turns)-1)]
	if g.late {
		g.round = turns[len(turns)-1]
	}
	return g.round
}

// Load returns a round in which the last move ends the game as it did in the script,
// whatever chance would make of it.
func (g *scripted) Load(version int, data []byte) (games.Round, error) {
	round, err := g.Game.Load(version, data)
	return scriptedRound{Round: round, game: g}, err
}

type scriptedRound struct {
	games.Round
	game *scripted
}

func (r scriptedRound) Apply(seat games.Seat, move games.Move, rng *rand.Rand) (games.Round, error) {
	r.game.mu.Lock()
	defer r.game.mu.Unlock()
	if r.game.late && seat == r.game.seat && move == r.game.move {
		return r.game.final, nil
	}
	return r.Round.Apply(seat, move, rng)
}

// phone is Alex's browser, on one variant.
type phone struct {
	t       *testing.T
	s       *stage
	b       *playtest.Browser
	game    *scripted
	variant games.Variant
}

func (p phone) tour() {
	command := "/" + p.game.Info().ID
	for _, name := range slices.Sorted(maps.Keys(p.variant.Options)) {
		command += " " + name + ":" + p.variant.Options[name]
	}
	p.play("early", false, func() { p.b.Send(command) })
	p.play("late", true, func() { p.b.Send(command) })
	if _, err := p.game.Plan(games.Request{Options: p.variant.Options, Contest: true, Level: games.Medium}); err == nil {
		p.play("versus", true, func() {
			p.s.Sam.Slash(command[1:] + " opponent:Alex").Public()
			p.b.Click(onScreen("Accept"))
		})
	}
}

// play starts a match, measures it and the first step of a move, and ends it.
func (p phone) play(moment string, late bool, start func()) {
	p.game.mu.Lock()
	p.game.late = late
	p.game.mu.Unlock()
	start()
	p.game.mu.Lock()
	round, seat, move := p.game.round, p.game.seat, p.game.move
	p.game.mu.Unlock()

	p.measure(moment)
	if p.draft(round.View(games.Viewer{Printer: locale.Printer(screenLocale), Seat: seat, Own: moment != "versus", Names: make([]string, games.MaxSeats), Input: games.UseButtons})) {
		p.measure(moment + "-draft")
	}
	if !late || move == "" {
		question := p.s.Alex.Slash("resign")
		p.s.Alex.ClickAt(question.Privately(), 0, 0)
		return
	}
	p.s.Alex.Slash("move", Args{"text": string(move)})
	if moment == "late" {
		p.b.Eval(fmt.Sprintf(`[%q, %q].some((label) => [...pane.querySelectorAll('.message:not(.private)')].at(-1).innerText.includes(label))`,
			onScreen("Rematch"), onScreen("Play again")))
		p.measure("over")
	}
}

// draft uses the first control of a view that begins a move, if there is one.
func (p phone) draft(view games.View) bool {
	for r, row := range view.Rows {
		c := slices.IndexFunc(row.Buttons, func(b games.Button) bool { return b.Action == games.Draft && !b.Disabled })
		switch {
		case c < 0:
			continue
		case row.Menu != "":
			p.b.Pick(row.Menu, row.Buttons[c].Label)
		default:
			p.b.ClickAt(r, c)
		}
		return true
	}
	return false
}

func (p phone) measure(moment string) {
	for _, width := range []int64{320, 390} {
		p.b.Resize(width, 720, 1)
		var got struct {
			Height, Room int
			Wrapped      []string
		}
		if err := json.Unmarshal([]byte(p.b.Eval(fmt.Sprintf("(%s)(pane, %t)", measureScript, strings.HasSuffix(moment, "-draft")))), &got); err != nil {
			p.t.Fatal(err)
		}
		if len(got.Wrapped) > 0 {
			p.t.Errorf("%s, at %d pixels, these rows wrap: %q", moment, width, got.Wrapped)
		}
		if width == 390 {
			if p.t.Logf("%s takes %d of %d pixels", moment, got.Height, got.Room); got.Height > got.Room {
				p.t.Errorf("%s is too tall", moment)
			}
		}
	}
	p.shoot(moment)
}

func (p phone) shoot(moment string) {
	folder := os.Getenv("PARLOR_TEST_SHOTS")
	if folder == "" {
		return
	}
	for _, scheme := range []string{"light", "dark"} {
		p.b.Prefer(scheme)
		name := fmt.Sprintf("%s-%s-%s-%s.png", p.game.Info().ID, p.variant.ID, moment, scheme)
		if err := os.WriteFile(filepath.Join(folder, name), p.b.Screenshot(), 0o600); err != nil {
			p.t.Fatal(err)
		}
	}
}
