package config

import (
	"encoding/binary"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

// secret has the shape of a token. No error may hold the word in it.
const secret = "hunter2hunter2hunter2abc.hunter.hunter2hunter2hunter2hunter2"

var defaults = Config{
	Discord: Discord{APIURL: "https://discord.com/api"},
	Storage: Storage{Path: "parlor.db"},
	Log:     Log{Level: "info", Format: "text"},
	Backup:  Backup{Every: 24 * time.Hour, Keep: 7},
	Boards:  Boards{Style: "drawn"},
}

// inFolder runs the rest of the test in a new folder with these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// load fails the test on a warning.
func load(t *testing.T, environ []string) (cfg Config, configured bool, err error) {
	t.Helper()
	return Load("", environ, func(warning string) { t.Errorf("warned that %s", warning) })
}

func wantConfig(t *testing.T, want Config, environ ...string) {
	t.Helper()
	got, configured, err := load(t, environ)
	if err != nil || !configured {
		t.Fatalf("configured is %v, error %v", configured, err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if again, err := Resolve(got); err != nil || !cmp.Equal(again, got) {
		t.Errorf("resolving again gives %+v, %v", again, err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "hunter") {
		t.Fatalf("got %v, want one line with no secret and with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q lacks %q", err, part)
		}
	}
}

func readRepo(t *testing.T, name string) string {
	t.Helper()
	text, err := readText("../../../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestExampleHasTheDefaults(t *testing.T) {
	inFolder(t, map[string]string{"config.toml": readRepo(t, "config.example.toml")})
	wantConfig(t, defaults)
}

func TestExampleAndManualHaveEveryKey(t *testing.T) {
	manual := readRepo(t, "docs/configuration.md")
	example := regexp.MustCompile(`(?m)^#(\w+ =)`).ReplaceAllString(readRepo(t, "config.example.toml"), "$1")
	settings, err := parseTOML("example", example)
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range keys {
		if !strings.Contains(manual, "| `"+key+"` |") {
			t.Errorf("the manual lacks %s", key)
		}
		if _, found := settings[key]; !found {
			t.Errorf("the example lacks %s", key)
		}
	}

	// With every key set, no field is left over.
	cfg, err := shell{}.decode(merge([]layer{settings, {"discord.token": {text: secret}}}))
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range reflect.ValueOf(cfg).Fields() {
		for field, value := range section.Fields() {
			if value.IsZero() && field.Name != "TokenFile" {
				t.Errorf("no key sets %s", field.Name)
			}
		}
	}
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "# café\n[discord]\ntoken_file = \"token\"\nshard_count = 4\nshard_ids = [3, 1]\n[storage]\npath = \"café.db\"\n"
	want := defaults
	want.Discord.Token, want.Discord.ShardCount, want.Discord.ShardIDs, want.Storage.Path = secret, 4, []int{1, 3}, "café.db"
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	for name, save := range map[string]func(string) string{
		"clean":            replace(),
		"BOM":              func(s string) string { return "\ufeff" + s },
		"CRLF":             replace("\n", "\r\n"),
		"CR":               replace("\n", "\r"),
		"no final newline": strings.TrimSpace,
		"a bad comment":    replace("# café", "# caf\xe9"),
		"UTF-16LE":         func(s string) string { return inUTF16(binary.LittleEndian, "\ufeff"+replace("\n", "\r\n")(s)) },
		"UTF-16BE":         func(s string) string { return inUTF16(binary.BigEndian, "\ufeff"+s) },
		"from a web page":  replace(" = ", "\u00a0=\u00a0", "\n[", "\n\u200b["),
		"quoted numbers":   replace("= 4", `= "4"`, "[3, 1]", `["3", 1]`),
		"ids in a string":  replace("[3, 1]", `"3, 1"`),
		"dotted keys":      replace("[discord]\n", "", "token_", "discord.token_", "shard_", "discord.shard_"),
		"an inline table":  replace("# café", `storage = { path = "café.db" }`, "[storage]\npath = \"café.db\"", ""),
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"config.toml": save(clean), "token": save(secret + "\n")})
			wantConfig(t, want)
		})
	}
}

func TestTokensAsPeoplePasteThem(t *testing.T) {
	for _, form := range []string{"_", " _ ", "_\r\n", "Bot _", " bot  _\n", `"_"`, `'Bot _'`, "\u200b_\u00a0"} {
		cfg, err := Resolve(Config{Discord: Discord{Token: strings.Replace(form, "_", secret, 1)}})
		if err != nil || cfg.Discord.Token != secret || RequireToken(cfg) != nil {
			t.Errorf("%q gives %q, %v", form, cfg.Discord.Token, err)
		}
	}
	// This is what "Bot $TOKEN" comes to when the variable is lost.
	cfg, err := Resolve(Config{Discord: Discord{Token: "Bot "}})
	if err != nil {
		t.Fatal(err)
	}
	wantError(t, RequireToken(cfg), "DISCORD_TOKEN", "parlor playground")
}

