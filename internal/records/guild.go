package records

import "cmp"

// GuildPrefix starts every key of a server. DMs share the server "dm".
func GuildPrefix(guild string) string { return "guild/" + cmp.Or(guild, "dm") + "/" }

// Learned is what a learning bot has gathered in a server.
type Learned struct {
	Memory []byte `json:"memory,omitempty"`
	Record Record `json:"record"`
}

// Record counts rounds.
type Record struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
}

// LearnedKey holds the memory of the bot that plays a match.
func LearnedKey(m *Match) Key[Learned] {
	return Key[Learned](GuildPrefix(m.Guild()) + "learned/" + m.Game + "/" + m.Variant + "/" + string(m.Level))
}

// GuildMatches lists a server's matches that are not over, one key each.
func GuildMatches(guild string) string { return GuildPrefix(guild) + "live/" }

// GuildMentions starts the keys, one for each stored match with a side in a
// server, whose last part is the match's id.
func GuildMentions(guild string) string { return GuildPrefix(guild) + "match/" }

// Departed is the Guild of a side whose server's data has been deleted.
const Departed = "gone"

// Shows lists the matches in a server that the bot is playing for show.
func Shows(guild string) List { return List(GuildPrefix(guild) + "shows") }

// ChannelMatches lists the matches in a channel that are not over.
func ChannelMatches(channel string) List { return List("live/" + channel) }

// CodeKey holds the id of the match that an invite code belongs to.
func CodeKey(code string) Key[string] { return Key[string]("code/" + code) }
