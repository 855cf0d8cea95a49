package bot

import (
	"context"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

func (s *stage) editHome(edit func(*records.Tx, *records.Settings)) {
	s.t.Helper()
	err := records.Update(s.t.Context(), s.bot.store, func(tx *records.Tx) error {
		settings := records.SettingsKey(s.Home.ID).Get(tx)
		edit(tx, &settings)
		records.SettingsKey(s.Home.ID).Put(tx, settings)
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

// honouring is a server that announces its champions in #games, and gives them a role.
func honouring(t *testing.T) *stage {
	s := openAtDawn(t)
	s.editHome(func(_ *records.Tx, home *records.Settings) {
		home.ResultsChannel, home.ChampionRole = s.Games.ID, s.Champion.ID
	})
	return s
}

// awardCup records a tournament's title, as its last result would.
func (s *stage) awardCup(name string, winner records.Champion) {
	s.t.Helper()
	s.skip(time.Second)
	s.editHome(func(tx *records.Tx, home *records.Settings) {
		stats.Award(tx, s.Home.ID, records.Title{
			ID: name, Name: name, At: s.clock.Now(), Game: "connect4", Variant: connect4.New().Info().Variants[0].ID, Entrants: 8,
			Champions: []records.Champion{winner}, Channel: s.General.ID, Locale: home.Locale,
		})
	})
}

func (s *stage) endSeason() {
	s.t.Helper()
	s.Alex.Click(s.Alex.Slash("season end").Privately("cannot be reopened"), "End the season").Privately("is over")
	s.skip(time.Minute)
}

func (s *stage) wantCrowned(want ...playtest.Person) {
	s.t.Helper()
	s.eventually("the role is with the champions", func() bool {
		return slices.EqualFunc(s.Champion.Holders(), want, func(a *playground.Person, b playtest.Person) bool { return a == b.Person })
	})
}

func (s *stage) roleCalls() (n int) {
	for _, call := range s.Calls() {
		if call.Route == playground.RouteRole {
			n++
		}
	}
	return n
}

func TestASeasonFromItsStartToItsChampion(t *testing.T) {
	s := honouring(t)
	s.Sam.Slash("champions").Public("Nobody has won a title")
	s.Sam.Slash("leaderboard period:season").Refused("/season start")
	s.beat(s.Riley, s.Sam)
	opening := s.Alex.Slash("season start", Args{"name": "Spring @everyone"}).Public("Spring", "until an organiser")
	s.beat(s.Sam, s.Riley)
	s.Sam.Click(opening, "Standings").Privately("Overall", "🥇 **Sam** · 1 point", "🥈 Riley · 0 points", "up to 5 a day per opponent")
	s.Sam.Slash("leaderboard game:overall").Public("All time", "🥇 **Sam** · 1 point", "🥇 Riley · 1 point")
	late := alternate(s.Riley, s.Sam, s.challenge(s.Riley, s.Sam), 1, 4, 2, 5)

	s.Alex.Click(s.Alex.Slash("season end").Privately("would go to Sam"), "Keep it running").Privately("Nothing has changed")
	question := s.Alex.Slash("season end").Privately()
	s.Alex.Click(question, "End the season").Privately("is over")
	mark(s.Riley, late, 3).Public("Riley")
	s.Alex.Slash("season start").Public("Season 2")
	s.Alex.ClickStale(question, "End the season").Refused("ended already")
	s.restart()
	s.skip(time.Minute)

	post := s.Games.Wait(has("Spring", "Champion: Sam"))
	s.wantCrowned(s.Sam)
	if len(post.Pinged) > 0 || len(opening.Pinged) > 0 {
		t.Errorf("people were pinged by\n%s\n%s", opening, post)
	}
	s.beat(s.Riley, s.Jordan)
	s.Riley.Click(post, "Final standings").Privately("Final standings", "🥇 Sam · 1 point", "🥈 **Riley** · 0 points")
	s.Riley.Slash("leaderboard game:tictactoe period:season").Public("Season 2", "🥇 **Riley** · 1 point")
	s.Sam.Slash("stats").Public("👑 1 title")

	s.endSeason()
	s.Games.Wait(has("Season 2", "Champion: Riley"))
	s.wantCrowned(s.Riley)
	list := s.Sam.Slash("champions").Public("**Season 2** · Riley", "** · Sam")
	s.Sam.Pick(list, "Standings of a season…", "Season 1 · Spring @everyone").Public("Overall", "🥇 **Sam**")
	if n := s.postsTo(s.Games.ID); n != 2 {
		t.Errorf("there were %d posts", n)
	}
}

func TestWhoMayRunASeasonAndForHowLong(t *testing.T) {
	s := openAtDawn(t)
	s.Sam.Slash("season start").Refused("Manage Events")
	s.Alex.Slash("season end").Refused("No season is running")
	for _, length := range []string{"soon", "59m", "13 months", "0 months", "2 years", "-1d"} {
		s.Alex.Slash("season start", Args{"length": length}).Refused("from an hour to a year")
	}
	s.Home.Grant(s.Riley.Person, playground.ManageEvents)
	s.Riley.Slash("season start", Args{"length": "1 Month"}).Public("Season 1", "It ends")
	s.Alex.Slash("season start").Refused("running already")

	s.editHome(func(_ *records.Tx, home *records.Settings) { home.Organisers = []string{s.Players.ID} })
	question := s.Sam.Slash("season end").Privately("no champion")
	s.editHome(func(_ *records.Tx, home *records.Settings) { home.Organisers = nil })
	s.Sam.Click(question, "End the season").Refused("Manage Events")

	s.beat(s.Sam, s.Riley)
	s.pass(27 * aDay)
	s.Sam.Slash("champions").Public("Season 1 · Ends")
	s.stop()
	s.skip(5 * aDay)
	s.DropGateway()
	s.start()
	s.General.Wait(has("Season 1", "Champion: Sam")) // with no results channel
}

func TestLastWeeksBoardStaysAsPeoplePlayOn(t *testing.T) {
	s := openOnMonday(t)
	s.beat(s.Sam, s.Riley)
	s.Sam.Slash("leaderboard period:last-week").Public("Nobody played")
	s.pass(7 * aDay)
	s.beat(s.Riley, s.Sam)
	week := s.Sam.Slash("leaderboard game:tictactoe period:week").Public("🥇 Riley · 1 point")
	s.Sam.Click(week, "Last week").Public("Last week", "🥇 **Sam** · 1 point", "🥈 Riley · 0 points")
}

func TestEveryMenuItemAndButtonOfTheLeaderboardsLeadsToAPage(t *testing.T) {
	s := openAtDawn(t)
	s.Alex.Slash("season start").Public()
	s.beat(s.Sam, s.Riley)
	if first := s.Sam.Suggest("leaderboard", "game", "")[0]; first.Name != "Overall" {
		t.Errorf("the first suggestion is %v", first)
	}
	s.Sam.Slash("leaderboard game:overall of:together").Refused("no overall")
	page := s.Sam.Slash("leaderboard period:season").Public("🌟 **Overall**")
	for _, step := range [][2]string{
		{"Overall", "Points in all games"}, {"Channels", "No channel is here yet"}, {"Players", "between people"}, {"All games", "Leaderboards"},
		{"Tic-tac-toe", "1 point a win"}, {"Played together", "Against the bot"}, {"All games", "together:true"}, {"Players", "Overall"},
	} {
		s.skip(time.Second)
		page = s.Sam.Pick(page, "", step[0]).Public("Season 1", step[1])
	}
	for _, period := range []string{"This month", "Last month", "This week", "Last week", "All time", "Season"} {
		s.skip(time.Second)
		page = s.Sam.Click(page, period).Public(period)
	}
	s.Sam.Forge(page, "1:top::s9//*").Refused("no longer kept")
}

func TestAChannelThatPlaysTogetherIsRankedAndItsVotersCredited(t *testing.T) {
	s := openAtDawn(t)
	board := s.Sam.Slash("needle together:true").Public()
	s.Sam.Slash("guess", Args{"text": s.secretOf(board)})
	s.skip(time.Minute)
	s.General.Wait(has("total games: 1"))
	s.Riley.Slash("leaderboard of:together game:needle").Public("Played together", "🥇 **\\#general** · 1.0? (1 game)")
	s.Riley.Slash("leaderboard").Public("Nobody is here yet")
	s.Sam.Slash("stats").Public("**In a team:** 1 won")
}

func TestACasualMatchSaysSoBeforeAndAfter(t *testing.T) {
	s := openAtDawn(t)
	invitation := s.Sam.Slash("tictactoe symbol:X rated:false", Args{"opponent": s.Riley.ID}).Public("Unrated: this one is just for fun")
	if end := alternate(s.Sam, s.Riley, s.Riley.Click(invitation, "Accept").Public(), 1, 4, 2, 5, 3); !end.Has("Unrated") {
		t.Errorf("the result is\n%s", end)
	}
	solo := s.Sam.Slash("needle rated:false").Public("Unrated")
	s.Sam.Slash("guess", Args{"text": s.secretOf(solo)})
	s.General.Wait(has("total games: 1", "Unrated"))
	s.Sam.Slash("leaderboard").Public("Nobody is here yet")
}

func TestEachChampionIsAnnouncedOnceByOneOfSeveralProcesses(t *testing.T) {
	s := honouring(t)
	ctx, cancel := context.WithCancel(t.Context())
	var rivals sync.WaitGroup
	defer rivals.Wait()
	defer cancel()
	for range 3 {
		rivals.Go(func() { s.bot.chores.Run(ctx) })
	}
	s.beat(s.Sam, s.Riley)
	s.FailNext(1, playground.RouteSend, playground.Fault{Status: http.StatusBadGateway, Applied: true})
	for i, winner := range []playtest.Person{s.Sam, s.Riley, s.Sam, s.Riley, s.Sam, s.Riley} {
		s.awardCup("Cup"+strings.Repeat("I", i+1), records.Champion{User: winner.ID})
	}
	s.awardCup("League", records.Champion{Channel: s.Red.ID, ChannelName: "red"})
	// An hour must not pass in the middle of a post, which would outlive its nonce.
	s.eventually("all are announced", func() (done bool) {
		s.read(func(tx *records.Tx) {
			done = !slices.ContainsFunc(records.ChoreQueue.Chores(tx, 100), func(c records.Chore) bool { return c.Kind == records.AnnounceTitle })
		})
		return done
	})
	s.pass(time.Hour)
	s.wantCrowned(s.Riley) // a channel wears no role
	if n := len(s.Games.Public()); n != 7 {
		t.Errorf("the results channel has\n%s", s.Games)
	}
	first := s.Sam.Slash("champions").Public("**League** · \\#red", "**CupIIIIII** · Riley", "8 entrants")
	s.Sam.Click(first, "Next").Public("Page 2", "**CupI** · Sam")
}

func TestARoleThatCannotBeGivenIsNamedAndNotTriedAgain(t *testing.T) {
	for note, spoil := range map[string]func(*stage){
		"Manage Roles":           func(s *stage) { s.Home.Revoke(s.Bot, playground.ManageRoles) },
		"a role above it":        func(s *stage) { s.Champion.MoveAbove(s.Home.BotRole()) },
		"has been deleted":       func(s *stage) { s.Champion.Delete() },
		"moderating permissions": func(s *stage) { s.Champion.SetPermissions(playground.ManageGuild) },
	} {
		t.Run(note, func(t *testing.T) {
			s := honouring(t)
			spoil(s)
			s.awardCup("Cup", records.Champion{User: s.Sam.ID})
			s.skip(time.Second)
			s.Games.Wait(has("Champion:", note))
			s.pass(time.Hour)
			waiting := slices.ContainsFunc(s.chores(), func(c records.Chore) bool { return c.Kind == records.AnnounceTitle || c.Kind == records.MoveRole })
			if s.roleCalls() > 0 || waiting {
				t.Errorf("there were %d calls, and the chores are %v", s.roleCalls(), s.chores())
			}
		})
	}
}

func TestTheRoleCatchesUpAfterAFaultAndOnceAnAdminHasMendedIt(t *testing.T) {
	s := honouring(t)
	s.SetFault(func(call playground.Call) (fault playground.Fault) {
		if call.Route == playground.RouteRole {
			fault.Status = http.StatusForbidden // a proxy's, with no code
		}
		return fault
	})
	s.awardCup("First", records.Champion{User: s.Sam.ID})
	s.skip(time.Second)
	s.Games.Wait(has("First"))
	s.logged("a chore failed")
	s.SetFault(nil)
	s.restart()
	s.skip(time.Hour)
	s.wantCrowned(s.Sam)

	s.Home.Revoke(s.Bot, playground.ManageRoles)
	s.awardCup("Second", records.Champion{User: s.Riley.ID})
	s.skip(time.Second)
	s.Games.Wait(has("Second", "Manage Roles"))
	s.Home.Grant(s.Bot, playground.ManageRoles)
	s.Alex.Click(s.Alex.Click(govern(s.Alex, "Events"), "Champions").Privately("Manage Roles"), "Try again").Privately()
	s.skip(time.Second)
	s.wantCrowned(s.Riley)

	s.Home.Remove(s.Jordan.Person)
	s.awardCup("Third", records.Champion{User: s.Jordan.ID})
	s.skip(time.Second)
	s.Games.Wait(has("Third"))
	s.wantCrowned()
	if n := s.postsTo(s.Games.ID); n != 3 {
		t.Errorf("there were %d posts", n)
	}
}

func TestASeasonIsAnnouncedWhereItEndedIfTheResultsChannelIsLost(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*stage){
		"deleted": func(s *stage) { s.Games.Delete() },
		"denied":  func(s *stage) { s.Games.Deny(s.Bot, playground.SendMessages) },
	} {
		t.Run(name, func(t *testing.T) {
			s := honouring(t)
			s.Alex.Slash("season start").Public()
			lose(s)
			s.endSeason()
			s.General.Wait(has("it has no champion"))
			s.read(func(tx *records.Tx) {
				lost, results := records.CrownKey(s.Home.ID).Get(tx).LostChannel, records.SettingsKey(s.Home.ID).Get(tx).ResultsChannel
				if lost != results {
					t.Errorf("the lost channel is %q, and the results channel %q", lost, results)
				}
			})
		})
	}
}

// crownSam has Sam win a season.
func crownSam(t *testing.T) *stage {
	s := honouring(t)
	s.Alex.Slash("season start name:Spring").Public()
	s.beat(s.Sam, s.Riley)
	s.endSeason()
	s.Games.Wait(has("Champion: Sam"))
	s.wantCrowned(s.Sam)
	s.pass(time.Hour)
	return s
}

func TestAChampionsDataIsExportedAndDeleted(t *testing.T) {
	s := crownSam(t)
	data := string(exportData(s.Sam).Files[0].Data)
	for _, want := range []string{`"honours"`, `"Spring"`, s.Champion.ID, `"s1"`, "_/overall"} {
		if !strings.Contains(data, want) {
			t.Errorf("the export lacks %s:\n%s", want, data)
		}
	}
	eraseData(s.Sam)
	s.pass(time.Second)
	s.wantCrowned()
	s.wantNoTrace(s.Sam.ID, "Sam")
	s.Riley.Slash("champions").Public("**Spring** · a former player")
}

func TestAResetPlayerLosesTheirTitleAndRole(t *testing.T) {
	s := crownSam(t)
	s.Alex.Click(s.Alex.Pick(govern(s.Alex, "Reset stats"), "Reset a player…", s.Sam.ID).Privately(), "Reset the player").Privately()
	s.skip(time.Second)
	s.wantCrowned()
	s.Riley.Slash("champions").Public("a former player")
}

func TestHonoursExpire(t *testing.T) {
	s := crownSam(t)
	s.pass(stats.KeepHonours)
	s.eventually("nothing is left", func() bool {
		s.skip(time.Second)
		return s.traces("Spring", `"s1"`, "/s1/", "season-1", "/crown") == nil
	})
	s.wantCrowned()
	s.Alex.Slash("season start").Public("Season 2")
}

func TestOnlyTheLatestSeasonsKeepTheirStandings(t *testing.T) {
	s := crownSam(t)
	for range 12 {
		s.Alex.Slash("season start").Public()
		s.endSeason()
	}
	s.eventually("the first has gone", func() bool { s.skip(time.Second); return s.traces(`"s1"`, "/s1/") == nil })
	s.wantCrowned(s.Sam)
	s.Sam.Slash("stats").Public("1 title")
}

func TestAPurgedServerLeavesNoHonours(t *testing.T) {
	s := crownSam(t)
	s.Alex.Slash("season start", Args{"length": "1 year"}).Public()
	s.removeBot(s.Home)
	s.pass(31 * aDay)
	s.eventually("nothing is left", func() bool { s.skip(time.Second); return s.traces(s.Home.ID) == nil })
}

func TestTheFirstReleasesResultsCountOverall(t *testing.T) {
	export, err := os.ReadFile("testdata/format-1/export.jsonl")
	must(t, err)
	s := open(t, func(s *stage, _ *playground.Options) { importInto(t, s.path, export) })
	s.eventually("the points are added up", func() bool {
		s.skip(time.Second)
		return !slices.ContainsFunc(s.chores(), func(c records.Chore) bool { return c.Kind == records.Recount })
	})
	s.Riley.Slash("leaderboard game:overall").Public("🥇", "Alex", "Sam")
}

func TestATournamentsWinnerIsAnnouncedCrownedAndListed(t *testing.T) {
	s := honouring(t)
	s.cup(Args{"name": "Friday"}, s.Sam, s.Riley).begin().playOut()
	s.skip(time.Second)
	s.Games.Wait(has("Friday", "Tic-tac-toe · 2 entrants", "Champion: Sam"))
	s.wantCrowned(s.Sam)
	s.Riley.Slash("champions").Public("**Friday** · Sam")
}