func TestVariablesOverrideTheFile(t *testing.T) {
	inFolder(t, map[string]string{
		"config.toml": "[discord]\ntoken_file = 'gone'\n[log]\nlevel = 'loud'\nformat = 'json'\n[backup]\nkeep = 3",
		"token":       "from-file",
	})
	environ := []string{
		"PARLOR_LOG_LEVEL=ＷＡＲＮ", "PARLOR_LOG_FORMAT=", "PARLOR_BACKUP_EVERY=1d 12h", `PARLOR_BACKUP_DIR="my backups"`,
		"PARLOR_DISCORD_SHARD_IDS=2, 0", "PARLOR_DISCORD_SHARD_COUNT=3", "PARLOR_DISCORD_API_URL=http://127.0.0.1:1/api/",
		"PARLOR_STORAGE_URL=postgres://127.0.0.1/db?a=b", "DISCORD_TOKEN=plain", "PARLOR_BOARDS_STYLE=Plain",
	}
	want := Config{
		Discord: Discord{Token: "plain", APIURL: "http://127.0.0.1:1/api", ShardCount: 3, ShardIDs: []int{0, 2}},
		Storage: Storage{Path: "parlor.db", URL: "postgres://127.0.0.1/db?a=b"},
		Log:     Log{Level: "warn", Format: "json"},
		Backup:  Backup{Dir: "my backups", Every: 36 * time.Hour, Keep: 3},
		Boards:  Boards{Style: "plain"},
	}
	wantConfig(t, want, environ...)
	want.Discord.Token = "prefixed"
	wantConfig(t, want, append([]string{"PARLOR_DISCORD_TOKEN=prefixed"}, environ...)...)
	want.Discord.Token = "from-file"
	wantConfig(t, want, append([]string{"PARLOR_DISCORD_TOKEN_FILE=token"}, environ...)...)
}

func TestConfigured(t *testing.T) {
	inFolder(t, nil)
	for pair, want := range map[string]bool{
		"DISCORD_TOKEN=x": true, "DISCORD_TOKEN=": true, "PARLOR_LOG_LEVEL=info": true, "PARLOR_STORAGE_URL=": true,
		"HOME=/": false, "PARLOR_TEST_POSTGRES=x": false, "PARLOR_TEST_DATA=x": false, "PARLOR_UPDATE_GOLDEN=1": false,
		"PARLOR_VERSION=1": false, "PARLOR_PORT=tcp://x": false, "PARLOR_HTTP_PORT=tcp://x": false,
		"PARLOR_HTTP_SERVICE_HOST=x": false, "PARLOR_HTTP_PORT_80_TCP_ADDR=x": false,
	} {
		if _, got, err := load(t, []string{pair}); got != want || err != nil {
			t.Errorf("%s: configured is %v, error %v", pair, got, err)
		}
	}
	_, _, err := Load("other.toml", nil, nil)
	wantError(t, err, "cannot read", "other.toml")

	inFolder(t, map[string]string{"config.toml": ""})
	wantConfig(t, defaults)

	inFolder(t, map[string]string{"config.toml.txt": ""})
	_, _, err = load(t, nil)
	wantError(t, err, "rename it to config.toml")
}

