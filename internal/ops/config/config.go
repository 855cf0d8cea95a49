// Package config reads Parlor's settings. A file comes first, DISCORD_TOKEN
// overrides it, and PARLOR_<SECTION>_<KEY> overrides both.
//
// Every error is one line that says where the fault is and what to do. Any value
// may be a secret pasted in the wrong place, so errors quote only short ones.
package config

import "time"

// Config is all the settings. A zero field stands for its default.
type Config struct {
	Discord Discord
	Storage Storage
	HTTP    HTTP
	Log     Log
	Backup  Backup
	Links   Links
}

// Discord is how the bot reaches Discord.
type Discord struct {
	// Token is the bot's token, with or without "Bot ".
	Token string
	// TokenFile names a file that holds the token, in place of Token.
	TokenFile string
	// APIURL is the REST API without its version. The default is Discord's own.
	APIURL string
	// ShardCount is the number of shards over all processes. The default is as
	// many as Discord advises.
	ShardCount int
	// ShardIDs are the shards of this process, from 0. The default is all.
	ShardIDs []int
	// PublicKey is the application's key in hex. If it is set, interactions
	// arrive over HTTP and no gateway is opened.
	PublicKey string
}

// Storage is where matches and stats are kept.
type Storage struct {
	// Path is the bbolt file. The default is parlor.db.
	Path string
	// URL is a PostgreSQL URL. If it is set, Path is not used.
	URL string
}

// HTTP is the server for /healthz, /metrics and /interactions.
type HTTP struct {
	// Listen is host:port. If it is empty, there is no server.
	Listen string
}

// Log is what is logged, and how.
type Log struct {
	// Level is debug, info (the default), warn or error.
	Level string
	// Format is text (the default) or json.
	Format string
}

// Backup is the schedule of exports that the running bot writes.
type Backup struct {
	// Dir is the folder for them. If it is empty, none are written.
	Dir string
	// Every is the time between two backups. The default is a day.
	Every time.Duration
	// Keep is how many of the newest are kept. The default is 7.
	Keep int
}

// Links are the operator's web pages, which /help and /privacy show.
type Links struct {
	// Privacy is the address of the privacy policy.
	Privacy string
	// Report is the address at which people can report a problem.
	Report string
}
