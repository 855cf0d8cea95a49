package playground

import (
	"slices"
	"strings"
)

// World is what a stand-in starts with. With two shards, Home is on shard 0
// and Away on shard 1.
type World struct {
	// Bot is the bot under test, whose id is also the application's. OtherBot is
	// in both servers.
	Bot, OtherBot *Person
	// Alex and Sam are in both servers, Riley and Jordan in Home, Kai and Noor
	// in Away. Alex has Manage Server in Home, and Noor in Away.
	Alex, Sam, Riley, Jordan, Kai, Noor *Person
	// Home is "Game Night", and Away is "Puzzle Club".
	Home, Away *Guild
	// Regulars is a role in Home that Alex and Riley have.
	Regulars *Role
	// Champion and Players are roles in Home, below Regulars. Nobody has Champion, which
	// the bot can give. Sam and Jordan have Players, which anyone can ping.
	Champion, Players *Role
	// These are in Home. Thread is under Games, and Post under Forum.
	General, Games, Red, Blue, Thread, Forum, Post, Voice *Channel
	// These are in Away.
	Lobby, Arena, Puzzles *Channel
}

func (s *Server) populate() {
	s.Bot = s.newPerson(fixedID(0), "Parlor", true)
	s.Home, s.Away = s.AddGuild("Game Night"), s.AddGuild("Puzzle Club")
	s.Alex = s.AddPerson("Alex", s.Home, s.Away)
	s.Sam = s.AddPerson("Sam", s.Home, s.Away)
	s.Riley, s.Jordan = s.AddPerson("Riley", s.Home), s.AddPerson("Jordan", s.Home)
	s.Kai, s.Noor = s.AddPerson("Kai", s.Away), s.AddPerson("Noor", s.Away)
	s.OtherBot = s.newPerson(s.nextFixture(), "Jukebox", true)
	s.Home.Join(s.OtherBot)
	s.Away.Join(s.OtherBot)
	s.Home.Grant(s.Alex, ManageGuild)
	s.Away.Grant(s.Noor, ManageGuild)
	s.Regulars = s.Home.AddRole("Regulars", s.Alex, s.Riley)
	s.Champion = s.Home.addRole(fixedID(firstRole), "Champion")
	s.Players = s.Home.addRole(fixedID(firstRole+1), "Players", s.Sam, s.Jordan)
	s.Players.SetMentionable(true)
	s.Home.Grant(s.Bot, ManageRoles)

	s.General, s.Games = s.Home.AddChannel("general"), s.Home.AddChannel("games")
	s.Thread = s.Games.AddThread("side-table")
	s.Red, s.Blue = s.Home.AddChannel("red-team"), s.Home.AddChannel("blue-team")
	s.Forum = s.Home.addChannel("clubhouse", forumChannel, nil)
	s.Post = s.Forum.AddThread("weekly-puzzle")
	s.Voice = s.Home.addChannel("lounge", voiceChannel, nil)
	s.Lobby, s.Arena, s.Puzzles = s.Away.AddChannel("lobby"), s.Away.AddChannel("arena"), s.Away.AddChannel("puzzles")
}

// nextFixture numbers people, channels and roles. Servers count from
// firstGuild by themselves, so that they spread evenly over shards.
func (s *Server) nextFixture() string {
	s.fixtures++
	return fixedID(s.fixtures)
}

const (
	firstGuild   = 1_000_000_000
	firstBotRole = 2_000_000_000
	firstRole    = 3_000_000_000
)

// Guild is a Discord server.
type Guild struct {
	ID string

	s        *Server
	name     string
	locale   string
	members  map[*Person]*member
	owner    *Person // nil if that is nobody here
	roles    []*Role // the highest first, without @everyone
	botRole  *Role
	channels []*Channel
	hadBot   bool

	roleChanges window
}

type member struct {
	nick        string
	roles       []string
	permissions Permissions
}

// AddGuild adds a server that holds only the bot.
func (s *Server) AddGuild(name string) *Guild {
	g := s.addGuild(name)
	g.Join(s.Bot)
	return g
}

func (s *Server) addGuild(name string) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := &Guild{ID: fixedID(firstGuild + uint64(len(s.guilds))), s: s, name: name, locale: defaultLocale, members: map[*Person]*member{}}
	g.botRole = &Role{ID: fixedID(firstBotRole + uint64(len(s.guilds))), Name: s.Bot.name, guild: g}
	g.roles = []*Role{g.botRole}
	s.guilds = append(s.guilds, g)
	s.guildOf[g.ID] = g
	return g
}

