package bot

import (
	"image"
	"image/color"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/ui/pieces"
)

var (
	pebble = kit.Stone("⚫", color.Black)
	token  = kit.Disc("🔴", color.RGBA{R: 255, A: 255}, "A")
)

// heap is a game of taking pebbles, with pieces in its text, on a button and in a menu.
type heap struct {
	Left int
	Next games.Seat
}

func heapGame(size int, set ...games.Piece) games.Game {
	return games.New(kit.TwoPlayer[heap]{
		About:   games.Info{ID: "heap", Name: "Heap", Emoji: "⛰️", Summary: "Take pebbles", Help: "Take pebbles.", Pieces: set},
		Symbols: [2]string{"🔴", "🟨"},
		Opening: func(setup games.Setup, _ *rand.Rand) heap { return heap{size, setup.First} },
	})
}

func (h heap) Turn() games.Seat     { return h.Next }
func (h heap) Moves() []games.Move  { return []games.Move{"1"}[:min(1, h.Left)] }
func (h heap) Play(games.Move) heap { return heap{h.Left - 1, 1 - h.Next} }
func (h heap) Score() int           { return 0 }

func (h heap) Draw(v games.Viewer, _ games.Move) games.View {
	take := []games.Button{{Label: "Take", Emoji: v.Piece(pebble), Action: games.Play, Value: "1"}}
	return games.View{Text: "[" + strings.Repeat(v.Piece(pebble), h.Left) + "]", Rows: []games.Row{{Buttons: take}, {Menu: "Or", Buttons: take}}}
}

// drawing hosts only these games, with their pieces.
func drawing(hosted ...games.Game) setting {
	return eachRun(func(s *service) { s.hosted, s.cfg.Boards.Style = hosted, "drawn" })
}

// dressed waits until all of a game's pieces are there, and returns them.
func (s *stage) dressed(game string) map[string]string {
	s.t.Helper()
	s.eventually("the pieces are uploaded", func() bool { return s.bot.pieces.Of(game) != nil })
	return s.bot.pieces.Of(game)
}

func (s *stage) uploads() int {
	return len(slices.DeleteFunc(s.Calls(), func(c playground.Call) bool { return c.Route != playground.RouteUploadEmoji }))
}

// versus starts a game between Alex and Sam, and returns them in the order of play.
func (s *stage) versus(game string) (board Message, players [2]playtest.Person) {
	s.t.Helper()
	board = s.Sam.Click(s.Alex.Slash(game+" opponent:Sam").Public(), "Accept").Public()
	players = [2]playtest.Person{s.Alex, s.Sam}
	if m := s.stored(board); m.Sides[m.Turns[0].Seat].User == s.Sam.ID {
		slices.Reverse(players[:])
	}
	return board, players
}

func requirePlain(t *testing.T, m Message, pebbles int) {
	t.Helper()
	if markup.HasCustom(m.Content) || !m.Has("["+strings.Repeat("⚫", pebbles)+"]", "🔴") {
		t.Fatalf("the board is not plain:\n%s", m)
	}
}

func TestFourInARowIsPlayedAndReviewedWithItsPieces(t *testing.T) {
	s := open(t, drawing(connect4.New()))
	set := s.dressed("connect4")
	board, players := s.versus("connect4")
	calls := s.costOf(board, func() { board = players[0].Click(board, "4").Public(set["🔴"]+" ", set["4 last"]) })
	if len(calls) != 1 {
		t.Errorf("a move took %d calls", len(calls))
	}
	for i, column := range "545454" {
		board = players[(i+1)%2].Click(board, string(column)).Public()
	}
	if n := strings.Count(board.Content, set["🔴 in line inside"]) + strings.Count(board.Content, set["🟨 in line inside"]); n != 4 || strings.ContainsAny(board.Content, "🟨🔹") {
		t.Errorf("%d discs are shown as the line, or a stand-in is left:\n%s", n, board)
	}
	s.Alex.Click(board, "Review").Privately(set["hole left"], set["🟨"])
	s.Sam.Slash("profile plain:true").Privately("plain")
	if review := s.Sam.Click(board, "Review").Privately("🔹", "🟨"); markup.HasCustom(review.Content) {
		t.Errorf("a plain review has pieces:\n%s", review)
	}
}

