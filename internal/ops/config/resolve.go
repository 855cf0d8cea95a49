package config

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"
)

// badValue is a fault in one key. Load adds where the key was set.
type badValue struct{ key, complaint string }

func (e *badValue) Error() string { return e.key + " " + e.complaint }

func bad(key, format string, args ...any) error {
	return &badValue{key, fmt.Sprintf(format, args...)}
}

// Resolve fills in defaults, puts each value in its one plain form, and checks
// it. It moves the contents of TokenFile to Token, which has no "Bot " before
// it. Resolving the result again changes nothing. A missing token is no error:
// see [RequireToken].
func Resolve(cfg Config) (Config, error) {
	for _, step := range []func(*Config) error{
		checkPaths, resolveToken, resolveAPI, resolveShards, resolveHTTP, resolveStorage, resolveLog, resolveBackup, checkLinks,
	} {
		if err := step(&cfg); err != nil {
			return Config{}, err
		}
	}
	return cfg, nil
}

// RequireToken says how to supply a token, if a resolved Config has none.
func RequireToken(cfg Config) error {
	if cfg.Discord.Token == "" {
		return errors.New("there is no bot token: set DISCORD_TOKEN, or discord.token in config.toml, or try `parlor playground`, which needs none")
	}
	return nil
}

// checkPaths catches "C:\temp\new.db", which is valid TOML with a tab and a newline in it.
func checkPaths(c *Config) error {
	for _, p := range []struct{ key, path string }{
		{"discord.token_file", c.Discord.TokenFile}, {"storage.path", c.Storage.Path}, {"backup.dir", c.Backup.Dir},
	} {
		if strings.ContainsFunc(p.path, unicode.IsControl) {
			return bad(p.key, "holds a control character: %s", backslashRemedy)
		}
		if strings.Contains(p.path, "://") {
			return bad(p.key, "should be a path, not a URL; a PostgreSQL URL belongs in storage.url")
		}
	}
	return nil
}

func resolveToken(c *Config) error {
	d, key := &c.Discord, "discord.token"
	d.Token = cleanToken(d.Token)
	if d.TokenFile != "" {
		key = "discord.token_file"
		if d.Token != "" {
			return bad(key, "and discord.token are both set: keep one of them")
		}
		text, err := readText(d.TokenFile)
		if err != nil {
			return bad(key, "cannot be read (%v): give the path of a file that holds the token", err)
		}
		if d.Token, d.TokenFile = cleanToken(string(text)), ""; d.Token == "" {
			return bad(key, "names an empty file: put the bot's token in it")
		}
	}
	if strings.ContainsFunc(d.Token, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"'=`, r) }) {
		return bad(key, "holds more than a token: copy it afresh from the Bot page of Discord's developer portal")
	}
	return nil
}

// cleanToken drops what copying and pasting leaves around a token.
func cleanToken(token string) string {
	stray := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(`"'“”‘’`, r)
	}
	words := strings.FieldsFunc(token, stray)
	for len(words) > 0 && strings.EqualFold(words[0], "Bot") {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

var apiVersion = regexp.MustCompile(`/v\d+$`)

func resolveAPI(c *Config) error {
	const standard = "https://discord.com/api"
	c.Discord.APIURL = strings.TrimRight(cmp.Or(c.Discord.APIURL, standard), "/")
	u, err := url.Parse(c.Discord.APIURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.ContainsAny(c.Discord.APIURL, "?#") {
		return bad("discord.api_url", "should be an address such as %s", standard)
	}
	if version := apiVersion.FindString(u.Path); version != "" {
		return bad("discord.api_url", "should not include the version: leave out %s", version)
	}
	return nil
}

func resolveShards(c *Config) error {
	d := &c.Discord
	if d.ShardCount < 0 {
		return bad("discord.shard_count", "should be 1 or more, or left out for as many as Discord advises")
	}
	d.ShardIDs = slices.Sorted(slices.Values(d.ShardIDs))
	for i, id := range d.ShardIDs {
		switch {
		case d.ShardCount == 0:
			return bad("discord.shard_ids", "needs discord.shard_count, the number of shards over all processes")
		case id < 0 || id >= d.ShardCount:
			return bad("discord.shard_ids", "has %d, but %d shards are numbered 0 to %d", id, d.ShardCount, d.ShardCount-1)
		case i > 0 && id == d.ShardIDs[i-1]:
			return bad("discord.shard_ids", "has %d twice", id)
		}
	}
	return nil
}

func resolveHTTP(c *Config) error {
	if c.HTTP.Listen != "" {
		host, port, err := net.SplitHostPort(c.HTTP.Listen)
		if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil || strings.ContainsAny(host, "/@ ") {
			return bad("http.listen", `should be "127.0.0.1:8080" for this machine only, or ":8080" for the network, or the like%s`, instead(c.HTTP.Listen))
		}
	}
	if c.Discord.PublicKey == "" {
		return nil
	}
	if key, err := hex.DecodeString(c.Discord.PublicKey); err != nil || len(key) != ed25519.PublicKeySize {
		return bad("discord.public_key", "should be the 64 hex digits from the General Information page of Discord's developer portal")
	}
	if c.HTTP.Listen == "" {
		return bad("discord.public_key", "needs http.listen, where Discord is to send interactions")
	}
	return nil
}

func resolveStorage(c *Config) error {
	s := &c.Storage
	s.Path = cmp.Or(s.Path, "parlor.db")
	if s.URL != "" && !strings.HasPrefix(s.URL, "postgres://") && !strings.HasPrefix(s.URL, "postgresql://") {
		return bad("storage.url", "should start with postgres://; a file belongs in storage.path")
	}
	return nil
}

func resolveLog(c *Config) (err error) {
	if c.Log.Level, err = oneOf("log.level", cmp.Or(c.Log.Level, "info"), "debug", "info", "warn", "error"); err != nil {
		return err
	}
	c.Log.Format, err = oneOf("log.format", cmp.Or(c.Log.Format, "text"), "text", "json")
	return err
}

func oneOf(key, value string, choices ...string) (string, error) {
	value = width.Fold.String(value)
	meant := nearest(value, choices)
	if !strings.EqualFold(value, meant) {
		return "", bad(key, "should be one of %s%s: did you mean %q?", strings.Join(choices, ", "), instead(value), meant)
	}
	return meant, nil
}

func resolveBackup(c *Config) error {
	b := &c.Backup
	b.Every, b.Keep = cmp.Or(b.Every, 24*time.Hour), cmp.Or(b.Keep, 7)
	if b.Every < time.Second { // backups are named by the second
		return bad("backup.every", "should be at least a second")
	}
	if b.Keep < 1 {
		return bad("backup.keep", "should be at least 1")
	}
	return nil
}

// checkLinks admits only what fits a link button, and cannot break out of a markdown link.
func checkLinks(c *Config) error {
	for key, link := range map[string]string{"links.privacy": c.Links.Privacy, "links.report": c.Links.Report} {
		if link != "" && !webAddress.MatchString(link) {
			return bad(key, "should be a web address that starts with https://, of up to 300 characters with no spaces or brackets")
		}
	}
	return nil
}

var webAddress = regexp.MustCompile(`^https?://[^\s<>()/][^\s<>()]{0,291}$`)
