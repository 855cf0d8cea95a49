package playground

import (
	"context"
	"crypto/rand"
	"errors"
	"time"
)

// ErrUnanswered is what a client shows as "This interaction failed".
var ErrUnanswered = errors.New("the bot did not answer in time")

type interactionKind int

const (
	commandKind      interactionKind = 2
	componentKind    interactionKind = 3
	autocompleteKind interactionKind = 4
	submitKind       interactionKind = 5
)

const defaultLocale = "en-US"

// Action is an interaction that has been sent to the bot.
type Action struct {
	// ID and Token are the interaction's.
	ID, Token string

	s       *Server
	grant   *grant
	what    string     // names it in violations
	focused optionKind // of an autocompletion
	message *Message   // that it came from
	payload []byte
	sent    time.Time
	timer   *time.Timer
	excused bool

	done   chan struct{}
	answer Answer
	err    error
}

// Answer is how the bot answered an interaction.
type Answer struct {
	Type Callback
	// Message is the reply, or after an update the message that was clicked.
	Message Message
	// Private says that only the person who acted sees Message.
	Private bool
	Form    Form
	Choices []Choice
	// Latency is the real time from the action until the first answer arrived.
	Latency time.Duration
}

// Wait blocks until the first answer, or fails with ErrUnanswered.
func (a *Action) Wait(ctx context.Context) (Answer, error) {
	select {
	case <-a.done:
		return a.answer, a.err
	case <-ctx.Done():
		return Answer{}, ctx.Err()
	}
}

// placeholder is what Parlor fills a private "thinking" message with, to make way
// for a public follow-up.
const placeholder = "👇"

// Outcome is Wait, but after a deferred answer it goes on until the message is
// filled in, changed or deleted, or a follow-up comes, and gives that Message.
// Type stays the deferral. Neither a placeholder nor a redraw of the same is an outcome.
func (a *Action) Outcome(ctx context.Context) (Answer, error) {
	answer, err := a.Wait(ctx)
	if err != nil || answer.Type != DeferReply && answer.Type != DeferUpdate {
		return answer, err
	}
	g, before := a.grant, answer.Message
	answer.Message, err = await(ctx, a.s, &g.channel.changed, func() Message {
		if len(g.followUps) > 0 {
			return g.channel.find(g.followUps[0]).snapshot()
		}
		return g.channel.find(g.original).snapshot()
	}, func(m Message) bool {
		changed := m.ID != before.ID || m.String() != before.String() || m.Thinking != before.Thinking
		return changed && m.Content != placeholder
	})
	answer.Private = answer.Message.Private
	return answer, err
}

// FollowUp blocks until the bot has sent a follow-up, and returns the first.
func (a *Action) FollowUp(ctx context.Context) (Message, error) {
	g := a.grant
	return await(ctx, a.s, &g.channel.changed, func() Message {
		if len(g.followUps) == 0 {
			return Message{}
		}
		return g.channel.find(g.followUps[0]).snapshot()
	}, func(m Message) bool { return m.ID != "" })
}

// Excuse makes it no violation if the answer is late or never comes.
func (a *Action) Excuse() { a.s.edit(func() { a.excused = true }) }

// Redeliver sends the very same interaction again, as Discord sometimes does.
// A second answer then gets 40060, and is no violation.
func (a *Action) Redeliver() {
	a.s.edit(func() {
		a.grant.mayRepeat = true
		a.s.deliver(a)
	})
}

func (p *Person) newAction(c *Channel, kind interactionKind, what string) *Action {
	a := &Action{ID: p.s.newID(), Token: "aW50ZXJhY3Rpb246" + rand.Text(), s: p.s, what: what, done: make(chan struct{})}
	a.grant = &grant{id: a.ID, kind: kind, channel: c, person: p, created: p.s.opts.Now(), action: a}
	return a
}

type interactionData struct {
	ID       string       `json:"id,omitempty"`
	Name     string       `json:"name,omitempty"`
	Type     int          `json:"type,omitempty"`
	GuildID  string       `json:"guild_id,omitempty"`
	Options  []wireOption `json:"options,omitempty"`
	TargetID string       `json:"target_id,omitempty"`

	CustomID      string            `json:"custom_id,omitempty"`
	ComponentType ControlType       `json:"component_type,omitempty"`
	Values        []string          `json:"values,omitzero"`
	Components    []object          `json:"components,omitempty"`
	Resolved      map[string]object `json:"resolved,omitempty"`
}

