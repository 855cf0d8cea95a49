package bot

import (
	"context"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// Every variant of every game is played between two people, and with the bot.
func init() {
	for _, game := range everyGame() {
		info := game.Info()
		for _, variant := range sampleVariants(game) {
			addTour(info.ID+" "+variant.ID, func(s *tour) {
				if variant.ID == "words" { // its moves are English words that share letters
					s.names = append(s.names, "eat", "bee", "less", "air", "bits", "lip", "soda", "book", "lot")
				}
				s.Alex.Slash("help", Args{"game": info.ID + "/" + variant.ID}).Privately()
				invitation := s.Alex.Slash(info.ID, Args(variant.Options), Args{"opponent": s.Sam.ID}).Message
				if _, ok := invitation.Control(s.text("Accept")); ok {
					s.play(s.Sam.Click(invitation, s.text("Accept")).Public(), s.Alex, s.Sam)
				}
				s.play(s.Riley.Slash(info.ID, Args(variant.Options)).Public(), s.Riley)
				s.Alex.Slash("stats", Args{"game": info.ID + "/" + variant.ID})
			})
		}
	}
}

var _ = addTour("the help of every variant", func(s *tour) {
	for _, game := range everyGame() {
		for _, variant := range game.Info().Variants {
			s.Alex.Slash("help", Args{"game": game.Info().ID + "/" + variant.ID}).Privately()
		}
	}
})

var _ = addTour("roles in mastermind", func(s *tour) {
	for _, options := range []string{"role:codemaker", "role:codemaker start:middle length:3-5", "role:watch", "role:watch preset:liar", "role:demo colors:5 length:3", "start:middle order:fixed length:3-5 repeats:2"} {
		s.play(s.Alex.Slash("mastermind "+options).Public(), s.Alex)
	}
})

// typed starts a game against the bot, and types each move in it.
func (s *tour) typed(p playtest.Person, command string, moves ...string) Message {
	s.t.Helper()
	board := p.Slash(command).Public()
	for _, move := range moves {
		p.Suggest("move", "text", "")
		p.Slash("move", Args{"text": move})
	}
	return board
}

var _ = addTour("mastermind's rarer turns", func(s *tour) {
	s.thorough.Store(true)
	for _, line := range [][]string{
		{"mastermind", "1122", "3344", "1122", "5566", "1123"},
		{"mastermind preset:liar", "1122", "3344", "5566", "1234", "2345", "3456", "4561", "error"},
		{"mastermind role:codemaker start:middle", "3", "1134", "2 1", "5566 0 0"},
		{"mastermind role:codemaker length:3-4", "0 0", "0 0", "0 0", "0 0", "0 0", "123"},
		{"mastermind role:codemaker length:3-4", "3 0", "no"},
	} {
		board := s.typed(s.Alex, line[0], line[1:]...)
		if s.stored(board).Phase != records.Over {
			s.resign(s.Alex, board)
		}
		s.review(s.Alex, s.boardWith(board, control.Rematch, control.Review))
	}
})

var _ = addTour("tic-tac-toe's own opponents", func(s *tour) {
	for _, level := range []string{"textbook", "learner", "learner"} {
		s.play(s.Alex.Slash("tictactoe symbol:O difficulty:"+level).Public(), s.Alex)
	}
})

// longestPlay is the most moves that a tour makes before it resigns.
const longestPlay = 60

// play takes a match to its end, and reads its review. Each player's first turns
// try the board's controls and some wrong moves.
func (s *tour) play(board Message, people ...playtest.Person) {
	s.t.Helper()
	id, rng := s.matchID(board), rand.New(rand.NewPCG(1, 2))
	// A pass looks at the match once, since the bot may end it at any moment.
	for n := 0; ; n++ {
		scene := s.peek(id)
		m := scene.Match
		if m.Phase == records.Over {
			break
		}
		at := slices.IndexFunc(people, func(p playtest.Person) bool { return m.Turn(m.SeatOf(p.ID, p.Here.ID)) != nil })
		if n >= longestPlay && at >= 0 || m.ForShow() && n == 3 {
			s.resign(people[0], board)
			break
		}
		if at < 0 {
			if m.ForShow() || m.NextRound != 0 {
				s.skip(11 * time.Second)
			}
			s.eventually("the match moves on", func() bool { return string(s.peek(id).Match.State.Data) != string(m.State.Data) })
			continue
		}
		p := people[at]
		s.skip(2 * time.Second) // or a click would be taken for a second tap
		switch move := suggest(scene, m.SeatOf(p.ID, p.Here.ID), games.Easy); {
		case n < 2:
			for _, wrong := range []string{"ψψψ", "0", "99", "999 999", "1 1 1 1 1 1 1 1 1 1 1", "z9"} {
				p.Slash("move", Args{"text": wrong})
			}
			p.Suggest("move", "text", "")
		case n < 8:
			s.poke(p, p.Slash("board").Message, rng)
		default:
			p.Slash("move", Args{"text": move})
		}
	}
	s.review(people[0], s.boardWith(board, control.Rematch, control.Review))
}

// boardWith waits for a match's board, which may have moved down its channel, to
// have a control with one of the verbs.
func (s *tour) boardWith(board Message, verbs ...string) Message {
	s.t.Helper()
	match := s.matchID(board)
	return s.Channel(s.ChannelOf(board)).Wait(func(m Message) bool {
		return !m.Private && slices.ContainsFunc(m.Controls(), func(c playground.Control) bool {
			id, _ := control.Parse(c.CustomID)
			return id.Arg(0) == match && slices.Contains(verbs, id.Verb)
		})
	})
}

// poke uses a few of a game's controls, and follows them into private views and forms.
func (s *tour) poke(p playtest.Person, m Message, rng *rand.Rand) {
	s.t.Helper()
	for range 5 {
		controls := slices.DeleteFunc(m.Controls(), func(c playground.Control) bool {
			id, _ := control.Parse(c.CustomID)
			return c.Disabled || id.Verb != control.Game || slices.Contains([]string{s.text("Resign"), s.text("Give up"), s.text("End")}, c.Label)
		})
		if len(controls) == 0 {
			return
		}
		// Those with words come first, since the rest are cells and pegs.
		at := slices.IndexFunc(controls, func(c playground.Control) bool { return len(c.Label) > 6 && !s.tried[p.ID+c.Label] })
		if at < 0 {
			at = rng.IntN(len(controls))
		}
		s.tried[p.ID+controls[at].Label] = true
		picks := s.picks(controls[at])
		m = s.use(p, m, controls[at], picks[rng.IntN(len(picks))]...).Message
	}
}

// resign ends a match.
func (s *tour) resign(p playtest.Person, board Message) {
	s.t.Helper()
	question := p.Slash("resign").Privately()
	if answer := p.Click(question, question.Controls()[0].CustomID); s.stored(board).Phase != records.Over {
		s.t.Fatalf("the match goes on after\n%s", answer.Message)
	}
}

// review reads a match's review, if it has one: the summary, the first pages and
// the last. Each page may cost a search, and those between are like these.
func (s *tour) review(p playtest.Person, board Message) {
	s.t.Helper()
	if _, ok := board.Control(s.text("Review")); !ok {
		return
	}
	page, read := p.Click(board, s.text("Review")).Privately(), map[int]bool{0: true}
	for turn := range 5 {
		unread := map[int]string{}
		for _, c := range page.Controls() {
			id, _ := control.Parse(c.CustomID)
			if at := id.Int(1)<<16 + id.Int(2); id.Verb == control.Review && !c.Disabled && !read[at] { // the round, then the page
				unread[at] = c.CustomID
			}
		}
		order := slices.Sorted(maps.Keys(unread))
		if len(order) == 0 {
			return
		}
		if turn >= 2 {
			slices.Reverse(order)
		}
		read[order[0]] = true
		page = p.Click(page, unread[order[0]]).Privately()
	}
}

// hastyGame is a game whose pictures, which a tour cannot read, are one pixel, and whose
// reviews search as little as they can. Those two would be most of a tour's work.
type hastyGame struct {
	games.Game
	thorough *atomic.Bool
}

type hastyRound struct {
	games.Round
	thorough *atomic.Bool
}

func (g hastyGame) Start(setup games.Setup, rng *rand.Rand) games.Round {
	return hastyRound{g.Game.Start(setup, rng), g.thorough}
}

func (g hastyGame) Load(version int, data []byte) (games.Round, error) {
	round, err := g.Game.Load(version, data)
	return hastyRound{round, g.thorough}, err
}

func (r hastyRound) Apply(seat games.Seat, move games.Move, rng *rand.Rand) (games.Round, error) {
	round, err := r.Round.Apply(seat, move, rng)
	return hastyRound{round, r.thorough}, err
}

func (r hastyRound) Redact(seat games.Seat) games.Round {
	return hastyRound{r.Round.Redact(seat), r.thorough}
}

func (r hastyRound) View(v games.Viewer) games.View {
	view := r.Round.View(v)
	view.Picture = func() image.Image { return image.NewGray(image.Rect(0, 0, 1, 1)) }
	return view
}

func (r hastyRound) Review(ctx context.Context, page int, v games.Viewer) (games.View, int) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !r.thorough.Load() {
		cancel()
	}
	view, pages := r.Round.Review(ctx, page, v)
	view.Picture = func() image.Image { return image.NewGray(image.Rect(0, 0, 1, 1)) }
	return view, pages
}
