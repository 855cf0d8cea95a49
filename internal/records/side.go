package records

import "github.com/parlor/parlor/games"

// SideKind is who sits in a seat.
type SideKind string

// The kinds of side.
const (
	Person SideKind = "person"
	Team   SideKind = "channel"
	Bot    SideKind = "bot"
	// Vacant is a seat of an invitation that anyone may take.
	Vacant SideKind = "vacant"
)

// Side is the person, channel or bot in a seat. Names are as typed.
type Side struct {
	Kind SideKind `json:"kind"`
	// User and Name are a person's id and the name to show. Both are empty once
	// the person has had their data deleted.
	User string `json:"user,omitempty"`
	Name string `json:"name,omitempty"`
	// Guild and Channel are where the side plays. Their names are kept between
	// channels only, and are all that another server is shown.
	Guild       string `json:"guild,omitempty"`
	Channel     string `json:"channel,omitempty"`
	GuildName   string `json:"guild_name,omitempty"`
	ChannelName string `json:"channel_name,omitempty"`
	// Parent is the channel that Channel lies in, if that is a thread or a post.
	Parent string `json:"parent,omitempty"`
	// Awaited is set while the side has yet to accept.
	Awaited bool `json:"awaited,omitempty"`
	// Quiet keeps the invitation from pinging the side.
	Quiet bool `json:"quiet,omitempty"`
	// Roles are those of the person who brought the side in. They are kept only
	// until the match starts, when they are checked once more.
	Roles []string `json:"roles,omitempty"`
	// VoterRoles are the roles that playing took when a channel's match started.
	VoterRoles []string `json:"voter_roles,omitempty"`
	// Unreachable is set if the bot cannot post in the side's channel.
	Unreachable bool `json:"unreachable,omitempty"`

	// Step counts the side's moves in the match. A click is good only for the
	// step that its board was drawn for.
	Step int `json:"step,omitempty"`
	// Left is set once the side has resigned or run out of time.
	Left bool `json:"left,omitempty"`
	// Wins counts rounds won in this match, and Tally earlier matches won in a
	// run of rematches.
	Wins  int `json:"wins,omitempty"`
	Tally int `json:"tally,omitempty"`
	// Look is how a person's private messages are drawn.
	Look Look `json:"look,omitzero"`
	// Acted is a person's latest action in a live match. It tells every process which
	// of their private panels they still use.
	Acted Action `json:"acted,omitzero"`

	// Voters has, for everyone who has voted for a channel, the step of their
	// latest ballot. Quitters are those of them who want to resign.
	Voters   map[string]int `json:"voters,omitempty"`
	Quitters []string       `json:"quitters,omitempty"`
	// Drawers are the person, or those of the voters, who want a draw. The wish
	// lapses when the other side moves.
	Drawers []string `json:"drawers,omitempty"`
	// NextOffer is the step from which the side may offer a draw again.
	NextOffer int `json:"next_offer,omitempty"`

	// Outcome and Score are set at the end. Score is the game's own.
	Outcome games.Outcome `json:"outcome,omitempty"`
	Score   int           `json:"score,omitempty"`
	// Place is set at the end if the game gives places. 1 is the first.
	Place int `json:"place,omitempty"`
	// Rating and Totals are what the result did to the side's stats.
	Rating *RatingChange `json:"rating,omitempty"`
	Totals *SoloTotals   `json:"totals,omitempty"`
}

// Action is an interaction, and the message whose control it used, if any.
type Action struct {
	ID      string `json:"id"`
	Message string `json:"message,omitempty"`
}

// Majority is how many of a channel's voters it takes to resign.
func (s *Side) Majority() int { return len(s.Voters)/2 + 1 }

// OffersDraw says whether the person, or a majority of the voters, wants a draw.
func (s *Side) OffersDraw() bool { return len(s.Drawers) >= s.Majority() }

// Look is how a game is shown and played. Empty means the default.
type Look struct {
	Display games.Preference `json:"display,omitempty"`
	Input   games.Preference `json:"input,omitempty"`
	Plain   bool             `json:"plain,omitempty"`
}

// Set takes on a preference, and reports whether it is one.
func (l *Look) Set(p games.Preference) bool {
	switch p {
	case games.ShowBoth, games.ShowColors, games.ShowDigits:
		l.Display = p
	case games.UseButtons, games.UseTyping:
		l.Input = p
	default:
		return false
	}
	return true
}

// RatingChange is a rating before and after a rated match, rounded.
type RatingChange struct {
	Before      int  `json:"before"`
	After       int  `json:"after"`
	Provisional bool `json:"provisional,omitempty"`
}

// SoloTotals sums up a person's solved games on a ladder.
type SoloTotals struct {
	Solved  int `json:"solved"`
	Guesses int `json:"guesses"`
	Best    int `json:"best"`
}

// LookIn is how the board in a channel is drawn. Where people play on it, it drops
// the colours or the digits only if all of them want that, and is plain if any does.
func (m *Match) LookIn(channel string) Look {
	look, first := m.Board(channel).Look, true
	for _, s := range m.Sides {
		if s.Kind != Person || s.Channel != channel {
			continue
		}
		look.Plain = look.Plain || s.Look.Plain
		switch {
		case first:
			look.Display, first = s.Look.Display, false
		case s.Look.Display != look.Display:
			look.Display = games.ShowBoth
		}
	}
	return look
}

// Has says whether the look has a preference.
func (l Look) Has(p games.Preference) bool { return l.Display == p || l.Input == p }