type wireInteraction struct {
	ID            string          `json:"id"`
	ApplicationID string          `json:"application_id"`
	Type          interactionKind `json:"type"`
	Token         string          `json:"token"`
	Version       int             `json:"version"`
	Data          interactionData `json:"data"`
	Message       *wireMessage    `json:"message,omitempty"`

	GuildID     string       `json:"guild_id,omitempty"`
	Guild       partialGuild `json:"guild,omitzero"`
	GuildLocale string       `json:"guild_locale,omitempty"`
	Member      *wireMember  `json:"member,omitempty"`
	User        *wireUser    `json:"user,omitempty"`
	Locale      string       `json:"locale"`
	ChannelID   string       `json:"channel_id"`
	Channel     wireChannel  `json:"channel"`
	Context     int          `json:"context"`
	Owners      struct {
		Guild string `json:"0,omitempty"`
		User  string `json:"1,omitempty"`
	} `json:"authorizing_integration_owners"`
	AppPermissions string    `json:"app_permissions"`
	SizeLimit      int       `json:"attachment_size_limit"`
	Entitlements   [0]string `json:"entitlements"`
}

// partialGuild has no name, as on Discord.
type partialGuild struct {
	ID       string    `json:"id"`
	Locale   string    `json:"locale"`
	Features [0]string `json:"features"`
}

// envelope encodes the interaction, and notes the message that it comes from.
func (a *Action) envelope(data interactionData, from *Message) []byte {
	s, c, p := a.s, a.grant.channel, a.grant.person
	w := wireInteraction{
		ID: a.ID, ApplicationID: s.Bot.ID, Type: a.grant.kind, Token: a.Token, Version: 1, Data: data,
		Locale: p.locale, ChannelID: c.ID, Channel: c.wire(), SizeLimit: maxFile,
	}
	if from != nil {
		a.message, a.grant.source, a.grant.installer, w.Message = from, from.ID, from.Installer, s.wireMessage(from)
	} else if p.installed {
		a.grant.installer = p.ID
	}
	if g := c.guild; g != nil {
		w.GuildID, w.Guild, w.GuildLocale, w.Owners.Guild = g.ID, partialGuild{ID: g.ID, Locale: g.locale}, g.locale, g.ID
		w.Member, w.AppPermissions = c.wireMember(p), c.permissions(s.Bot).String()
		w.Member.User, w.Channel.Permissions = p.wire(), w.Member.Permissions
	} else {
		w.User, w.Owners.Guild, w.AppPermissions = p.wire(), "0", reportedInDM.String()
	}
	w.Context, w.Owners.User = c.context(), a.grant.installer
	if a.grant.guest = !c.hasBot(); a.grant.guest {
		w.Owners.Guild = ""
		if w.Member != nil {
			w.AppPermissions = w.Member.Permissions
		}
	}
	return encode(w)
}

// dispatch sends an interaction and starts its clock.
func (s *Server) dispatch(a *Action, payload []byte) *Action {
	a.payload, a.sent = payload, time.Now()
	s.grants.put(a.Token, a.grant)
	s.pending[a] = struct{}{}
	s.stats.Interactions++
	a.timer = time.AfterFunc(s.opts.AnswerWithin, func() { s.edit(func() { s.abandon(a) }) })
	s.deliver(a)
	return a
}

func (s *Server) deliver(a *Action) {
	switch {
	case s.closing.Err() != nil:
		s.abandon(a)
	case len(s.endpoints) > 0:
		s.postInteraction(a)
	case s.gateway.publish(a.grant.channel.guild, 0, "INTERACTION_CREATE", a.payload) > 1:
		a.grant.mayRepeat = true
	}
}

// abandon gives up on an answer, unless one has come.
func (s *Server) abandon(a *Action) {
	if _, waiting := s.pending[a]; !waiting {
		return
	}
	s.stats.Unanswered++
	if !a.excused {
		s.violate(Unanswered, "%s, by %s, got no answer", a.what, a.grant.person.name)
	}
	s.finish(a, Answer{}, ErrUnanswered)
}

func (s *Server) finish(a *Action, answer Answer, err error) {
	a.timer.Stop()
	delete(s.pending, a)
	a.answer, a.err = answer, err
	close(a.done)
}
