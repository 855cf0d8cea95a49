package games_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"

	"github.com/parlor/parlor/games"
)

// echo answers each call with what it was given. It has no optional interface.
type echo struct{}

type echoState struct {
	// KnownTo is "all" until the state is redacted.
	KnownTo string
	Over    bool
}

func (echo) Info() games.Info {
	return games.Info{
		ID: "echo", Name: "Echo", Version: 2, Levels: []games.Level{"learner"},
		Options:  []games.Option{{Name: "size", Min: 3, Max: 5}, {Name: "side", Choices: []string{"X", "O"}}},
		Variants: []games.Variant{{ID: "easy"}, {ID: "medium"}, {ID: "expert"}, {ID: "learner"}},
	}
}

func (echo) Plan(req games.Request) (games.Plan, error) {
	return games.Plan{Mode: games.Contest, Seats: 2, Options: req.Options, Variant: string(req.Level)}, nil
}

func (echo) Start(games.Setup, *rand.Rand) echoState { return echoState{KnownTo: "all"} }

func (echo) Status(s echoState) games.Status {
	if s.Over {
		return games.Status{Result: &games.Result{}}
	}
	return games.Status{Turns: []games.Turn{{Prompt: s.KnownTo}}}
}

func (echo) Parse(s echoState, _ games.Seat, text string) (games.Move, error) {
	return games.Move(s.KnownTo + ":" + text), nil
}

var errIllegal = errors.New("illegal")

func (echo) Apply(s echoState, _ games.Seat, move games.Move, _ *rand.Rand) (echoState, error) {
	if s.Over = true; move != games.Resign {
		return s, errIllegal
	}
	return s, nil
}

func (echo) Redact(s echoState, seat games.Seat) echoState {
	s.KnownTo = fmt.Sprint(seat)
	return s
}

func (echo) View(s echoState, _ games.Viewer) games.View { return games.View{Text: s.KnownTo} }

func (echo) Think(_ context.Context, s echoState, _ games.Bot, _ *rand.Rand) games.Thought {
	return games.Thought{Reason: s.KnownTo}
}

// fullEcho has every optional interface.
type fullEcho struct{ echo }

func (fullEcho) Learn(s echoState, seat games.Seat, memory []byte) []byte {
	return fmt.Appendf(nil, "%s %s %d", memory, s.KnownTo, seat)
}

func (fullEcho) Review(_ context.Context, s echoState, page int, _ games.Viewer) (games.View, int) {
	return games.View{Text: s.KnownTo}, page + 1
}

func (fullEcho) Secret(s echoState) string                { return s.KnownTo }
func (fullEcho) Puzzle(day time.Weekday) games.Options    { return games.Options{"day": day.String()} }
func (fullEcho) Share(s echoState, _ games.Viewer) string { return s.KnownTo }

func (fullEcho) Redraft(latest, pressed string) string { return latest + pressed }

func (fullEcho) Upgrade(version int, data []byte) (echoState, error) {
	if len(data) == 0 {
		return echoState{}, errIllegal
	}
	return echoState{KnownTo: fmt.Sprintf("%s of version %d", data, version)}, nil
}

