package bot

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/games/tictactoe"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/testing/dicegame"
)

// hubPage opens the hub, and taps a game: its button, or else its entry in the menu.
func hubPage(p playtest.Person, game games.Game) Message {
	home := p.Slash("play").Privately()
	if _, shown := home.Control(game.Info().Name); shown {
		return p.Click(home, game.Info().Name).Privately()
	}
	return p.Pick(home, "", game.Info().ID).Privately()
}

// lastStarted returns the match that a person last acted in.
func (s *stage) lastStarted(p playtest.Person) (m *records.Match) {
	s.t.Helper()
	s.read(func(tx *records.Tx) { m = records.MatchKey(records.CurrentKey(p.ID).Get(tx)[0]).Get(tx) })
	return m
}

func (s *stage) openMatches(p playtest.Person) (n int) {
	s.read(func(tx *records.Tx) { n = len(records.UserMatches(p.ID).Get(tx)) })
	return n
}

// shelved lists the games whose pictures a page shows.
func shelved(m Message) (ids []string) {
	for _, f := range m.Files {
		ids = append(ids, f.Name[:strings.LastIndex(f.Name, "-")])
	}
	return ids
}

func TestHubStartsEveryVariantEachWayInThreeTaps(t *testing.T) {
	t.Parallel()
	kinds := func(m *records.Match, kind records.SideKind) int { return len(m.Seats(kind)) }
	level := func(l games.Level) func(*records.Match) bool {
		return func(m *records.Match) bool {
			return m.Level == l && m.Mode == games.Contest && kinds(m, records.Bot) > 0
		}
	}
	ways := map[string]func(*records.Match) bool{
		"Play alone":          func(m *records.Match) bool { return m.Mode == games.Solo && len(m.Boards) == 1 },
		"In private":          func(m *records.Match) bool { return m.Mode == games.Solo && m.Policy.Private },
		"Play together":       func(m *records.Match) bool { return kinds(m, records.Team) == 1 },
		"Open to anyone":      (*records.Match).OpenToAll,
		"Challenge a person…": func(m *records.Match) bool { return m.Phase == records.Invited && kinds(m, records.Person) == 2 },
		"Easy":                level(games.Easy), "Medium": level(games.Medium), "Expert": level(games.Expert),
	}
	for way, holds := range ways {
		t.Run(way, func(t *testing.T) {
			s := open(t, hostingEveryGame(), alsoHosting(dicegame.New()))
			for _, game := range s.bot.hosted {
				info := game.Info()
				for _, variant := range sampleVariants(game) {
					page := hubPage(s.Alex, game)
					if variant.Curiosity && info.ID == "tictactoe" {
						page = s.Alex.Pick(page, "", behindMore(t, page)).Privately()
					}
					if len(info.Variants) > 1 {
						page = s.Alex.Pick(page, "", info.ID+"/"+variant.ID).Privately(variant.Name)
					}
					plan, _ := game.Plan(games.Request{Options: variant.Options})
					_, noContest := game.Plan(games.Request{Options: variant.Options, Contest: true})
					possible := noContest == nil || way == "Play together"
					if way == "Play alone" || way == "In private" {
						possible = plan.Mode == games.Solo
					}
					if !possible {
						if strings.Contains(page.String(), "["+way) {
							t.Errorf("%s/%s offers %q", info.ID, variant.ID, way)
						}
						continue
					}
					switch way {
					case "In private":
						s.Alex.Click(page, way).Privately(info.Name)
					case "Challenge a person…":
						s.Alex.Pick(page, way, s.Sam.ID).FollowUp()
					default:
						s.Alex.Click(page, way).FollowUp()
					}
					m := s.lastStarted(s.Alex)
					if m.Game != info.ID || m.Variant != variant.ID || !holds(m) {
						t.Fatalf("%s/%s started %+v", info.ID, variant.ID, m)
					}
					s.forget(m)
				}
			}
		})
	}
}