// edit makes a change to the world, and wakes whoever watches it.
func (s *Server) edit(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.changed.fire()
}

// Rename gives the server another name.
func (g *Guild) Rename(name string) {
	g.s.edit(func() {
		g.name = name
		g.announce("GUILD_UPDATE", g.wire())
	})
}

// Join makes a person, or the bot, a member with the ordinary permissions.
func (g *Guild) Join(p *Person) {
	g.s.edit(func() {
		if g.members[p] != nil {
			return
		}
		g.members[p] = &member{permissions: ordinary}
		if p == g.s.Bot {
			g.members[p].roles, g.hadBot = []string{g.botRole.ID}, true
			g.announce("GUILD_CREATE", g.wireInFull())
		}
	})
}

// Remove takes a person, or the bot, out of the server.
func (g *Guild) Remove(p *Person) {
	g.s.edit(func() {
		if p == g.s.Bot {
			g.announce("GUILD_DELETE", object{"id": g.ID})
		}
		delete(g.members, p)
	})
}

// Outage tells the bot that the server is unavailable and then back, which a
// bot must not mistake for being removed.
func (g *Guild) Outage() {
	g.s.edit(func() {
		g.announce("GUILD_DELETE", object{"id": g.ID, "unavailable": true})
		g.announce("GUILD_CREATE", g.wireInFull())
	})
}

// Grant gives a member permissions in the whole server.
func (g *Guild) Grant(p *Person, granted Permissions) {
	g.s.edit(func() { g.members[p].permissions |= granted })
}

// Revoke takes permissions from a member in the whole server.
func (g *Guild) Revoke(p *Person, revoked Permissions) {
	g.s.edit(func() { g.members[p].permissions &^= revoked })
}

// SetNick sets a member's nickname.
func (g *Guild) SetNick(p *Person, nick string) {
	g.s.edit(func() { g.members[p].nick = nick })
}

// SetRoles replaces a member's roles.
func (g *Guild) SetRoles(p *Person, roles ...*Role) {
	var ids []string
	for _, role := range roles {
		ids = append(ids, role.ID)
	}
	g.s.edit(func() { g.members[p].roles = ids })
}

// SetLocale sets the server's language, such as "pt-BR".
func (g *Guild) SetLocale(locale string) { g.s.edit(func() { g.locale = locale }) }

func (g *Guild) hasBot() bool { return g.members[g.s.Bot] != nil }

// Person is a user of the stand-in, or a bot.
type Person struct {
	ID string

	s              *Server
	name, username string
	locale         string
	bot            bool
	dm             *Channel
	closedDMs      bool
	installed      bool // the application, on their account
	pings          []Ping
}

// AddPerson adds someone who is a member of the given servers.
func (s *Server) AddPerson(name string, guilds ...*Guild) *Person {
	var p *Person
	s.edit(func() {
		p = s.newPerson(s.nextFixture(), name, false)
		p.dm = &Channel{ID: s.nextFixture(), s: s, kind: dmChannel, recipient: p}
		s.channels[p.dm.ID] = p.dm
	})
	for _, g := range guilds {
		g.Join(p)
	}
	return p
}

func (s *Server) newPerson(id, name string, bot bool) *Person {
	p := &Person{ID: id, s: s, name: name, username: strings.ToLower(name), locale: defaultLocale, bot: bot}
	s.people = append(s.people, p)
	s.personOf[id] = p
	return p
}

// Name is the person's display name.
func (p *Person) Name() string {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	return p.name
}

// Rename sets the display name, and leaves the username as it is.
func (p *Person) Rename(name string) { p.s.edit(func() { p.name = name }) }

// SetLocale sets the language of the person's client, such as "pt-BR".
func (p *Person) SetLocale(locale string) { p.s.edit(func() { p.locale = locale }) }

// Mention is the markup that names the person.
func (p *Person) Mention() string { return "<@" + p.ID + ">" }

// DM is the person's conversation with the bot.
func (p *Person) DM() *Channel { return p.dm }

// CloseDMs makes the bot's own messages to the person fail.
func (p *Person) CloseDMs() { p.s.edit(func() { p.closedDMs = true }) }

// Ping is a notification that a person got.
type Ping struct {
	ChannelID string `json:"channel"`
	MessageID string `json:"message"`
}

// Pings returns the person's latest 100 notifications, oldest first.
func (p *Person) Pings() []Ping {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	return slices.Clone(p.pings)
}