func TestBoardsArePlainUntilAllTheirPiecesAreThere(t *testing.T) {
	var tries atomic.Int64
	var mended atomic.Bool
	s := open(t, drawing(heapGame(5, pebble, token)), func(s *stage, _ *playground.Options) {
		s.prepare = append(s.prepare, func(*service) {
			s.SetFault(func(c playground.Call) playground.Fault {
				switch {
				case c.Route != playground.RouteUploadEmoji || mended.Load():
					return playground.Fault{}
				case tries.Add(1) == 1:
					return playground.Fault{Limit: playground.SharedLimit, RetryAfter: time.Millisecond}
				case tries.Load() == 2:
					return playground.Fault{Drop: true, Applied: true}
				}
				return playground.Fault{Status: http.StatusBadGateway}
			})
		})
	})
	s.logged("some boards may be plain")
	board, players := s.versus("heap")
	requirePlain(t, board, 5)
	if n := len(s.Emoji()); n != 1 {
		t.Fatalf("%d pieces are uploaded, want the one whose answer was lost", n)
	}
	mended.Store(true)
	s.eventually("the upload is tried again", func() bool { s.skip(time.Second); return s.bot.pieces.Of("heap") != nil })
	set := s.dressed("heap")
	board = players[0].Click(board, "Take").Public("["+strings.Repeat(set["⚫"], 4)+"]", set["🔴"])
	for _, e := range []*playground.Emoji{board.Rows[0].Controls[0].Emoji, board.Rows[1].Controls[0].Items[0].Emoji} {
		if markup.Custom(e.Name, e.ID) != set["⚫"] {
			t.Errorf("a control has the emoji %+v", e)
		}
	}
}

func TestOnlyChangedArtIsUploadedAgain(t *testing.T) {
	s := open(t, drawing(heapGame(5, pebble, token)))
	old := s.dressed("heap")
	s.restart()
	if s.dressed("heap"); s.uploads() != 2 {
		t.Fatalf("after a restart there were %d uploads of 2 pieces", s.uploads())
	}
	drawing(heapGame(5, kit.Stone("⚫", color.Gray{Y: 40}), token))(s, nil)
	s.restart()
	if now := s.dressed("heap"); now["⚫"] == old["⚫"] || now["🔴"] != old["🔴"] || len(s.Emoji()) != 3 {
		t.Errorf("the pieces were %v and are %v, with %d emoji kept", old, now, len(s.Emoji()))
	}
}

func TestManyProcessesUploadEachPieceOnce(t *testing.T) {
	s := open(t)
	if s.uploads() != 0 {
		t.Error("a bot with plain boards has uploaded pieces")
	}
	hosted := []games.Game{heapGame(5, pebble, token, kit.Highlight("⭐", token), kit.Square("🔹", color.White))}
	spellings := make([]string, 4)
	var all sync.WaitGroup
	for i := range spellings {
		all.Go(func() {
			library := pieces.New(hosted, s.bot.log)
			if err := library.Sync(t.Context(), s.bot.client); err != nil {
				t.Error(err)
			}
			spellings[i] = library.Of("heap")["🔹"]
		})
	}
	all.Wait()
	if len(s.Emoji()) != 4 || spellings[0] == "" || len(slices.Compact(spellings)) != 1 {
		t.Errorf("there are %d emoji, and one is spelled %q", len(s.Emoji()), spellings)
	}
}

func TestADeletedEmojiCostsNoMoveAndComesBack(t *testing.T) {
	s := open(t, drawing(heapGame(5, pebble, token)))
	old := s.dressed("heap")
	board, players := s.versus("heap")
	remove := func(piece string) {
		name, _, _ := markup.ParseCustom(old[piece])
		s.DeleteEmoji(name)
	}
	back := func(piece string) bool {
		return !slices.Contains([]string{"", old[piece]}, s.bot.pieces.Of("heap")[piece])
	}

	// Discord refuses a control with it, so the bot learns at once.
	s.settled(board)
	remove("⚫")
	board = players[0].Click(board, "Take").Public()
	requirePlain(t, board, 4)
	s.eventually("the pebble is back", func() bool { return back("⚫") })

	// Of one that is only in texts, it learns from the list.
	remove("🔴")
	s.eventually("the token is back", func() bool { s.skip(10 * time.Second); return back("🔴") })
	s.Riley.Slash("heap").Public(s.dressed("heap")["🔴"])
}

func TestOnePlayerCanHaveASharedBoardPlain(t *testing.T) {
	s := open(t, drawing(heapGame(5, pebble, token)))
	set := s.dressed("heap")
	board, _ := s.versus("heap")
	profile := s.Sam.Click(s.Sam.Slash("profile").Privately("drawn pieces"), "Plain boards").Privately("**Boards:** plain")
	requirePlain(t, s.General.WaitOn(board, has("⚫")), 5)
	s.Alex.In(s.Games).Slash("heap").Public(set["⚫"])
	s.Sam.Click(profile, "Drawn pieces").Privately("drawn pieces")
	s.General.WaitOn(board, has(set["⚫"]))
}

func TestABoardTooLongForItsPiecesHasTheirStandIns(t *testing.T) {
	s := open(t, drawing(heapGame(150, pebble, token)))
	s.dressed("heap")
	board, _ := s.versus("heap")
	requirePlain(t, board, 150)
}

func TestAFaultyDrawingLeavesOnlyItsOwnGamePlain(t *testing.T) {
	broken := games.Piece{Name: "broken", Plain: "❌", Draw: func() image.Image { panic("no ink") }}
	s := open(t, drawing(heapGame(5, pebble, token, broken), connect4.New()))
	s.logged("no ink")
	s.dressed("connect4")
	board, _ := s.versus("heap")
	requirePlain(t, board, 5)
}
