package bot

import (
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/needle"
	"github.com/parlor/parlor/internal/ui/control"
)

func TestAnOlderPanelDoesNotUndoANewerChange(t *testing.T) {
	s := open(t)
	older, newer := govern(s.Alex, "Games"), govern(s.Alex, "Games")
	s.Alex.Pick(newer, "", "mastermind", "needle", "connect4").Privately("Tic-tac-toe off")
	s.Alex.Pick(older, "", "tictactoe", "mastermind", "connect4").Privately("Tic-tac-toe, Needle in a Haystack off")
	s.Alex.Pick(newer, "", "tictactoe", "mastermind", "needle", "connect4").Privately("**Games:** Needle in a Haystack off")

	older, newer = govern(s.Alex, "Access"), govern(s.Alex, "Access")
	s.Alex.Pick(newer, "Only for these roles…", "Regulars").Privately()
	s.Alex.Pick(newer, "Only in these channels…", s.Games.ID).Privately()
	s.Alex.Pick(older, "Only in these channels…", s.Red.ID).Privately(s.Games.ID, s.Red.ID, s.Regulars.ID)
	s.Alex.Pick(newer, "Only in these channels…").Privately("**Where:** <#" + s.Red.ID + ">\n")

	// A menu from the first release has no snapshot, and sets the whole list.
	s.Alex.Forge(newer, control.Spell("settings", "games-on"), "needle", "tictactoe", "connect4").Privately("**Games:** Mastermind off")
}

// rowOf returns the row of a button, counted from the top and from the bottom.
func rowOf(t *testing.T, m Message, label string) (top, bottom int) {
	t.Helper()
	for i, row := range m.Rows {
		for _, c := range row.Controls {
			if c.Label == label {
				return i, len(m.Rows) - 1 - i
			}
		}
	}
	t.Fatalf("there is no %q on\n%s", label, m)
	return 0, 0
}

func TestADoubleTapConfirmsNothingOnAPanel(t *testing.T) {
	s := open(t)
	check := func(page Message, first, confirm string) {
		t.Helper()
		top, bottom := rowOf(t, page, first)
		question := s.Alex.Click(page, first).Privately()
		if yesTop, yesBottom := rowOf(t, question, confirm); yesTop == top || yesBottom == bottom {
			t.Errorf("%q is in the row of %q:\n%s\n%s", confirm, first, page, question)
		}
	}
	check(s.Alex.Slash("privacy").Privately(), "Delete my data", "Delete everything")
	check(govern(s.Alex, "Names"), "Clear all", "Clear all names")
	for range 6 {
		s.Riley.Slash("needle").Public()
		check(govern(s.Alex, "End a match"), "End 1", "End the match")
	}
}

func TestHelpOffersOnlyTheGamesThatAreOn(t *testing.T) {
	s := open(t)
	page := s.Alex.Pick(govern(s.Alex, "Games"), "", "tictactoe").Privately()
	help := s.Sam.Slash("help").Privately("/tictactoe")
	if text := help.String(); strings.Contains(strings.ToLower(text), "mastermind") {
		t.Errorf("a game that is off is offered in\n%s", text)
	}
	if offered := s.Sam.Suggest("help", "game", "needle"); len(offered) > 0 {
		t.Errorf("the suggestions are %v", offered)
	}
	if rules := s.Sam.Slash("help game:needle").Privately("switched off"); rules.Has("Start it with") {
		t.Errorf("the rules are\n%s", rules)
	}
	s.Sam.Pick(help, "", "tictactoe").Privately("Start it with")
	s.Kai.Slash("help").Privately("/mastermind")

	s.Alex.Pick(page, "").Privately("all off")
	if help := s.Sam.Slash("help").Privately("Every game is switched off", "/privacy"); len(pressable(help)) > 0 {
		t.Errorf("there is a menu on\n%s", help)
	}
}

// percentGame has a percent sign in each text of its help.
type percentGame struct{ games.Game }

func (g *percentGame) Info() games.Info {
	info := g.Game.Info()
	info.ID, info.Summary, info.Help = "percent", "100% skill", "You win 50% of the time."
	info.Variants = slices.Clone(info.Variants)
	info.Variants[0].Help = "Only 5% do."
	return info
}

func TestHelpPrintsAPercentSign(t *testing.T) {
	game := &percentGame{needle.New()}
	s := open(t, alsoHosting(game))
	if items := s.Sam.Slash("help").Privately().Rows[1].Controls[0].Items; items[len(items)-1].Description != "100% skill" {
		t.Errorf("the menu has %v", items)
	}
	s.Sam.Slash("help game:percent").Privately("You win 50% of the time.")
	s.Sam.Slash("help game:percent/" + game.Info().Variants[0].ID).Privately("Only 5% do.")
}

func TestHelpAndPrivacyLinkToTheOperatorsPages(t *testing.T) {
	links := LinksConfig{Privacy: "https://example.org/" + strings.Repeat("p", 280), Report: "https://example.org/" + strings.Repeat("r", 280)}
	s := open(t, eachRun(func(bot *service) { bot.cfg.Links = links }))
	for _, command := range []string{"help", "privacy"} {
		s.Sam.Slash(command).Privately("[Privacy policy](<"+links.Privacy+">)", "[Report a problem](<"+links.Report+">)")
	}
}

func TestPanelsNamePeopleWithoutMentions(t *testing.T) {
	s := open(t)
	s.Sam.Slash("profile name:Peg").Privately()
	s.Alex.Pick(govern(s.Alex, "Names"), "", "Sam").Privately("sam is no longer")
	s.Alex.Pick(govern(s.Alex, "Names"), "", "Sam").Refused("**sam** has not chosen")
	question := s.Alex.Pick(govern(s.Alex, "Reset stats"), "Reset a player…", "Sam").Privately("**Sam** (sam)")
	s.Alex.Click(question, "Reset the player").Privately("starts afresh")
}

func TestPickingTheWinnersChannelKeepsTheAdminsLanguage(t *testing.T) {
	s := open(t)
	s.Home.SetLocale("de")
	den := s.Games.AddPrivateThread("den", s.Alex.Person)
	page := govern(s.Alex, "Daily winners")
	s.Alex.Pick(page, "", den.ID).Refused("private thread")
	s.Alex.SetLocale("fr")
	s.Alex.Pick(page, "", s.Games.ID).Privately()
	if got := s.homeSettings().Locale; got != "fr" {
		t.Errorf("the locale is %q", got)
	}
}
