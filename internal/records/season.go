package records

import (
	"fmt"
	"slices"
	"time"
)

var seasonKinds = []kind{
	record[Seasons]("guild/*/seasons"),
	record[Title]("guild/*/title/*"),
	record[bool]("guild/*/titles/*/*"),
	record[Crown]("guild/*/crown"),
}

// The chores of seasons and titles. The subject of the first two is a server, and
// that of the others is "<server>/<the title's id>".
const (
	// CloseSeasons names the champions of a season that is over, and removes the
	// standings that have expired.
	CloseSeasons ChoreKind = "close-seasons"
	// MoveRole makes the champion's role follow the settings and the latest title.
	MoveRole      ChoreKind = "move-role"
	AnnounceTitle ChoreKind = "announce-title"
	ExpireTitle   ChoreKind = "expire-title"
)

// Recount is the chore, queued once for data of format 1, that adds up the overall leaderboards.
const Recount ChoreKind = "recount"

// Seasons are those of a server whose standings are kept, oldest first. Only the
// last can be running. A finishing move reads this, and never writes it.
type Seasons struct {
	// Started counts all seasons, so that no number is used twice.
	Started int      `json:"started"`
	Kept    []Season `json:"kept,omitempty"`
}

// SeasonsKey holds a server's Seasons.
func SeasonsKey(guild string) Key[Seasons] { return Key[Seasons](GuildPrefix(guild) + "seasons") }

// Numbered returns a season, and whether its standings are kept.
func (s Seasons) Numbered(number int) (Season, bool) {
	if i := slices.IndexFunc(s.Kept, func(season Season) bool { return season.Number == number }); i >= 0 {
		return s.Kept[i], true
	}
	return Season{}, false
}

// Latest returns the season that is running or ran last, or the zero value.
func (s Seasons) Latest() Season {
	if len(s.Kept) == 0 {
		return Season{}
	}
	return s.Kept[len(s.Kept)-1]
}

// Season is a stretch of time with leaderboards of its own.
type Season struct {
	// Number counts from 1. Name is as typed, and may be empty.
	Number int       `json:"number"`
	Name   string    `json:"name,omitempty"`
	Began  time.Time `json:"began"`
	// Ends is zero for a season that runs until it is ended.
	Ends time.Time `json:"ends,omitzero"`
	// Channel is where it was started or ended, and Locale the language in use there.
	Channel string `json:"channel,omitempty"`
	Locale  string `json:"locale,omitempty"`
	// Closed is set once its champions have been named.
	Closed bool `json:"closed,omitempty"`
}

// Running says whether a result at a time counts towards the season.
func (s Season) Running(at time.Time) bool {
	return s.Number > 0 && !s.Closed && (s.Ends.IsZero() || at.Before(s.Ends))
}

// Closing is the chore that closes a season that has an end. It waits for the
// commits of the moves that were made just before then.
func (s Season) Closing(guild string) Chore {
	const lastResults = 5 * time.Second
	return Chore{Kind: CloseSeasons, Subject: guild, At: Unix(s.Ends.Add(lastResults))}
}

// TitleID is the id of the season's [Title].
func (s Season) TitleID() string { return fmt.Sprint("season-", s.Number) }

// Title is a tournament or a season that has been won. It holds no person's name.
type Title struct {
	// ID is unique in the server, and has no slash. Name is as typed, and may be empty.
	ID   string    `json:"id"`
	Name string    `json:"name,omitempty"`
	At   time.Time `json:"at"`
	// Season is the number of a season, or 0 for a tournament.
	Season int `json:"season,omitempty"`
	// Game, Variant and Entrants describe a tournament.
	Game     string `json:"game,omitempty"`
	Variant  string `json:"variant,omitempty"`
	Entrants int    `json:"entrants,omitempty"`
	// Champions has more than one if the title is shared.
	Champions []Champion `json:"champions,omitempty"`
	// Channel is where the event was held, and Locale the language in use there.
	Channel string `json:"channel,omitempty"`
	Locale  string `json:"locale,omitempty"`
	// Tried is the first attempt that may have announced the title, in Unix time.
	// Announced is set once no other is to be made.
	Tried     Instant `json:"tried,omitempty"`
	Announced bool    `json:"announced,omitempty"`
}

// Champion is a person or a channel. It is empty once a person's data is deleted.
type Champion struct {
	User    string `json:"user,omitempty"`
	Channel string `json:"channel,omitempty"`
	// ChannelName is as typed, and may be empty.
	ChannelName string `json:"channel_name,omitempty"`
}

// TitleKey holds a Title.
func TitleKey(guild, id string) Key[Title] { return Key[Title](TitleRecords(guild) + id) }

// TitleRecords starts each [TitleKey] of a server.
func TitleRecords(guild string) string { return GuildPrefix(guild) + "title/" }

// Titles starts the keys that list a server's titles, latest first. Each ends in a title's id.
func Titles(guild string) string { return GuildPrefix(guild) + "titles/" }

// Listing is the title's key among a server's [Titles].
func (t Title) Listing(guild string) Key[bool] {
	const endOfTime = 1e13 - 1 // Unix milliseconds, in 2286
	return Key[bool](fmt.Sprintf("%s%013d/%s", Titles(guild), endOfTime-t.At.UnixMilli(), t.ID))
}

// Crown is what has become of a server's honours in Discord.
type Crown struct {
	// Wearers are the people to whom the bot has given a role, or may have.
	Wearers []Wearer `json:"wearers,omitempty"`
	// Moving is until when a process has the role to itself, in Unix time.
	Moving Instant `json:"moving,omitempty"`
	// Trouble is why the role could not be moved at the last attempt.
	Trouble RoleTrouble `json:"trouble,omitempty"`
	// LostChannel is the results channel in which the last announcement could not be posted.
	LostChannel string `json:"lost_channel,omitempty"`
}

// Wearer is a person with a champion's role.
type Wearer struct {
	User string `json:"user"`
	Role string `json:"role"`
}

// RoleTrouble is why a role cannot be moved. It is empty if nothing is wrong.
type RoleTrouble string

// The troubles.
const (
	RoleForbidden RoleTrouble = "forbidden" // no Manage Roles, or the role is not below the bot's
	RoleDeleted   RoleTrouble = "deleted"
	RoleUnsafe    RoleTrouble = "unsafe" // it has been given moderating permissions
)

// CrownKey holds a server's Crown.
func CrownKey(guild string) Key[Crown] { return Key[Crown](GuildPrefix(guild) + "crown") }
