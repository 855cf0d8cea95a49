package config

import (
	"cmp"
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
	"unicode/utf8"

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
	d := &cfg.Discord
	d.APIURL = strings.TrimRight(cmp.Or(d.APIURL, discordAPI), "/")
	d.ShardIDs = slices.Sorted(slices.Values(d.ShardIDs))
	cfg.Storage.Path = cmp.Or(cfg.Storage.Path, "parlor.db")
	cfg.Backup.Every = cmp.Or(cfg.Backup.Every, 24*time.Hour)
	cfg.Backup.Keep = cmp.Or(cfg.Backup.Keep, 7)
	err := cmp.Or(
		checkPaths(cfg), resolveToken(d), checkShards(*d), checkValues(cfg),
		choose("log.level", &cfg.Log.Level, "info", "debug", "info", "warn", "error"),
		choose("log.format", &cfg.Log.Format, "text", "text", "json"),
		choose("boards.style", &cfg.Boards.Style, "drawn", "drawn", PlainBoards),
	)
	if err != nil {
		return Config{}, err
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
func checkPaths(c Config) error {
	for i, path := range []string{c.Discord.TokenFile, c.Storage.Path, c.Backup.Dir} {
		if strings.ContainsFunc(path, unicode.IsControl) {
			return bad(pathKeys[i], "holds a control character: %s", backslashRemedy)
		}
		if strings.Contains(path, "://") {
			return bad(pathKeys[i], "should be a path, not a URL; a PostgreSQL URL belongs in storage.url")
		}
	}
	return nil
}

var pathKeys = []string{"discord.token_file", "storage.path", "backup.dir"}

func resolveToken(d *Discord) error {
	key := "discord.token"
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
		if garbled(text) {
			return bad(key, "names a file that %s", notText)
		}
		d.Token, d.TokenFile = cleanToken(text), ""
		if d.Token == "" {
			return bad(key, "names an empty file: put the bot's token in it")
		}
	}
	if strings.ContainsFunc(d.Token, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"'=$`, r) }) {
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

func checkShards(d Discord) error {
	if d.ShardCount < 0 {
		return bad("discord.shard_count", "should be 1 or more, or left out for as many as Discord advises")
	}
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

const discordAPI = "https://discord.com/api"

var (
	apiVersion  = regexp.MustCompile(`/v\d+$`)
	publicKey   = regexp.MustCompile(`^([[:xdigit:]]{64})?$`)
	postgresURL = regexp.MustCompile(`^($|postgres(ql)?://)`)
	// webLink cannot break out of a markdown link.
	webLink = regexp.MustCompile(`^(https?://[^\pZ\pC<>()/][^\pZ\pC<>()]*)?$`)
)

// isLink says whether a text is empty, or fits a link button.
func isLink(text string) bool {
	return utf8.RuneCountInString(text) <= 300 && webLink.MatchString(text)
}

func checkValues(c Config) error {
	const linkForm = "should be a web address that starts with https://, of up to 300 characters with no spaces or brackets"
	api, apiErr := url.Parse(c.Discord.APIURL)
	host, port, _ := net.SplitHostPort(c.HTTP.Listen) // on an error the port is empty
	_, portErr := strconv.ParseUint(port, 10, 16)
	switch {
	case apiErr != nil || api.Scheme != "http" && api.Scheme != "https" || api.Host == "" || strings.ContainsAny(c.Discord.APIURL, "?#"):
		return bad("discord.api_url", "should be an address such as %s", discordAPI)
	case apiVersion.MatchString(api.Path):
		return bad("discord.api_url", "should not include the version: leave out %s", apiVersion.FindString(api.Path))
	case c.HTTP.Listen != "" && (portErr != nil || strings.ContainsAny(host, "/@ ")):
		return bad("http.listen", `should be "127.0.0.1:8080" for this machine only, or ":8080" for the network, or the like%s`, instead(c.HTTP.Listen))
	case !publicKey.MatchString(c.Discord.PublicKey):
		return bad("discord.public_key", "should be the 64 hex digits from the General Information page of Discord's developer portal")
	case c.Discord.PublicKey != "" && c.HTTP.Listen == "":
		return bad("discord.public_key", "needs http.listen, where Discord is to send interactions")
	case !postgresURL.MatchString(c.Storage.URL):
		return bad("storage.url", "should start with postgres://; a file belongs in storage.path")
	case c.Backup.Every < time.Second: // backups are named by the second
		return bad("backup.every", "should be at least a second")
	case c.Backup.Keep < 1:
		return bad("backup.keep", "should be at least 1")
	case !isLink(c.Links.Privacy):
		return bad("links.privacy", linkForm)
	case !isLink(c.Links.Report):
		return bad("links.report", linkForm)
	}
	return nil
}

// choose sets a field to the choice that it spells, in any case or width.
func choose(key string, field *string, usual string, choices ...string) error {
	value := width.Fold.String(cmp.Or(*field, usual))
	*field = nearest(value, choices)
	if !strings.EqualFold(value, *field) {
		return bad(key, "should be one of %s%s: did you mean %q?", strings.Join(choices, ", "), instead(value), *field)
	}
	return nil
}
