package records

import (
	"cmp"

	"github.com/parlor/parlor/games"
)

// Settings are what a server's admins chose. The zero value is the default.
type Settings struct {
	// Channels and Roles, if not empty, are where and by whom games are played.
	Channels []string `json:"channels,omitempty"`
	Roles    []string `json:"roles,omitempty"`
	// GamesOff lists the games that cannot be started.
	GamesOff []string `json:"games_off,omitempty"`
	// LiveMove and SlowMove are the time for a move, and Vote the length of a
	// vote. Zero means the host's default.
	LiveMove Millis `json:"live_move,omitempty"`
	SlowMove Millis `json:"slow_move,omitempty"`
	Vote     Millis `json:"vote,omitempty"`
	// NoCrossServer forbids matches with other servers.
	NoCrossServer bool `json:"no_cross_server,omitempty"`
	// NoNames hides chosen names.
	NoNames bool `json:"no_names,omitempty"`
	// DailyChannel is where yesterday's puzzle winners are posted, if anywhere.
	// DailyLost is where they were, until the bot could no longer post there.
	DailyChannel string `json:"daily_channel,omitempty"`
	DailyLost    string `json:"daily_lost,omitempty"`
	// Threads gives each match, or each tournament pairing, a thread of its own.
	Threads ThreadUse `json:"threads,omitempty"`
	// QueueEverywhere lets the queue pair members with people in other servers.
	// QueueRole, if set, is pinged now and then when someone waits.
	QueueEverywhere bool   `json:"queue_everywhere,omitempty"`
	QueueRole       string `json:"queue_role,omitempty"`
	// TimeZone is where events are scheduled: an IANA name, an offset such as "UTC+5:30",
	// or empty for UTC. people.Zone reads it.
	TimeZone string `json:"time_zone,omitempty"`
	// Organisers are the roles that may run events, beside Manage Server and Manage Events.
	Organisers []string `json:"organisers,omitempty"`
	// ResultsChannel is where champions are announced, and ChampionRole moves to each new one.
	ResultsChannel string `json:"results_channel,omitempty"`
	ChampionRole   string `json:"champion_role,omitempty"`
	// Language, if set, is the code of the language of every board and post.
	Language string `json:"language,omitempty"`
	// Locale is the language of whoever last set DailyChannel or ResultsChannel.
	Locale string `json:"locale,omitempty"`
}

// ThreadUse says which matches get a thread of their own. Empty means none.
type ThreadUse string

// The uses of threads.
const (
	PairingThreads ThreadUse = "pairings"
	MatchThreads   ThreadUse = "matches" // and pairings too
)

// SettingsKey holds a server's settings.
func SettingsKey(guild string) Key[Settings] { return Key[Settings](GuildPrefix(guild) + "settings") }

// Member is how a person is named in a server. The names are as typed.
type Member struct {
	// Name and Username are from Discord, as last seen.
	Name     string `json:"name,omitempty"`
	Username string `json:"username,omitempty"`
	// Chosen is the name that the person picked for boards.
	Chosen string `json:"chosen,omitempty"`
}

// Shown is the name before it is compared with others: people.Names gives the one
// to draw. A chosen name always comes with the username, which is unique.
func (m Member) Shown(s Settings) string {
	if m.Chosen == "" || s.NoNames {
		return m.Name
	}
	return m.Chosen + " (" + m.Username + ")"
}

// Members starts each [MemberKey] of a server.
func Members(guild string) string { return GuildPrefix(guild) + "member/" }

// MemberKey holds a person's names in a server.
func MemberKey(guild, user string) Key[Member] { return Key[Member](Members(guild) + user) }

// Meet stores a person's current names, and notes that the server holds data
// about them. Whatever stores something about a person in a server calls it.
func Meet(tx *Tx, guild, user, name, username string) Member {
	key := MemberKey(guild, user)
	member, known := key.Find(tx)
	member.Name, member.Username = name, username
	key.Put(tx, member)
	if !known {
		MembershipKey(user, guild).Put(tx, true)
	}
	return member
}

// Profile is what a person chose. The zero value is the default.
type Profile struct {
	Display games.Preference `json:"display,omitempty"`
	// Plain asks for boards of standard emoji, in place of the games' own pieces.
	Plain bool `json:"plain,omitempty"`
	// NoPings silences turn pings and clock warnings.
	NoPings      bool `json:"no_pings,omitempty"`
	NoChallenges bool `json:"no_challenges,omitempty"`
	// Language, if set, is the code of the language that replaces their client's.
	Language string `json:"language,omitempty"`
}

// ProfileKey holds a person's profile.
func ProfileKey(user string) Key[Profile] { return Key[Profile](UserPrefix(user) + "profile") }

// MembershipKey is there if a server holds data about a person. See [Meet].
func MembershipKey(user, guild string) Key[bool] {
	return Key[bool](Memberships(user) + cmp.Or(guild, "dm"))
}

// Memberships starts each [MembershipKey] of a person.
func Memberships(user string) string { return UserPrefix(user) + "guild/" }

// Block is a person who may not challenge the owner of the list.
type Block struct {
	// User and Username are as they were when the block was made.
	User     string `json:"user,omitempty"`
	Username string `json:"username,omitempty"`
	// Hash replaces both once that person has deleted their data. It is an HMAC of
	// their id under Key, and is removed at Expires, which is Unix time.
	Hash    []byte  `json:"hash,omitempty"`
	Key     []byte  `json:"key,omitempty"`
	Expires Instant `json:"expires,omitempty"`
}

// BlocksKey holds the people whom a person has blocked, oldest first.
func BlocksKey(user string) Key[[]Block] { return Key[[]Block](UserPrefix(user) + "blocks") }

// Blockers starts the keys, one for each person whose blocks name this one, that
// end in that person's id. They let a deletion find those lists, and are never shown.
func Blockers(user string) string { return UserPrefix(user) + "blocker/" }

// ExpireBlocks is the chore that removes expired hashes from its subject's blocks.
const ExpireBlocks ChoreKind = "expire-blocks"
