package playground

import (
	"cmp"
	"context"
	"slices"
)

type channelKind int

const (
	textChannel   channelKind = 0
	dmChannel     channelKind = 1
	voiceChannel  channelKind = 2
	groupChannel  channelKind = 3
	threadChannel channelKind = 11
	privateThread channelKind = 12
	forumChannel  channelKind = 15
)

// Channel is a place for messages: a text or voice channel, a thread, a forum
// post or a DM. A forum itself holds only posts.
type Channel struct {
	ID string

	s         *Server
	kind      channelKind
	guild     *Guild    // nil in a DM
	parent    *Channel  // set for a thread
	recipient *Person   // set in a DM with the bot
	people    []*Person // set in any other DM

	name                      string
	deleted, archived, locked bool
	denied                    map[*Person]Permissions
	added                     []*Person // to a private thread
	// Private messages are kept apart, so that a flood of them evicts no board.
	public, private        recent[*Message]
	changed                signal
	sends, edits, oldEdits window
	deletes                window
	// byBot is set for a thread that the bot started.
	byBot bool
}

// AddChannel adds a text channel.
func (g *Guild) AddChannel(name string) *Channel { return g.addChannel(name, textChannel, nil) }

// AddThread adds a public thread to a text channel, or a post to a forum.
func (c *Channel) AddThread(name string) *Channel { return c.guild.addChannel(name, threadChannel, c) }

// AddPrivateThread adds a thread that only these people, and whoever has
// ManageThreads, can see. Commands reach the bot from it even if the bot cannot.
func (c *Channel) AddPrivateThread(name string, added ...*Person) *Channel {
	thread := c.guild.addChannel(name, privateThread, c)
	thread.Add(added...)
	return thread
}

// Add lets people, or the bot, into a private thread.
func (c *Channel) Add(people ...*Person) { c.s.edit(func() { c.added = append(c.added, people...) }) }

func (g *Guild) addChannel(name string, kind channelKind, parent *Channel) *Channel {
	c := &Channel{s: g.s, kind: kind, guild: g, parent: parent, name: name}
	g.s.edit(func() {
		c.ID = g.s.nextFixture()
		c.create()
	})
	return c
}

func (c *Channel) create() {
	c.s.channels[c.ID] = c
	c.guild.channels = append(c.guild.channels, c)
	c.announce("CREATE")
}

func (c *Channel) announce(event string) {
	switch {
	case !c.admits(c.s.Bot):
	case c.parent != nil:
		c.guild.announce("THREAD_"+event, c.wire())
	case c.guild != nil:
		c.guild.announce("CHANNEL_"+event, c.wire())
	}
}

// Rename gives the channel another name.
func (c *Channel) Rename(name string) {
	c.s.edit(func() {
		c.name = name
		c.announce("UPDATE")
	})
}

// Delete removes a server's channel or thread. A channel's threads go with it,
// with no event of their own.
func (c *Channel) Delete() {
	c.s.edit(func() {
		c.announce("DELETE")
		c.guild.channels = slices.DeleteFunc(c.guild.channels, func(other *Channel) bool {
			if other == c || other.parent == c {
				other.deleted = true
				other.public, other.private = recent[*Message]{}, recent[*Message]{}
				delete(c.s.channels, other.ID)
				other.changed.fire()
			}
			return other.deleted
		})
	})
}

// Archive archives a thread: edits fail until a message or the bot reopens it.
func (c *Channel) Archive() { c.s.edit(func() { c.setArchived(true) }) }

// Lock archives a thread for good.
func (c *Channel) Lock() {
	c.s.edit(func() {
		c.locked = true
		c.setArchived(true)
	})
}

// Archived says whether a thread is archived now.
func (c *Channel) Archived() bool {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return c.archived
}

func (c *Channel) setArchived(archived bool) {
	if c.archived != archived {
		c.archived = archived
		c.announce("UPDATE")
	}
}

// DeleteMessage removes a message, as a moderator would. For a private one it
// is Dismiss.
func (c *Channel) DeleteMessage(id string) { c.s.edit(func() { c.remove(id) }) }

func (c *Channel) remove(id string) {
	delete(c.public.values, id)
	delete(c.private.values, id)
	delete(c.s.thinking, id)
	c.changed.fire()
	c.s.changed.fire()
}

// store keeps a new message, or a new version of one. Neither may be written
// to afterwards.
func (c *Channel) store(m *Message) {
	kept := &c.public
	if m.Private {
		kept = &c.private
	}
	kept.limit = c.s.opts.History
	kept.put(m.ID, m)
	c.changed.fire()
	c.s.changed.fire()
}

func (c *Channel) find(id string) *Message { return cmp.Or(c.public.values[id], c.private.values[id]) }

func (c *Channel) list() []Message {
	list := make([]Message, 0, len(c.public.values)+len(c.private.values))
	for _, kept := range []*recent[*Message]{&c.public, &c.private} {
		for _, id := range kept.keys {
			if m := kept.values[id]; m != nil {
				list = append(list, *m)
			}
		}
	}
	slices.SortFunc(list, func(a, b Message) int { return compareIDs(a.ID, b.ID) })
	return list
}

func compareIDs(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// Messages returns the channel's messages, oldest first, with everybody's
// private ones among them.
func (c *Channel) Messages() []Message {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return c.list()
}

// Message returns the present version of a message, unless it is gone.
func (c *Channel) Message(id string) (Message, bool) {
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	m := c.find(id)
	return m.snapshot(), m != nil
}

// Wait blocks until a message of the channel meets a condition, and returns the
// newest that does.
func (c *Channel) Wait(ctx context.Context, ok func(Message) bool) (Message, error) {
	var found Message
	_, err := await(ctx, c.s, &c.changed, c.list, func(list []Message) bool {
		for _, m := range slices.Backward(list) {
			if ok(m) {
				found = m
				return true
			}
		}
		return false
	})
	return found, err
}

// WaitMessage blocks until one message meets a condition. Once it is deleted,
// the condition sees a Message with no ID.
func (c *Channel) WaitMessage(ctx context.Context, id string, ok func(Message) bool) (Message, error) {
	return await(ctx, c.s, &c.changed, func() Message { return c.find(id).snapshot() }, ok)
}

// ChannelOf returns the channel that a message is in, or nil if it is deleted.
func (s *Server) ChannelOf(m Message) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.channels[m.ChannelID]
}
