// Package config reads Parlor's settings from a TOML file, then ./.env, and then
// the environment, each over those before it. Every source is turned into
// variables, so the tags of [Config] are the only list of keys.
//
// Every error is one line that says where the fault is and what to do. Any value
// may be a secret pasted in the wrong place, so errors quote only short ones.
package config

import "time"

// Config is all the settings. A zero field stands for its default.
type Config struct {
	Discord Discord `envPrefix:"PARLOR_DISCORD_"`
	Storage Storage `envPrefix:"PARLOR_STORAGE_"`
	HTTP    HTTP    `envPrefix:"PARLOR_HTTP_"`
	Log     Log     `envPrefix:"PARLOR_LOG_"`
	Backup  Backup  `envPrefix:"PARLOR_BACKUP_"`
	Links   Links   `envPrefix:"PARLOR_LINKS_"`
	Boards  Boards  `envPrefix:"PARLOR_BOARDS_"`
}

// Discord is how the bot reaches Discord.
type Discord struct {
	// Token is the bot's token, with or without "Bot ".
	Token string `env:"TOKEN"`
	// TokenFile names a file that holds the token, in place of Token.
	TokenFile string `env:"TOKEN_FILE"`
	// APIURL is the REST API without its version. The default is Discord's own.
	APIURL string `env:"API_URL"`
	// ShardCount is the number of shards over all processes. The default is as
	// many as Discord advises.
	ShardCount int `env:"SHARD_COUNT"`
	// ShardIDs are the shards of this process, from 0. The default is all.
	ShardIDs []int `env:"SHARD_IDS"`
	// PublicKey is the application's key in hex. If it is set, interactions
	// arrive over HTTP and no gateway is opened.
	PublicKey string `env:"PUBLIC_KEY"`
}

// Storage is where matches and stats are kept.
type Storage struct {
	// Path is the bbolt file. The default is parlor.db.
	Path string `env:"PATH"`
	// URL is a PostgreSQL URL. If it is set, Path is not used.
	URL string `env:"URL"`
}

// HTTP is the server for /healthz, /metrics and /interactions.
type HTTP struct {
	// Listen is host:port. If it is empty, there is no server.
	Listen string `env:"LISTEN"`
}

// Log is what is logged, and how.
type Log struct {
	// Level is debug, info (the default), warn or error.
	Level string `env:"LEVEL"`
	// Format is text (the default) or json.
	Format string `env:"FORMAT"`
}

// Backup is the schedule of exports that the running bot writes.
type Backup struct {
	// Dir is the folder for them. If it is empty, none are written.
	Dir string `env:"DIR"`
	// Every is the time between two backups. The default is a day.
	Every time.Duration `env:"EVERY"`
	// Keep is how many of the newest are kept. The default is 7.
	Keep int `env:"KEEP"`
}

// Links are the operator's web pages, which /help and /privacy show.
type Links struct {
	// Privacy is the address of the privacy policy.
	Privacy string `env:"PRIVACY"`
	// Report is the address at which people can report a problem.
	Report string `env:"REPORT"`
}

// Boards is how games are shown.
type Boards struct {
	// Style is drawn (the default), for the games' own pieces, or plain, for standard
	// emoji and no uploads.
	Style string `env:"STYLE"`
}

// PlainBoards is the [Boards.Style] without pieces.
const PlainBoards = "plain"