// badFiles has, for each file, what its error must say.
var badFiles = map[string][]string{
	"\n[discord]\ntokne = '$'":                      {":3:", "discord.tokne", "mean discord.token?"},
	"[discord]\nToken = '$'":                        {":2:", "mean discord.token?"},
	"[discord]\nshardCount = 1":                     {":2:", "mean discord.shard_count?"},
	"token = '$'":                                   {":1:", "token under [discord]"},
	"DISCORD_TOKEN = '$'":                           {":1:", "token under [discord]"},
	"[storage]\nlevel = 'info'":                     {":2:", "level under [log]"},
	"[backups]":                                     {":1:", "backups", "[backup]"},
	"[[log]]":                                       {":1:", "[log]"},
	"[log":                                          {":1:", "[discord]"},
	"[log]\nlevel = 'info'\nlevel = 'warn'":         {":3:", "log.level is already set at config.toml:2"},
	"[log]\r\n\r\nlevel = 'warning'":                {":3:", "log.level", `mean "warn"`},
	"[log]\nformat = 'jsno'":                        {":2:", "log.format", `mean "json"`},
	"[log]\nlevel = '$'":                            {":2:", "log.level"},
	"[log]\nlevel = true":                           {":2:", "log.level", "wrong kind"},
	"[discord]\ntoken = ['$']":                      {":2:", "discord.token", "wrong kind"},
	"[discord]\ntoken = $":                          {":2:", "discord.token", "in quotes"},
	"[discord]\ntoken = \"$\n[log]":                 {":2:", "discord.token", "in quotes"},
	"[discord]\ntoken =":                            {":2:", "discord.token"},
	"[discord]\ntoken =\n\n[log]\n":                 {":2:", "discord.token"},
	"[discord]\ntoken: '$'":                         {":2:", "key = "},
	"[discord]\n$\n":                                {":2:"},
	"[discord]\n$ = 1":                              {":2:", "unknown key"},
	"[discord]\ntoken = “$”":                        {":2:", "straight quotes"},
	"```toml\n[log]\n```":                           {":1:", "remove the ```"},
	"[discord]\ntoken = '$'\u00a0":                  {":2:", "invisible"},
	"[discord]\ntoken = 'Bearer $'":                 {":2:", "discord.token", "more than a token"},
	"[discord]\ntoken_file = '$'":                   {":2:", "discord.token_file", "cannot be read"},
	"[discord]\ntoken_file = 'empty'":               {":2:", "empty file"},
	"[discord]\ntoken_file = 'config.toml'":         {":2:", "discord.token_file", "more than a token"},
	"[discord]\ntoken = '$'\ntoken_file = 'empty'":  {":3:", "both set"},
	"[discord]\napi_url = 'example.test/api'":       {":2:", "discord.api_url", "https://"},
	"[discord]\napi_url = 'http://a:hunter@h/v10'":  {":2:", "leave out /v10"},
	"[discord]\nshard_count = 'two'":                {":2:", "whole number", `"two"`},
	"[discord]\nshard_count = -1":                   {":2:", "1 or more"},
	"[discord]\nshard_ids = [0]":                    {":2:", "needs discord.shard_count"},
	"[discord]\nshard_ids = 0, 1":                   {":2:", "[0, 1]"},
	"[discord]\nshard_count = 2\nshard_ids = 2":     {":3:", "0 to 1"},
	"[discord]\nshard_count = 2\nshard_ids = [1,1]": {":3:", "twice"},
	"[discord]\npublic_key = '$'":                   {":2:", "64 hex digits"},
	"[storage]\npath = \"C:\\parlor\\a.db\"":        {":2:", "storage.path", "single quotes"},
	"[storage]\npath = \"C:\\temp\\new.db\"":        {":2:", "storage.path", "single quotes"},
	"[storage]\npath = 'postgres://a:hunter@h'":     {":2:", "storage.url"},
	"[storage]\nurl = 'mysql://a:hunter@h'":         {":2:", "postgres://"},
	"[http]\nlisten = 8080":                         {":2:", "http.listen", "127.0.0.1:8080"},
	"[http]\nlisten = 'http://localhost:80'":        {":2:", "http.listen"},
	"[http]\nlisten = ':80800'":                     {":2:", "http.listen"},
	"[links]\nprivacy = 'example.test/privacy'":     {":2:", "links.privacy", "https://"},
	"[links]\nreport = 'https://example.test/a)'":   {":2:", "links.report", "brackets"},
	"[backup]\nevery = 24":                          {":2:", "backup.every", "unit"},
	"[backup]\nevery = '0s'":                        {":2:", "backup.every"},
	"[backup]\nevery = '5ms'":                       {":2:", "at least a second"},
	"[backup]\nkeep = 0":                            {":2:", "at least 1"},
	"[backup]\nkeep = -1":                           {":2:", "at least 1"},

	"[discord]\npublic_key = '" + strings.Repeat("ab", 32) + "'": {":2:", "needs http.listen"},
}

func TestBadFiles(t *testing.T) {
	for text, parts := range badFiles {
		t.Run(text, func(t *testing.T) {
			inFolder(t, map[string]string{"config.toml": strings.ReplaceAll(text, "$", secret), "empty": "\n"})
			_, _, err := load(t, nil)
			wantError(t, err, append([]string{"config.toml:"}, parts...)...)
		})
	}
}

func TestBadVariables(t *testing.T) {
	inFolder(t, nil)
	for pair, want := range map[string]string{
		"PARLOR_DISCORD_TOKN=$":         "mean PARLOR_DISCORD_TOKEN?",
		"PARLOR_DISCROD_TOKEN=$":        "mean PARLOR_DISCORD_TOKEN?",
		"PARLOR_TOKEN=$":                "mean PARLOR_DISCORD_TOKEN?",
		"PARLOR_HTTP_PORT=80":           "mean PARLOR_HTTP_LISTEN?",
		"PARLOR_BACKUP_KEEP=$":          "backup.keep should be a whole number",
		"PARLOR_DISCORD_SHARD_IDS=0;1":  "commas",
		"DISCORD_TOKEN=DISCORD_TOKEN=$": "more than a token",
	} {
		_, _, err := load(t, []string{strings.ReplaceAll(pair, "$", secret)})
		name, _, _ := strings.Cut(pair, "=")
		wantError(t, err, name, want)
	}
}

func FuzzParseFile(f *testing.F) {
	for text := range badFiles {
		f.Add(text)
	}
	located := regexp.MustCompile(`^file:\d+: [^\n]+$`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parseTOML("file", text); err != nil && !located.MatchString(err.Error()) {
			t.Errorf("%q is not one line that starts with the place", err)
		}
	})
}
