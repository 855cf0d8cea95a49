package playground

import (
	"net/http"
	"slices"
)

// Where a command is used, and how the application is installed.
const (
	inGuild   = 0
	inBotDM   = 1
	inOtherDM = 2

	byGuild = 0
	byUser  = 1
)

// guestFollowUps is how many follow-ups an interaction has where only a person has
// installed the application.
const guestFollowUps = 5

// Elsewhere is places that lack the bot. Alex and Riley have installed it on their accounts.
type Elsewhere struct {
	// Pair is the DM of Alex and Sam, and Group that of Alex, Sam and Riley.
	Pair, Group *Channel
	// Hall is in "Book Circle", a server of the same three.
	Hall *Channel
}

// AddElsewhere adds places that lack the bot.
func (s *Server) AddElsewhere() Elsewhere {
	s.Alex.Install()
	s.Riley.Install()
	g := s.addGuild("Book Circle")
	for _, p := range []*Person{s.Alex, s.Sam, s.Riley} {
		g.Join(p)
	}
	return Elsewhere{
		Pair: s.addConversation(dmChannel, "", s.Alex, s.Sam), Group: s.addConversation(groupChannel, "Friday crew", s.Alex, s.Sam, s.Riley),
		Hall: g.AddChannel("hall"),
	}
}

func (s *Server) addConversation(kind channelKind, name string, people ...*Person) *Channel {
	c := &Channel{s: s, kind: kind, name: name, people: people}
	s.edit(func() {
		c.ID = s.nextFixture()
		s.channels[c.ID], s.conversations = c, append(s.conversations, c)
	})
	return c
}

// Install adds the application to the person's account, if the portal allows that.
func (p *Person) Install() { p.s.edit(func() { p.installed = !p.s.opts.NoUserInstalls }) }

// Guild is the channel's server, or nil.
func (c *Channel) Guild() *Guild { return c.guild }

// hasBot says whether a server's install stands behind the channel's interactions.
func (c *Channel) hasBot() bool { return c.recipient != nil || c.guild != nil && c.guild.hasBot() }

// neverHadBot says whether the bot must know that it has no way into the channel.
func (c *Channel) neverHadBot() bool { return c.people != nil || c.guild != nil && !c.guild.hadBot }

func (c *Channel) context() int {
	switch {
	case c.guild != nil:
		return inGuild
	case c.recipient != nil:
		return inBotDM
	}
	return inOtherDM
}

// reaches says whether a command is installed for p in a channel, and meant for its kind.
func (cmd command) reaches(c *Channel, p *Person) bool {
	installed := c.hasBot() && (cmd.IntegrationTypes == nil || slices.Contains(cmd.IntegrationTypes, byGuild)) ||
		p.installed && slices.Contains(cmd.IntegrationTypes, byUser)
	if cmd.Contexts == nil {
		return installed && (c.guild != nil || valueOr(cmd.DMPermission, true))
	}
	return installed && slices.Contains(cmd.Contexts, c.context())
}

// hides says whether Discord makes every reply to the interaction private.
func (g *grant) hides() bool {
	c := g.channel
	return g.guest && c.guild != nil && !c.permissions(g.person).has(UseExternalApps|c.sendPermission())
}

func (g *grant) mayFollowUp() *apiError {
	if g.guest && len(g.followUps) >= guestFollowUps {
		return refuse(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages").
			because("an interaction of a user's install has %d follow-ups", guestFollowUps)
	}
	return nil
}
