package stats

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/records"
)

// Ladder is a game's variant. An empty Variant stands for all custom settings,
// which are counted but not ranked.
type Ladder struct{ Game, Variant string }

// custom spells the empty variant. No variant's id has an underscore.
const custom = "_"

func (l Ladder) path() string { return l.Game + "/" + cmp.Or(l.Variant, custom) }

func parseLadder(path string) Ladder {
	game, variant, _ := strings.Cut(path, "/")
	return Ladder{Game: game, Variant: strings.TrimPrefix(variant, custom)}
}

// Scope is a game, or one variant of it. The zero value is every game.
type Scope struct{ Game, Variant string }

// Holds says whether a ladder is within the scope.
func (s Scope) Holds(l Ladder) bool {
	return s.Game == "" || s.Game == l.Game && (s.Variant == "" || s.Variant == l.Variant)
}

// path starts the path of every ladder within the scope.
func (s Scope) path() string {
	switch {
	case s.Game == "":
		return ""
	case s.Variant == "":
		return s.Game + "/"
	}
	return s.Game + "/" + s.Variant + "/"
}

// owner is a person or a channel in a server. All of its records but its places
// lie under one prefix, so a result touches few pages of the database.
type owner struct {
	guild, id string
	channel   bool
}

func players(guild string) string  { return records.GuildPrefix(guild) + "player/" }
func channels(guild string) string { return records.GuildPrefix(guild) + "channel/" }
func ranks(guild string) string    { return records.GuildPrefix(guild) + "rank/" }

func (o owner) prefix() string {
	if o.channel {
		return channels(o.guild) + o.id + "/"
	}
	return players(o.guild) + o.id + "/"
}

func (o owner) cards() string     { return o.prefix() + "card/" }
func (o owner) rivalries() string { return o.prefix() + "vs/" }
func (o owner) log() string       { return o.prefix() + "log/" }

func (o owner) card(l Ladder) records.Key[Card] { return records.Key[Card](o.cards() + l.path()) }

func (o owner) rivalry(other string) records.Key[rivalry] {
	return records.Key[rivalry](o.rivalries() + other)
}

// logged holds the path of a finished match's ladder. The latest sorts first.
func (o owner) logged(m *records.Match) records.Key[string] {
	const endOfTime = 1e13 - 1 // Unix milliseconds, in 2286
	return records.Key[string](fmt.Sprintf("%s%013d/%s", o.log(), endOfTime-m.End.At.UnixMilli(), m.ID))
}

func day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// clockSkew is how far one process's clock may be ahead of another's.
const clockSkew = time.Hour

// current says whether a stored day, week or month is the one to count in now.
// The next one is too, shortly before it starts, so that a process whose clock
// lags does not bring back a period that is over. A later one came from a wrong
// clock, and is dropped like one that is past.
func current(stored string, name func(time.Time) string, now time.Time) bool {
	return stored == name(now) || stored == name(now.Add(clockSkew))
}

func lastPart(key string) string { return key[strings.LastIndexByte(key, '/')+1:] }