// behindMore returns the value of the entry that ends a page's short list of variants.
func behindMore(t *testing.T, page Message) string {
	t.Helper()
	items := page.Controls()[0].Items
	if last := items[len(items)-1]; len(items) > 10 || last.Label != "More" {
		t.Fatalf("the menu has %d entries, and ends with %q", len(items), last.Label)
	}
	return items[len(items)-1].Value
}

// forget deletes a match, and lets the minute pass, so that neither counts towards a limit.
func (s *stage) forget(m *records.Match) {
	s.t.Helper()
	err := records.Update(s.t.Context(), s.bot.store, func(tx *records.Tx) error {
		records.DeleteMatch(tx, m.ID, records.MatchKey(m.ID).Get(tx).Entries())
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
	s.skip(7 * time.Second)
}

func TestHubPostsAPublicBoardThatPlays(t *testing.T) {
	s := open(t)
	page := s.Alex.Click(hubPage(s.Alex, connect4.New()), "Pace: live").Privately("a day")
	started := s.Alex.Click(page, "Easy")
	board := started.FollowUp()
	if board.Private || !s.stored(board).Slow || len(started.Privately("Have a good game").Files) > 0 {
		t.Errorf("the board is\n%s", board)
	}
	s.General.WaitOn(board, has("Alex"))
	s.Alex.Click(board, "4").Public()
	s.Alex.Pick(s.Alex.Click(page, "More games").Privately("### Play"), "", "connect4").Privately()
	s.Alex.Click(page, "Easy").FollowUp()
	if n := s.openMatches(s.Alex); n != 2 {
		t.Errorf("two starts from one hub made %d matches", n)
	}
}

func TestHubDoubleTapStartsOneMatch(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"Medium", "Play together", "Open to anyone", "Find an opponent"} {
		t.Run(way, func(t *testing.T) {
			s := open(t)
			// Those that pair up must not go on to wait for a second opponent.
			s.Sam.Slash("connect4 open:true").Public()
			s.Riley.Slash("queue game:connect4").Public()
			page := hubPage(s.Alex, connect4.New())
			var taps sync.WaitGroup
			for range 2 {
				taps.Go(func() { s.Alex.ClickStale(page, way).Privately("Have a good game") })
			}
			taps.Wait()
			s.restart()
			s.Alex.ClickStale(page, way).Privately("Have a good game")
			s.read(func(tx *records.Tx) {
				if tickets := records.UserTickets(s.Alex.ID).Get(tx); len(tickets) > 1 {
					t.Errorf("there are %d tickets", len(tickets))
				}
			})
			if n := s.openMatches(s.Alex); n != 1 {
				t.Errorf("there are %d matches", n)
			}
		})
	}
}

func TestHubKeepsToTheRulesOfTheCommands(t *testing.T) {
	s := open(t)
	page := hubPage(s.Alex, connect4.New())
	const menu = "Challenge a person…"
	if refusal := s.Alex.Pick(page, menu, s.Alex.ID).FollowUp(); !refusal.Private || !refusal.Has("cannot challenge yourself") {
		t.Errorf("the refusal is\n%s", refusal)
	}
	s.configure(func(c *records.Settings) { c.GamesOff = []string{"connect4", "mastermind"} })
	s.Alex.Click(page, "Easy").Refused("switched off")
	home := s.Alex.Slash("play").Privately()
	if got := shelved(home); !slices.Equal(got, []string{"tictactoe", "needle"}) || home.Has("Mastermind") {
		t.Errorf("with two games off, the hub is\n%s", home)
	}
	s.configure(func(c *records.Settings) { c.GamesOff, c.Channels = nil, []string{s.Games.ID} })
	s.Alex.Click(hubPage(s.Alex, connect4.New()), "Easy").Refused("keeps games out of this channel")
	if page := hubPage(s.Alex, connect4.New()); !page.Has("keeps games out of this channel") {
		t.Errorf("there is no warning on\n%s", page)
	}
	s.configure(func(c *records.Settings) { c.Channels = nil })
	s.Alex.Click(page, "Easy").FollowUp() // a refusal has not used the page up

	s.Alex.Forge(page, "1:hub-start:chess:::bot:easy:x").Refused("no longer have that game")
	s.Alex.Forge(page, "1:hub-start:connect4:::sideways::x").Refused("do not know that way")
	s.Alex.Forge(page, "1:hub-start:connect4:::bot:godlike:x").Refused("godlike")
	s.Alex.Forge(page, "1:hub-start:connect4:::person::x").Refused("cannot find that person")
	s.Alex.Forge(page, "1:hub:999:1:more").Privately("### Play")
	s.configure(func(c *records.Settings) { c.GamesOff = []string{"tictactoe", "mastermind", "needle", "connect4"} })
	s.Alex.Slash("play").Privately("No game can be played here")
}

func TestHubShowsTheTurnsThatWait(t *testing.T) {
	s := open(t)
	if home := s.Alex.Slash("play").Privately(); home.Has("Your turn") {
		t.Errorf("nothing waits, but the hub is\n%s", home)
	}
	board := s.challenge(s.Alex.In(s.Games), s.Sam.In(s.Games))
	s.settled(board)
	if link, _ := s.Alex.Slash("play").Privately("Your turn", "Tic-tac-toe vs Sam").Control("Go"); !strings.HasSuffix(link.URL, s.Games.ID+"/"+board.ID) {
		t.Errorf("the link is %q", link.URL)
	}
	s.Alex.InDM().Slash("play").Privately("Your turn")
	if home := s.Sam.Slash("play").Privately(); home.Has("Your turn") {
		t.Errorf("it is not Sam's turn in\n%s", home)
	}

	s.Alex.Slash("needle private:true").Privately()
	s.settled(s.Riley.Slash("connect4 opponent:Alex pace:slow").Public())
	list := s.Alex.Click(s.Alex.Slash("play").Privately("3 turns wait", "[Tic-tac-toe](<https://"), "All 3").Privately("You are challenged", "Four in a row vs Riley")
	if strings.Index(list.Content, "vs Sam") > strings.Index(list.Content, "vs Riley") {
		t.Errorf("the urgent turn is not first in\n%s", list)
	}
	s.Alex.Click(list, "Resume").Privately("Needle in a Haystack")

	mark(s.Alex.In(s.Games), board, 5).Public()
	s.Alex.Slash("play").Privately("2 turns wait")
	s.Sam.Slash("play").Privately("Your turn")
}

func TestHubFollowsTodaysPuzzle(t *testing.T) {
	s := open(t)
	s.Alex.Click(s.Alex.Slash("play").Privately("Today's puzzles"), "All 2").Privately("Mastermind", "Needle")
	s.configure(func(c *records.Settings) { c.GamesOff = []string{"needle"} })
	s.Alex.Click(s.Alex.Slash("play").Privately("Today's puzzle"), "Solve").Privately("Mastermind")
	home := s.Alex.Slash("play").Privately()
	if home.Has("Your turn") {
		t.Errorf("the puzzle is listed twice in\n%s", home)
	}
	s.Alex.Slash("guess", Args{"text": s.secretOf(s.Alex.Click(home, "Resume").Privately())}).Privately()
	s.Alex.Click(s.Alex.Slash("play").Privately("Mastermind ✓"), "Result").Privately()
	s.skip(24 * time.Hour)
	s.Alex.Click(s.Alex.Slash("play").Privately(), "Solve").Privately()
}

func TestHubShowsWhatIsOpen(t *testing.T) {
	s := open(t)
	s.Sam.Slash("connect4 open:true").Public()
	if home := s.Sam.Slash("play").Privately(); home.Has("Open challenge") {
		t.Errorf("Sam is offered their own challenge in\n%s", home)
	}
	calls := s.CallsDuring(func() { s.Alex.Slash("play").Privately("Open challenge", "Four in a row vs Sam") })
	if len(calls) != 1 {
		t.Errorf("the hub took %d calls", len(calls))
	}
	s.Riley.In(s.Games).Slash("queue game:tictactoe/misere pace:slow").Public()
	s.Alex.In(s.Games).Slash("tournament create game:needle format:knockout", Args{"name": "**Cup**"}).Public()
	list := s.Jordan.Click(s.Jordan.Slash("play").Privately("Open to you"), "All 3").Privately("Someone is waiting", "Misère", `\*\*Cup\*\*`, "open to join")
	s.Jordan.Click(list, "Play").FollowUp()
	if m := s.lastStarted(s.Jordan); m.Variant != "misere" || !m.Slow || m.PartOf(s.Riley.ID) < 0 {
		t.Errorf("the queue gave %+v", m)
	}
	list = s.Jordan.Forge(s.Jordan.Slash("play").Privately(), "1:hub-list:open:0").Privately()
	if m := s.stored(s.Jordan.Click(list, "Accept").FollowUp()); m.Phase != records.Live || m.PartOf(s.Sam.ID) < 0 {
		t.Errorf("accepting gave %+v", m)
	}
}

func TestHubShowsNothingOfAHiddenChannel(t *testing.T) {
	s := open(t)
	s.Sam.In(s.Games).Slash("connect4 open:true").Public()
	s.Alex.In(s.Games).Slash("tournament create game:needle format:knockout").Public()
	s.Riley.Slash("play").Privately("Open to you")
	s.Games.Deny(s.Riley.Person, playground.ViewChannel)
	if home := s.Riley.Slash("play").Privately(); home.Has("Open") || home.Has("tournament") {
		t.Errorf("a hidden channel shows in\n%s", home)
	}
}

func TestHubPutsPopularGamesFirst(t *testing.T) {
	s := open(t)
	usual := []string{"tictactoe", "mastermind", "needle", "connect4"}
	expect := func(p playtest.Person, want ...string) {
		t.Helper()
		if got := shelved(p.Slash("play").Privately()); !slices.Equal(got, want) {
			t.Errorf("the games are %v, not %v", got, want)
		}
	}
	expect(s.Riley, usual...)
	for _, command := range []string{"needle", "connect4", "connect4", "daily", "mastermind opponent:Alex"} {
		s.Sam.Slash(command)
	}
	expect(s.Riley, usual...)
	s.skip(11 * time.Minute)
	expect(s.Riley, "connect4", "needle", "tictactoe", "mastermind")
	expect(s.Kai, usual...)
}

func TestHubUploadsAPictureOnceAndDoesWithout(t *testing.T) {
	s := open(t)
	home := s.Alex.Slash("play").Privately()
	page := s.Alex.Click(home, "Tic-tac-toe").Privately()
	if page.Files[0].ID != home.Files[0].ID || page.Files[0].Description == "" {
		t.Errorf("%v became %v", home.Files[0].Name, page.Files[0].Name)
	}
	s.restart()
	if again := s.Alex.Slash("play").Privately(); again.Files[3].Name != home.Files[3].Name {
		t.Errorf("after a restart %s is %s", home.Files[3].Name, again.Files[3].Name)
	}
	s.General.Deny(s.Bot, playground.AttachFiles)
	page = hubPage(s.Alex, tictactoe.New())
	if s.Alex.Click(page, "Learner").FollowUp(); len(page.Files) > 0 {
		t.Errorf("there are files on\n%s", page)
	}
}

func TestHubInADirectMessage(t *testing.T) {
	s := open(t)
	alex := s.Alex.InDM()
	page := alex.Click(alex.Slash("play").Privately(), "Mastermind").Privately()
	for _, absent := range []string{"In private", "Challenge a person…", "Open to anyone", "Find an opponent", "Play together"} {
		if _, offered := page.Control(absent); offered {
			t.Errorf("%q is offered", absent)
		}
	}
	alex.Click(page, "Play alone").FollowUp()
	alex.Click(alex.Slash("play").Privately("Your turn"), "Resume").Public("Mastermind")
}

func TestChallengeOnAMember(t *testing.T) {
	s := open(t)
	s.Alex.UseOn(s.Alex, "Challenge").Refused("cannot challenge yourself")
	page := s.Alex.Click(s.Alex.UseOn(s.Sam, "Challenge").Privately("Challenge Sam"), "Tic-tac-toe").Privately()
	invitation := s.Alex.Click(s.Alex.Pick(page, "", "tictactoe/ultimate").Privately(), "Challenge Sam").FollowUp()
	if !slices.Contains(invitation.Pinged, s.Sam.ID) {
		t.Errorf("Sam is not pinged by\n%s", invitation)
	}
	s.Sam.Click(invitation, "Accept").Public("Ultimate")

	page = s.Alex.Click(s.Alex.UseOn(s.Riley, "Challenge").Privately(), "Mastermind").Privately()
	s.restart()
	page = s.Alex.Click(page, "Challenge Riley").Privately("Pick them again")
	s.Riley.Click(s.Alex.Pick(page, "Challenge a person…", s.Riley.ID).FollowUp(), "Accept").Public("Mastermind")
}

func TestHelpLeadsToTheHub(t *testing.T) {
	s := open(t)
	s.Alex.Click(s.Alex.Slash("help").Privately("</play:"), "Play").Privately("### Play")
	page := s.Alex.Click(s.Alex.Slash("help game:tictactoe/qubic").Privately("</tictactoe:"), "Play").Privately("Qubic")
	s.Alex.Click(s.Alex.Click(page, "Rules").Privately("1a1"), "Play").Privately("Qubic")
}

// renamed is a game under another id, with some number of variants that all play its first.
type renamed struct {
	games.Game
	id       string
	variants int
}

func (g *renamed) Info() games.Info {
	info := g.Game.Info()
	first := info.Variants[0]
	info.ID, info.Name, info.Variants = g.id, "Game "+g.id[len(g.id)-2:], []games.Variant{first}
	for i := 1; i < g.variants; i++ {
		first.ID, first.Name = fmt.Sprintf("%032d", i), fmt.Sprintf("Variant %d", i)
		info.Variants = append(info.Variants, first)
	}
	return info
}

// crowdedShelf makes twelve games, of which one has 25 variants and the longest of ids.
func crowdedShelf() setting {
	more := []games.Game{&renamed{tictactoe.New(), strings.Repeat("x", 30) + "05", 25}}
	for i := 6; i <= 12; i++ {
		more = append(more, &renamed{dicegame.New(), fmt.Sprintf("game%02d", i), 1})
	}
	return alsoHosting(more...)
}

func TestHubHoldsManyGames(t *testing.T) {
	s := open(t, crowdedShelf())
	page := s.Alex.Slash("play").Privately()
	seen := shelved(page)
	for offers("More")(page) {
		page = s.Alex.Click(page, "More").Privately()
		seen = append(seen, shelved(page)...)
	}
	if len(seen) != 12 || len(slices.Compact(slices.Sorted(slices.Values(seen)))) != 12 {
		t.Errorf("the pages show %v", seen)
	}
	page = s.Alex.UseOn(s.Sam, "Challenge").Privately()
	entry := func(menu string, i int) string { c, _ := page.Control(menu); return c.Items[i].Value }
	page = s.Alex.Pick(page, "", entry("8 other games…", 0)).Privately("Game 05")
	page = s.Alex.Pick(page, "", entry("25 variants…", 24)).Privately("Variant 24")
	s.Alex.Click(s.Alex.Click(page, "Pace: live").Privately(), "Challenge Sam").FollowUp()
}