func start(rules games.Rules[echoState]) (live, final games.Round) {
	live = games.New(rules).Start(games.Setup{}, nil)
	final, _ = live.Apply(0, games.Resign, nil)
	return live, final
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestPlanChecksOptionsAndLevel(t *testing.T) {
	game := games.New(echo{})
	for level, want := range map[games.Level]string{"": "medium", games.Easy: "easy", games.Expert: "expert", "learner": "learner"} {
		plan, err := game.Plan(games.Request{Level: level, Options: games.Options{"size": "5", "side": "O"}})
		equal(t, "error", err, nil)
		equal(t, "level", plan.Variant, want)
	}
	for want, req := range map[string]games.Request{
		"`size` cannot be `2`. Give a number from 3 to 5.": {Options: games.Options{"size": "2"}},
		"`size` cannot be `6`.":                            {Options: games.Options{"size": "6"}},
		"`size` cannot be `four`.":                         {Options: games.Options{"size": "four"}},
		"`size` cannot be ` `.":                            {Options: games.Options{"size": ""}},
		"`side` cannot be `@here`. Pick one of: X, O.":     {Options: games.Options{"size": "3", "side": "@here"}},
		"Echo has no difficulty `textbook`.":               {Level: "textbook"},
	} {
		_, err := game.Plan(req)
		if refusal, ok := errors.AsType[*games.Refusal](err); !ok || !strings.HasPrefix(refusal.Error(), want) {
			t.Errorf("%+v: got %v, want the refusal %q", req, err, want)
		}
	}
}

func TestRulesGetOnlyWhatTheAudienceMayKnow(t *testing.T) {
	r, _ := start(echo{})
	equal(t, "a shared view", r.View(games.Viewer{Seat: games.NoSeat}).Text, "-1")
	equal(t, "a seat's public view", r.View(games.Viewer{Seat: 1, Own: true}).Text, "-1")
	equal(t, "a private view", r.View(games.Viewer{Seat: 1, Private: true}).Text, "1")
	equal(t, "a thought", r.Think(t.Context(), games.Bot{Seat: 1}, nil).Reason, "1")
	move, _ := r.Parse(1, "a")
	equal(t, "a parse", move, "1:a")
	equal(t, "a redacted round", r.Redact(0).Status().Turns[0].Prompt, "0")
	equal(t, "the round afterwards", r.Status().Turns[0].Prompt, "all")
}

func TestParseFoldsTheText(t *testing.T) {
	r, _ := start(echo{})
	for typed, want := range map[string]games.Move{" B7\n": "0:b7", "\u3000（５０，Ｘ）\u3000": "0:(50,x)", "🔴 Red": "0:🔴 red"} {
		move, _ := r.Parse(0, typed)
		equal(t, typed, move, want)
	}
}

func TestRefusedMoveGivesNoRound(t *testing.T) {
	r, _ := start(echo{})
	if next, err := r.Apply(0, "x", nil); next != nil || !errors.Is(err, errIllegal) {
		t.Errorf("got %v and %v", next, err)
	}
}

func TestLoad(t *testing.T) {
	plain, full := games.New(echo{}), games.New[echoState](fullEcho{})
	live, _ := start(echo{})
	saved, err := live.Save()
	equal(t, "error", err, nil)
	for _, c := range []struct {
		game       games.Game
		version    int
		data, want string
	}{
		{plain, 2, string(saved), "all"},
		{full, 2, string(saved), "all"},
		{full, 1, "a state", "a state of version 1"},
		{full, 1, "", "load a echo state of version 1: illegal"},
		{plain, 1, string(saved), "this build reads version 2"},
		{full, 3, string(saved), "this build reads version 2"},
		{plain, 2, "{", "unexpected end"},
	} {
		r, err := c.game.Load(c.version, []byte(c.data))
		got := fmt.Sprint(err)
		if err == nil {
			got = r.Status().Turns[0].Prompt
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("version %d of %q: got %q, want %q", c.version, c.data, got, c.want)
		}
	}
}

func TestOptionalInterfacesAbsent(t *testing.T) {
	_, final := start(echo{})
	_, pages := final.Review(t.Context(), 0, games.Viewer{})
	_, puzzle := games.New(echo{}).Puzzle(time.Monday)
	equal(t, "pages", pages, 0)
	equal(t, "reviewable", final.Reviewable(), false)
	equal(t, "puzzle", puzzle, false)
	equal(t, "memory", string(final.Learn(1, []byte("old"))), "old")
	equal(t, "draft", fmt.Sprint(final.Redraft("1", "2")), "2false")
	equal(t, "secret and share", final.Secret()+final.Share(games.Viewer{}), "")
}

func TestOptionalInterfacesGetTheWholeState(t *testing.T) {
	live, final := start(fullEcho{})
	view, pages := final.Review(t.Context(), 4, games.Viewer{})
	options, puzzle := games.New[echoState](fullEcho{}).Puzzle(time.Monday)
	equal(t, "review", view.Text, "all")
	equal(t, "pages", pages, 5)
	equal(t, "reviewable", final.Reviewable(), true)
	equal(t, "puzzle", puzzle && options["day"] == "Monday", true)
	equal(t, "memory", string(final.Learn(1, []byte("old"))), "old all 1")
	equal(t, "draft", fmt.Sprint(live.Redraft("1", "2")), "12true")
	equal(t, "secret", live.Secret(), "all")
	equal(t, "share", final.Share(games.Viewer{}), "all")

	view, pages = live.Review(t.Context(), 0, games.Viewer{})
	equal(t, "a live round's review", view.Text, "")
	equal(t, "a live round's pages", pages, 0)
	equal(t, "a live round reviewable", live.Reviewable(), false)
}

func TestRefusalIsTranslatedWhenShown(t *testing.T) {
	const format = "Only %d codes fit."
	german := catalog.NewBuilder()
	equal(t, "error", german.SetString(language.German, format, "Nur %d Codes passen."), nil)
	refusal, ok := errors.AsType[*games.Refusal](fmt.Errorf("wrapped: %w", games.Refuse(format, 1296)))
	if !ok {
		t.Fatal("a wrapped refusal is lost")
	}
	equal(t, "English", refusal.Error(), "Only 1,296 codes fit.")
	equal(t, "German", refusal.Text(message.NewPrinter(language.German, message.Catalog(german))), "Nur 1.296 Codes passen.")
}

func TestQuote(t *testing.T) {
	equal(t, "markup", games.Quote("a`\n**@here**"), "`aˋ **@here**`")
	equal(t, "a long text", games.Quote(strings.Repeat("x", 500)), "`"+strings.Repeat("x", 39)+"…`")
}
