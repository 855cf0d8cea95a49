package playtest

import (
	"context"
	"maps"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

// Args holds a command's options as typed.
type Args = playground.Args

// Person is someone in a channel, whose helpers fail the test. The channel
// matters only to commands: a click happens where its message is.
type Person struct {
	*playground.Person
	Here Channel
}

// Person wraps someone whom the test added.
func (w *World) Person(p *playground.Person, in Channel) Person { return Person{p, in} }

// In is the same person in another channel.
func (p Person) In(c Channel) Person { return Person{p.Person, c} }

// InDM is the same person in their DM with the bot.
func (p Person) InDM() Person { return p.In(p.Here.w.Channel(p.DM())) }

// Slash uses a command, with options in the line or in args.
func (p Person) Slash(line string, args ...Args) Answer {
	p.Here.w.t.Helper()
	all := Args{}
	for _, some := range args {
		maps.Copy(all, some)
	}
	return p.Here.w.Await(p.Person.Slash(p.Here.Channel, line, all))
}

// Suggest returns what the bot offers for an option of which this much is typed.
func (p Person) Suggest(line, option, typed string) []playground.Choice {
	p.Here.w.t.Helper()
	return p.Here.w.Await(p.Person.Suggest(p.Here.Channel, line, Args{option: typed}, option)).Choices
}

// Click presses the button with this label, emoji or custom id, on the message
// as it is now.
func (p Person) Click(m Message, button string) Answer {
	p.Here.w.t.Helper()
	return p.Here.w.Await(p.Person.Click(m, button))
}

// ClickAt presses a button by its place, counted from 0, on the message as it
// is now.
func (p Person) ClickAt(m Message, row, column int) Answer {
	w := p.Here.w
	w.t.Helper()
	m = w.Latest(m)
	if row >= len(m.Rows) || column >= len(m.Rows[row].Controls) {
		w.t.Fatalf("no control at row %d, column %d of:\n%v", row, column, m)
	}
	return p.Click(m, m.Rows[row].Controls[column].CustomID)
}

// Pick chooses from the menu with this placeholder or custom id, or from the
// first menu if that is empty.
func (p Person) Pick(m Message, menu string, values ...string) Answer {
	p.Here.w.t.Helper()
	return p.Here.w.Await(p.Person.Pick(m, menu, values...))
}

// Submit fills in the form that an answer opened.
func (p Person) Submit(form Answer, values ...string) Answer {
	p.Here.w.t.Helper()
	return p.Here.w.Await(p.Person.Submit(form.Action, values...))
}

// ClickStale uses a control of this very snapshot, however old.
func (p Person) ClickStale(m Message, control string, values ...string) Answer {
	p.Here.w.t.Helper()
	return p.Here.w.Await(p.Person.ClickStale(m, control, values...))
}

// Forge sends a made-up custom id.
func (p Person) Forge(m Message, customID string, values ...string) Answer {
	p.Here.w.t.Helper()
	return p.Here.w.Await(p.Person.Forge(m, customID, values...))
}

// Raw sends an interaction with these JSON fields in place of the usual ones.
func (p Person) Raw(fields string) Answer {
	p.Here.w.t.Helper()
	return p.Here.w.Await(p.Person.Raw(p.Here.Channel, fields))
}

// Latest returns the present version of a message in any channel.
func (w *World) Latest(m Message) Message {
	w.t.Helper()
	c := w.ChannelOf(m)
	if c == nil {
		w.t.Fatalf("the channel of this message is gone:\n%v", m)
	}
	return w.Channel(c).Latest(m)
}

// Answer is the outcome of an action.
type Answer struct {
	playground.Answer
	Action *playground.Action
	w      *World
}

// quiet is how long a deferred update may take to show something. Showing
// nothing is legal too.
const quiet = 5 * time.Second

// Await takes what a playground.Person's method returns, and waits for the
// outcome: after a deferral, for what the bot then shows.
func (w *World) Await(action *playground.Action, err error) Answer {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
	first, err := action.Wait(context.Background())
	if err != nil {
		w.t.Fatal(err)
	}
	limit := patience
	if first.Type == playground.DeferUpdate {
		limit = quiet
	}
	if first.Type != playground.DeferUpdate && first.Type != playground.DeferReply {
		return Answer{first, action, w}
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	outcome, err := action.Outcome(ctx)
	if err != nil && first.Type == playground.DeferReply {
		w.t.Fatalf("the bot is still thinking: %v", err)
	}
	return Answer{outcome, action, w}
}

// Public requires a message that everybody sees and that holds these texts.
func (a Answer) Public(texts ...string) Message {
	a.w.t.Helper()
	return a.require(false, texts)
}

// Privately requires a message that only the actor sees and that holds these
// texts.
func (a Answer) Privately(texts ...string) Message {
	a.w.t.Helper()
	return a.require(true, texts)
}

// Refused requires a private message that holds these texts, either as the
// answer or as the follow-up to a redrawn board.
func (a Answer) Refused(texts ...string) Message {
	a.w.t.Helper()
	if !a.Private && (a.Type == playground.Update || a.Type == playground.DeferUpdate) {
		a.Message = a.FollowUp()
	}
	return a.require(true, texts)
}

// FollowUp waits for the first follow-up.
func (a Answer) FollowUp() Message {
	a.w.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	m, err := a.Action.FollowUp(ctx)
	if err != nil {
		a.w.t.Fatalf("no follow-up (%v) after:\n%v", err, a.Message)
	}
	return m
}

func (a Answer) require(private bool, texts []string) Message {
	a.w.t.Helper()
	if m := a.Message; m.ID == "" || m.Private != private || !m.Has(texts...) {
		a.w.t.Fatalf("want a message with private=%t that holds %q, got callback type %d:\n%v", private, texts, a.Type, m)
	}
	return a.Message
}
