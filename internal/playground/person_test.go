package playground_test

import (
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestDiscordgoPlays(t *testing.T) {
	w := playtest.Start(t, playtest.Relaxed())
	bot := startBot(t, w)

	m := w.Alex.Slash("panel").Public("Panel")
	calls := w.CallsDuring(func() { w.Sam.Click(m, "More").Public("Panel+") })
	equal(t, "calls for a click", len(calls), 1)
	equal(t, "edits", w.Sam.ClickAt(m, 0, 0).Public("Panel++").Edits, 2)
	w.Sam.Click(m, "Secret").Refused("Only for you")
	w.Sam.Pick(m, "", "Apple", "c").Public("Picked a,c")
	w.Sam.Pick(m, "People", "Riley").Public("Picked " + w.Riley.ID)
	w.Sam.Submit(w.Sam.Click(m, "Form"), "1134").Public("Code 1134")
	w.Sam.Forge(m, "made-up").Privately("made-up")
	equal(t, "file", string(w.Sam.Click(m, "File").Public("Here it is").Files[0].Data), "hello")

	w.Alex.Slash("/echo all word:a b: c count:3 open:True who:@sam where:#games pace:a day a move").
		Public(`word="a b: c" count=3 open=true who="` + w.Sam.ID + `" where="` + w.Games.ID + `" pace="slow"`)
	w.Kai.InDM().Slash("say 50 50").Public("50 50")
	equal(t, "suggestion", w.Alex.Suggest("echo all", "word", "so")[0].Value, "so!")

	sent := must(bot.ChannelMessageSendComplex(w.Thread.ID, &discordgo.MessageSend{Content: "one", AllowedMentions: noPings()}))
	must(bot.ChannelMessageEditComplex(&discordgo.MessageEdit{Channel: w.Thread.ID, ID: sent.ID, Content: new("two"), AllowedMentions: noPings()}))
	equal(t, "edited message", w.Thread.Wait(playtest.Has("two")).ID, sent.ID)
}

func TestPeopleDoOnlyWhatAClientAllows(t *testing.T) {
	w := playtest.Start(t, playtest.Relaxed())
	startBot(t, w)
	s := w.Server
	m := w.Alex.Slash("panel").Public()
	private, form := w.Alex.Click(m, "Secret").Privately(), w.Alex.Click(m, "Form").Action
	refused := func(want string) func(*playground.Action, error) {
		return func(_ *playground.Action, err error) {
			t.Helper()
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got error %v, want one with %q", err, want)
			}
		}
	}
	for line, want := range map[string]string{
		"nope": "no command", "admin": "no command", "echo": "one of: all", "say": "needs the option text",
		"echo all count:6": "from 1 to 5", "echo all count:1.5": "not a number", "echo all open:maybe": "neither",
		"echo all who:Kai": "no person", "echo all where:lounge": "no channel", "echo all where:arena": "no channel",
		"echo all pace:fast": "not one of", "echo all size:3": "not an option",
	} {
		refused(want)(s.Sam.Slash(s.General, line, nil))
	}
	w.Alex.Slash("admin").Public()
	refused("no command")(s.Alex.Slash(s.Alex.DM(), "admin", nil))
	refused("cannot see")(s.Kai.Click(m, "More"))
	refused("private")(s.Sam.Click(private, "More"))
	refused("disabled")(s.Sam.Click(m, "Off"))
	refused("no control")(s.Sam.Click(m, "Less"))
	refused("1 to 2 picks")(s.Sam.Pick(m, "Fruit", "a", "b", "c"))
	refused("twice")(s.Sam.Pick(m, "Fruit", "a", "Apple"))
	refused("opened no form")(s.Sam.Submit(form, "1"))
	refused("1 to 4 characters")(s.Alex.Submit(form, "12345"))

	s.General.DeleteMessage(m.ID)
	refused("gone")(s.Sam.Click(m, "Secret"))
	w.Sam.ClickStale(m, "Secret").Privately()
	s.General.Deny(s.Sam, playground.SendMessages)
	refused("cannot send")(s.Sam.Slash(s.General, "panel", nil))
	s.Home.Remove(s.Bot)
	refused("no command")(s.Alex.Slash(s.General, "panel", nil))
}
