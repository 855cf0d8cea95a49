// Package bottest runs the whole bot in a test, against a stand-in for Discord on
// loopback, and lets the test act as people in one channel:
//
//	b := bottest.Start(t, mygame.New())
//	alex, sam := b.Person("Alex"), b.Person("Sam")
//	invitation := alex.Slash("mygame opponent:Sam")
//	board := sam.Click(invitation, "Accept")
//	alex.Type("d3")
//	b.Wait("Last move")
//
// Each action waits for the bot's answer, and fails the test if there is none or
// if a person could not have done it. So call them on the test's goroutine. The
// test also fails if the bot sends anything that Discord would refuse.
package bottest

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/bot"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

// Bot is a running bot, and the channel in which people use it.
type Bot struct {
	t      testing.TB
	world  *playtest.World
	people map[string]*playground.Person
}

// Start hosts the games, with an empty database, until the test ends. Boards are plain,
// so a test reads the pieces' stand-ins.
func Start(t testing.TB, hosted ...games.Game) *Bot {
	t.Helper()
	w := playtest.Start(t, playtest.Relaxed())
	cfg := bot.Config{
		Discord: bot.DiscordConfig{Token: playground.Token, APIURL: w.APIURL()},
		Storage: bot.StorageConfig{Path: filepath.Join(t.TempDir(), "parlor.db")},
		Boards:  bot.BoardsConfig{Style: "plain"},
		Log:     bot.LogConfig{Level: "warn"},
	}
	running, stopped := context.WithCancel(context.Background())
	go func() {
		defer stopped()
		if err := bot.Run(t.Context(), cfg, hosted...); err != nil {
			t.Errorf("the bot failed: %v", err)
		}
	}()
	t.Cleanup(func() { <-running.Done() })
	if w.WaitReady(running) != nil {
		t.Fatal("the bot did not start")
	}
	b := &Bot{t: t, world: w, people: map[string]*playground.Person{}}
	for _, p := range []playtest.Person{w.Alex, w.Sam, w.Riley, w.Jordan, w.Kai, w.Noor} {
		b.people[p.Name()] = p.Person
	}
	return b
}

// Person returns the member with a name, who joins the server if need be. From
// then on a command can name them, as in "opponent:Sam".
func (b *Bot) Person(name string) *Person {
	if b.people[name] == nil {
		b.people[name] = b.world.AddPerson(name)
	}
	b.world.Home.Join(b.people[name])
	return &Person{t: b.t, actor: b.world.Person(b.people[name], b.world.General)}
}

// Wait returns the newest public message that holds all of the texts. If there is
// none yet, as while the bot thinks, it waits up to 30 seconds for one.
func (b *Bot) Wait(texts ...string) Message {
	b.t.Helper()
	return read(b.world.General.Wait(func(m playground.Message) bool { return !m.Private && m.Has(texts...) }))
}

// Person is a member of the server. Each action returns the bot's answer: a new
// message, or the edited one that was clicked.
type Person struct {
	t     testing.TB
	actor playtest.Person
}

// Slash uses a command, written as it is typed but without the slash: "mygame difficulty:easy".
func (p *Person) Slash(line string) Message {
	p.t.Helper()
	return read(p.actor.Slash(line).Message)
}

// Type sends a text with /move.
func (p *Person) Type(text string) Message {
	p.t.Helper()
	return read(p.actor.Slash("move", playtest.Args{"text": text}).Message)
}

// Click presses the button with a label or emoji, on the message as it is now.
// If the button opens a form, the answers fill it in.
func (p *Person) Click(m Message, button string, answers ...string) Message {
	p.t.Helper()
	answer := p.actor.Click(m.sent, button)
	if len(answers) > 0 {
		answer = p.actor.Submit(answer, answers...)
	}
	return read(answer.Message)
}

// Pick chooses the entry with a label from the menu that shows a text, or from
// the first menu if that is empty.
func (p *Person) Pick(m Message, menu, entry string) Message {
	p.t.Helper()
	return read(p.actor.Pick(m.sent, menu, entry).Message)
}

// Message is a message as it was when it was returned.
type Message struct {
	// Text is markdown.
	Text string
	// Private says that only the person who acted sees it, as with a refusal.
	Private bool
	// Buttons has the label, or else the emoji, of each button that can be pressed.
	Buttons []string

	sent playground.Message
}

// String draws the message and its controls, for a test's log.
func (m Message) String() string { return m.sent.String() }

func read(sent playground.Message) Message {
	m := Message{Text: sent.Content, Private: sent.Private, sent: sent}
	for _, c := range sent.Controls() {
		switch {
		case c.Disabled || c.Type != playground.Button:
		case c.Label == "" && c.Emoji != nil:
			m.Buttons = append(m.Buttons, c.Emoji.Name)
		default:
			m.Buttons = append(m.Buttons, c.Label)
		}
	}
	return m
}
