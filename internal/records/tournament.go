package records

import (
	"slices"
	"time"

	"github.com/goccy/go-json"
)

var tournamentKinds = []kind{
	record[Tournament]("guild/*/tournament/*"),
	record[[]string]("guild/*/tournaments"),
}

// The chores of tournaments, and what the subject of each is.
const (
	TendTournament ChoreKind = "tournament"    // a server and a tournament, with a slash between
	PairingEnded   ChoreKind = "pairing-ended" // a match
)

// Tournaments starts each [TournamentKey] of a server.
func Tournaments(guild string) string { return GuildPrefix(guild) + "tournament/" }

// TournamentKey holds a tournament. Write it through [SaveTournament].
func TournamentKey(guild, id string) Key[*Tournament] {
	return Key[*Tournament](Tournaments(guild) + id)
}

// OpenTournaments lists the tournaments of a server that are not over.
func OpenTournaments(guild string) List { return List(GuildPrefix(guild) + "tournaments") }

// Tournament is everything about a tournament, so that one commit moves it on. Its
// instants are Unix time unless they say otherwise.
type Tournament struct {
	ID string `json:"id"`
	// Phase is Invited during sign-up.
	Phase Phase `json:"phase"`
	// CalledOff is why a tournament that is over was not played to its end.
	CalledOff CallOff `json:"called_off,omitempty"`
	// Name is as typed, and may be empty.
	Name   string `json:"name,omitempty"`
	Format string `json:"format"`
	// Terms are those of each pairing. With Versus, the entrants are channels.
	Terms Terms `json:"terms"`
	// Seed is where its lots and the ids of its matches come from. It is never shown.
	Seed []byte `json:"seed"`

	// Starts is when it starts by itself, and Due is that time on the match clock, as
	// foreseen when it was set. Missed replaces both if the bot was down then.
	Starts Instant `json:"starts,omitempty"`
	Due    Instant `json:"due,omitempty"`
	Missed bool    `json:"missed,omitempty"`
	// Remind is when the channel is told that the start is near.
	Remind Instant `json:"remind,omitempty"`
	// Weekly is the first start of a weekly series, and Slot the one that this
	// tournament was given. Fruitless counts the weeks running that had no champion.
	Slot      Instant `json:"slot,omitempty"`
	Weekly    Instant `json:"weekly,omitempty"`
	Fruitless int     `json:"fruitless,omitempty"`
	// Length is an arena's. Ends is when its time is up on the match clock, and
	// Closes is that time as the card gives it.
	Length Millis  `json:"length,omitempty"`
	Ends   Instant `json:"ends,omitempty"`
	Closes Instant `json:"closes,omitempty"`

	// Entrants are in the order of joining, and from the start in that of their seeds.
	Entrants []Entrant `json:"entrants,omitempty"`
	// Barred has the people or channels that an organiser removed during sign-up.
	Barred []string `json:"barred,omitempty"`
	// State is the format's own, from the start.
	State json.RawMessage `json:"state,omitempty"`
	// Pairings are those with a match whose result has not been taken.
	Pairings []Pairing `json:"pairings,omitempty"`
	// Blocked is since when the host has refused a pairing, on the match clock.
	Blocked Instant `json:"blocked,omitempty"`

	// Card is its message. That has no channel once a league's is deleted.
	Card Board `json:"card"`
	// Stale is set while a change waits for the card's next revision, and Drawn is
	// when the last one was made.
	Stale bool    `json:"stale,omitempty"`
	Drawn Instant `json:"drawn,omitempty"`
	// Notice is a new message that the card's channel is owed.
	Notice NoticeKind `json:"notice,omitempty"`

	// Expires is when a sign-up lapses, or a tournament that is over is deleted.
	Expires Instant `json:"expires,omitempty"`
	// Wake is the time of its [TendTournament] chore.
	Wake Instant `json:"wake,omitempty"`
}

// The notices of a tournament.
const (
	StartsSoon NoticeKind = "starts-soon"
	Crowned    NoticeKind = "crowned"
)

// CallOff is why a tournament was not played to its end.
type CallOff string

// The reasons.
const (
	ByOrganiser  CallOff = "organiser"
	TooFew       CallOff = "too-few"
	NeverStarted CallOff = "never-started"
	KeptOut      CallOff = "kept-out"    // the host went on refusing its matches
	Unreachable  CallOff = "unreachable" // its channel is gone, or takes no boards
	Unreadable   CallOff = "unreadable"
)

// Entrant is a person or a channel in a tournament.
type Entrant struct {
	// User is the person, or whoever entered the channel. It is empty once they have
	// had their data deleted.
	User string `json:"user,omitempty"`
	// Channel and the four fields after it are set for a channel.
	Channel      string `json:"channel,omitempty"`
	ChannelName  string `json:"channel_name,omitempty"`
	Parent       string `json:"parent,omitempty"`
	PublicThread bool   `json:"public_thread,omitempty"`
	Files        bool   `json:"files,omitempty"`
	// NoShows counts the matches running that it has not come to.
	NoShows int `json:"no_shows,omitempty"`
	// Removed is set if an organiser took it out after the start.
	Removed bool `json:"removed,omitempty"`
}

// Key is the id of the channel, or else of the person.
func (e Entrant) Key() string {
	if e.Channel != "" {
		return e.Channel
	}
	return e.User
}

// Pairing ties a game of the format to its match.
type Pairing struct {
	ID int `json:"id"`
	// Seeds are those of the entrants, in seat order. They count from 1.
	Seeds [2]int `json:"seeds"`
	// Match is empty while a replay waits to be opened. Replays counts the matches
	// before it that were void.
	Match   string `json:"match,omitempty"`
	Replays int    `json:"replays,omitempty"`
}

// Guild is the tournament's server.
func (t *Tournament) Guild() string { return t.Card.Guild }

// Find returns the index of the entrant with a key, or -1.
func (t *Tournament) Find(key string) int {
	return slices.IndexFunc(t.Entrants, func(e Entrant) bool { return key != "" && e.Key() == key })
}

// Owes says whether the card is out of date or a notice unsent.
func (t *Tournament) Owes() bool {
	return t.Card.Channel != "" && (t.Card.Shown < t.Card.Rev || t.Notice != "")
}

func (t *Tournament) chore() Chore {
	return Chore{Kind: TendTournament, Subject: t.Guild() + "/" + t.ID, At: t.Wake}
}

// SaveTournament stores a tournament, and moves its chore to a time.
func SaveTournament(tx *Tx, t *Tournament, wake time.Time) {
	t.chore().Take(tx)
	t.Wake = Unix(wake)
	TournamentKey(t.Guild(), t.ID).Put(tx, t)
	t.index(tx)
}

func (t *Tournament) index(tx *Tx) {
	t.chore().Add(tx)
	if open := OpenTournaments(t.Guild()); t.Phase == Over {
		open.Remove(tx, t.ID)
	} else {
		open.Add(tx, t.ID)
	}
}

// DeleteTournament removes a tournament that is over.
func DeleteTournament(tx *Tx, t *Tournament) {
	t.chore().Take(tx)
	TournamentKey(t.Guild(), t.ID).Delete(tx)
}
