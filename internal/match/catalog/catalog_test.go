package catalog

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/games/mastermind"
	"github.com/parlor/parlor/games/needle"
	"github.com/parlor/parlor/games/tictactoe"
	"github.com/parlor/parlor/internal/chat"
)

func usual(t *testing.T) (Catalog, *message.Printer) {
	t.Helper()
	c, err := New([]games.Game{tictactoe.New(), mastermind.New(), needle.New(), connect4.New()})
	if err != nil {
		t.Fatal(err)
	}
	return c, message.NewPrinter(language.English)
}

func TestResolveReadsAGameAsPeopleTypeIt(t *testing.T) {
	c, p := usual(t)
	for typed, want := range map[string]string{
		"tictactoe":          "tictactoe",
		"Tic-tac-toe":        "tictactoe",
		"classic":            "tictactoe/classic",
		"mastermind/classic": "mastermind/classic",
		"super":              "mastermind/super",
		"Mastermind · Super": "mastermind/super",
		"bulls and cows":     "mastermind/bulls-and-cows",
		"misère":             "tictactoe/misere",
		"connect four":       "connect4",
		"Connect 4!":         "connect4",
		"4 in a row":         "connect4",
		"“Bulls & Cows”":     "mastermind/bulls-and-cows",
		"ｎｅｅｄｌｅ\u200b":       "needle",
		"4×4":                "tictactoe/4x4",
		"4x4":                "tictactoe/4x4",
	} {
		if pick, err := c.Resolve(p, typed); err != nil || pick.Value() != want {
			t.Errorf("%q gives %+v, %v; want %s", typed, pick.Variant, err, want)
		}
	}
	if _, err := c.Resolve(p, "chess"); err == nil || !strings.Contains(err.Error(), "`needle`") {
		t.Errorf("an unknown game gives %v", err)
	}
}

func TestEverySuggestionResolvesByItsValueAndByItsName(t *testing.T) {
	c, p := usual(t)
	var values []string
	for _, choice := range slices.Concat(c.Suggest(p, "", nil), c.Suggest(p, "MASTER", nil)) {
		values = append(values, choice.Value)
		for _, typed := range []string{choice.Value, choice.Name} {
			if pick, err := c.Resolve(p, typed); err != nil || pick.Value() != choice.Value {
				t.Errorf("%q does not lead back to %s: %v", typed, choice.Value, err)
			}
		}
	}
	if !slices.Contains(values, "mastermind/liar") {
		t.Errorf("the suggestions are %v", values)
	}
}

func TestTwoGamesCannotShareAnID(t *testing.T) {
	if _, err := New([]games.Game{needle.New(), needle.New()}); err == nil {
		t.Error("they can")
	}
}

func TestSuggestionsFollowWhatIsHalfTyped(t *testing.T) {
	c, p := usual(t)
	for text, want := range map[string]string{"fou": "connect4", "connect four": "connect4", "MISÈ": "tictactoe/misere"} {
		if !slices.ContainsFunc(c.Suggest(p, text, nil), func(choice chat.Choice) bool { return choice.Value == want }) {
			t.Errorf("%q does not suggest %s", text, want)
		}
	}
}
