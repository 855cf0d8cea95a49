package discord

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

func someCommands() []chat.Command {
	return []chat.Command{
		{Name: "zoo", Description: "Visit 100% of it", Options: []chat.Option{
			{Name: "animal", Description: "Which animal", Max: 20, Choices: []chat.Choice{{Name: "Hedgehog", Value: "h"}}},
			{Name: "legs", Description: "Legs", Type: chat.IntegerOption, Max: 8, Choices: []chat.Choice{{Name: "Two", Value: "2"}}},
		}},
		{Name: "keeper", Description: "Keep", GuildOnly: true, Needs: chat.ManageGuild, Subcommands: []chat.Command{
			{Name: "feed", Description: "Feed", Options: []chat.Option{{Name: "where", Description: "Where", Type: chat.ChannelOption}}},
		}},
	}
}

func TestCommandsAreWrittenOnlyWhenTheyDiffer(t *testing.T) {
	s := newStage(t, playtest.Relaxed())
	s.AddEntryPoint() // the stand-in fails the test for a list that drops it
	writes := func(commands []chat.Command) int {
		before := s.Stats().Registrations
		s.must(s.client.Register(t.Context(), commands))
		return s.Stats().Registrations - before
	}
	for name, change := range map[string]func([]chat.Command) []chat.Command{
		"a command less": func(c []chat.Command) []chat.Command { return c[:1] },
		"none":           func([]chat.Command) []chat.Command { return nil },
		"a description":  func(c []chat.Command) []chat.Command { c[1].Subcommands[0].Description = "Water"; return c },
		"a choice":       func(c []chat.Command) []chat.Command { c[0].Options[1].Choices[0].Value = "4"; return c },
		"a bound":        func(c []chat.Command) []chat.Command { c[0].Options[0].Min = 1; return c },
		"a permission":   func(c []chat.Command) []chat.Command { c[1].Needs = 0; return c },
		"a context":      func(c []chat.Command) []chat.Command { c[1].GuildOnly = false; return c },
	} {
		changed := change(someCommands())
		if got := []int{writes(someCommands()), writes(someCommands()), writes(changed), writes(changed)}; !slices.Equal(got, []int{1, 0, 1, 0}) {
			t.Errorf("%s: writes %v", name, got)
		}
	}
	same(t, slices.Contains(s.CommandTexts(""), "Launch an activity"), true)
}

func TestWhatDiscordFillsInIsNoDifference(t *testing.T) {
	const filled = `{"id":"9","version":"9","type":1,"name":%q,"name_localizations":null,"description":"d","description_localizations":{},
		"default_member_permissions":null,"dm_permission":true,"nsfw":false,"contexts":[0,1],"integration_types":[0],"options":[]}`
	f := newFixture(t, inTurn(answer{status: 200, body: fmt.Sprintf("["+filled+","+filled+"]", "b", "a")}))
	if err := f.Register(t.Context(), []chat.Command{{Name: "a", Description: "d"}, {Name: "b", Description: "d"}}); err != nil {
		t.Fatal(err)
	}
	same(t, len(f.requests()), 1)
}

func TestCommandsAreSentInEachLanguageOfTheCatalogue(t *testing.T) {
	commands := someCommands()
	commands[0].Description, commands[0].Options[0].Description = "Tour 100% of it", "A long one"
	commands[0].Options[0].Choices[0].Name = "Porcupine"
	locale.MakeUp("id", []locale.Entry{
		{Key: "Tour 100%% of it", Forms: []string{"Keliling 100%%"}},
		{Key: "Porcupine", Forms: []string{"Landak"}},
		{Key: "A long one", Forms: []string{strings.Repeat("a", 140)}},
	})
	s := newStage(t, playtest.Relaxed())
	for range 2 {
		s.must(s.client.Register(t.Context(), commands))
	}
	same(t, s.Stats().Registrations, 2) // with the stage's own
	for client, want := range map[string][]string{"id": {"Keliling 100%", "Landak", strings.Repeat("a", 99) + "…"}, "fr": {"Tour 100% of it", "Porcupine"}} {
		for _, text := range want {
			if texts := s.CommandTexts(client); !slices.Contains(texts, text) {
				t.Errorf("%s lacks %q: %q", client, text, texts)
			}
		}
	}
}

func TestRegisteringIsRetriedUntilItWorks(t *testing.T) {
	s := newStage(t, playtest.Relaxed())
	s.FailNext(3*maxAttempts, playground.RouteCommands, playground.Fault{Limit: playground.RouteLimit, RetryAfter: time.Millisecond})
	s.client.RetryRegister(t.Context(), someCommands())
	same(t, slices.Contains(s.CommandTexts(""), "Hedgehog"), true)
}

func TestARefusedTokenEndsRetryingAndWatching(t *testing.T) {
	f := newFixture(t, inTurn(badToken))
	f.RetryRegister(t.Context(), someCommands())
	same(t, len(f.requests()), 1)

	f = newFixture(t, inTurn(success, coded(403, 40333), badToken))
	f.WatchToken(t.Context())
	same(t, len(f.requests()), 3)
	same(t, f.TokenRefused() && strings.Contains(f.logged.String(), "DISCORD_TOKEN"), true)
}
