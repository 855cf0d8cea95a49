package config

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var shellEnviron = []string{"HOME=/home/sam", "USERPROFILE=/home/sam", "DATA=/srv/a #1$x", "EMPTY=", "BOT_SECRET=" + secret}

// eachSource runs a check with a key set in each of the three ways.
func eachSource(t *testing.T, key, value string, check func(t *testing.T, origin string, environ []string)) {
	t.Helper()
	variable := variableOf(key)
	for origin, files := range map[string]map[string]string{
		"config.toml:1": {"config.toml": fmt.Sprintf("%s = %q", key, value)},
		".env:1":        {".env": fmt.Sprintf("%s='%s'", variable, value)},
		variable:        nil,
	} {
		t.Run(value+" in "+origin, func(t *testing.T) {
			inFolder(t, files)
			environ := shellEnviron
			if files == nil {
				environ = append([]string{variable + "=" + value}, environ...)
			}
			check(t, origin, environ)
		})
	}
}

func TestShellSyntaxIsExpanded(t *testing.T) {
	for value, path := range map[string]string{
		"~/parlor.db": "/home/sam/parlor.db", "$HOME/parlor.db": "/home/sam/parlor.db", "${HOME}2/a.db": "/home/sam2/a.db",
		"$DATA/a.db": "/srv/a #1$x/a.db", "${EMPTY:-/srv}/a.db": "/srv/a.db", "a${EMPTY:-}.db": "a.db",
		"a~b#1$.db": "a~b#1$.db", "Bot #2/a.db": "Bot #2/a.db", `\\host\c$\a.db`: `\\host\c$\a.db`,
	} {
		eachSource(t, "storage.path", value, func(t *testing.T, _ string, environ []string) {
			want := defaults
			want.Storage.Path = path
			wantConfig(t, want, environ...)
		})
	}
	for value, url := range map[string]string{
		"postgres://a:${BOT_SECRET}@h/db": "postgres://a:" + secret + "@h/db",
		"postgres://a:pa$word$(1@h/db":    "postgres://a:pa$word$(1@h/db",
	} {
		eachSource(t, "storage.url", value, func(t *testing.T, _ string, environ []string) {
			want := defaults
			want.Storage.URL = url
			wantConfig(t, want, environ...)
		})
	}
	eachSource(t, "discord.token", "${BOT_SECRET}", func(t *testing.T, _ string, environ []string) {
		want := defaults
		want.Discord.Token = secret
		wantConfig(t, want, environ...)
	})
}

func TestOtherShellSyntaxIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"storage.path", "parlor.db # on the volume", "comment"},
		{"storage.path", "parlor.db #volume", "comment"},
		{"storage.path", "$NOWHERE/parlor.db", "NOWHERE, which is not set"},
		{"storage.path", "$EMPTY/parlor.db", "EMPTY, which is not set"},
		{"storage.path", "~sam/parlor.db", "shell syntax"},
		{"storage.path", "$(pwd)/parlor.db", "shell syntax"},
		{"storage.path", "${HOME%/}/parlor.db", "shell syntax"},
		{"storage.path", "“parlor.db”", "straight quotes"},
		{"backup.dir", "`pwd`/backups", "shell syntax"},
		{"backup.dir", "%APPDATA%/backups", "shell syntax"},
		{"discord.token", "${NOWHERE}", "NOWHERE, which is not set"},
		{"discord.token", "$(pass)", "more than a token"},
		{"discord.token", secret + " # mine", "comment"},
		{"storage.url", "postgres://a:${NOWHERE}@h", "NOWHERE, which is not set"},
		{"backup.keep", "$BOT_SECRET", "whole number"},
	} {
		eachSource(t, c[0], c[1], func(t *testing.T, origin string, environ []string) {
			_, _, err := load(t, environ)
			wantError(t, err, origin+":", c[0], c[2])
		})
	}
}

func TestAStoreAtALiteralPathStaysInUse(t *testing.T) {
	for _, path := range []string{"~/parlor.db", "$HOME/parlor.db", "$NOWHERE/parlor.db", "parlor.db # on the volume"} {
		eachSource(t, "storage.path", path, func(t *testing.T, _ string, environ []string) {
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, nil, 0o600); err != nil {
				t.Fatal(err)
			}
			var warnings []string
			cfg, _, err := Load("", environ, func(warning string) { warnings = append(warnings, warning) })
			if err != nil || cfg.Storage.Path != path || len(warnings) != 1 || !strings.Contains(warnings[0], path) {
				t.Errorf("the path is %q, with the warnings %q and the error %v", cfg.Storage.Path, warnings, err)
			}
		})
	}
}

const dotenv = `# café
export DISCORD_TOKEN=from-dotenv # mine
CERTIFICATE="one
PARLOR_LOG_FORMAT=json"
FOLDER=$HOME/café
PARLOR_STORAGE_PATH="${FOLDER}/a.db"
PARLOR_BACKUP_DIR=C:\backups
PARLOR_LOG_LEVEL = debug
PARLOR_BACKUP_KEEP=2
`

func TestDotenvLiesBetweenTheFileAndTheEnvironment(t *testing.T) {
	want := defaults
	want.Discord.Token, want.Storage.Path, want.Log.Level = "from-dotenv", "/home/sam/café/a.db", "debug"
	want.Backup.Dir, want.Backup.Keep = `C:\backups`, 3
	for _, text := range []string{
		dotenv, "\ufeff" + dotenv, strings.ReplaceAll(dotenv, "\n", "\r\n"), strings.TrimSpace(dotenv),
		inUTF16(binary.LittleEndian, "\ufeff"+dotenv), strings.Replace(dotenv, "é", "\xe9", 1),
	} {
		inFolder(t, map[string]string{".env": text, "config.toml": "log.level = 'warn'"})
		wantConfig(t, want, "HOME=/home/sam", "PARLOR_BACKUP_KEEP=3")
	}

	want = defaults
	want.Discord.Token = "real"
	inFolder(t, map[string]string{".env": "PARLOR_DISCORD_TOKEN=from-dotenv"})
	wantConfig(t, want, "DISCORD_TOKEN=real")
	want.Discord.Token = "from-dotenv"
	wantConfig(t, want)
}

func TestADotenvOfOtherProgramsConfiguresNothing(t *testing.T) {
	inFolder(t, map[string]string{".env": "PARLOR_TEST_A='a$HOME'\nPARLOR_TEST_B=pa$word\nPARLOR_TEST_C=under\n"})
	if _, configured, err := load(t, nil); configured || err != nil {
		t.Errorf("configured is %v, error %v", configured, err)
	}
	want := map[string]string{"PARLOR_TEST_A": "a$HOME", "PARLOR_TEST_B": "pa$word", "PARLOR_TEST_C": "real"}
	for name := range want {
		t.Setenv(name, "real")
	}
	if err := errors.Join(os.Unsetenv("PARLOR_TEST_A"), os.Unsetenv("PARLOR_TEST_B")); err != nil {
		t.Fatal(err)
	}
	ExportDotenv()
	for name, value := range want {
		if got := os.Getenv(name); got != value {
			t.Errorf("%s is %q, want %q", name, got, value)
		}
	}

	inFolder(t, nil)
	if err := os.Mkdir(".env", 0o700); err != nil {
		t.Fatal(err)
	}
	wantConfig(t, defaults, "DISCORD_TOKEN=")
}

func TestBadDotenvFiles(t *testing.T) {
	for line, want := range map[string]string{
		secret:                             "NAME=value",
		`DISCORD_TOKEN="` + secret:         "NAME=value",
		"set DISCORD_TOKEN=" + secret:      "NAME=value",
		"$env:DISCORD_TOKEN=" + secret:     "NAME=value",
		"discord_token=" + secret:          "mean DISCORD_TOKEN?",
		"PARLOR_TOKEN=" + secret:           "mean PARLOR_DISCORD_TOKEN?",
		`PARLOR_STORAGE_PATH="C:\data\a"`:  "single quotes",
		"PARLOR_STORAGE_PATH= # to be set": "comment",
	} {
		inFolder(t, map[string]string{".env": "A='1\n2'\n" + line + "\nB=" + secret})
		_, _, err := load(t, nil)
		wantError(t, err, ".env:3:", want)
	}
}

func TestWhatIsNotTextIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"config.toml", "[storage]\npath = 'caf\xe9.db'", "config.toml:2: storage.path"},
		{"config.toml", "\ufeff[storage]\npath = 'caf\xe9.db'", "config.toml:2: storage.path"},
		{"config.toml", inUTF16(binary.LittleEndian, "[log]\n"), "config.toml:1:"},
		{"config.toml", inUTF16(binary.BigEndian, "# notes\n"), "config.toml:1:"},
		{".env", "\nPARLOR_STORAGE_PATH=caf\xe9.db", ".env:2:"},
		{".env", "\ufeff\nPARLOR_STORAGE_PATH=caf\xe9.db", ".env:2:"},
		{".env", inUTF16(binary.LittleEndian, "DISCORD_TOKEN="+secret), ".env:1:"},
		{"token", inUTF16(binary.LittleEndian, secret), "discord.token_file"},
	} {
		inFolder(t, map[string]string{c[0]: c[1]})
		_, _, err := load(t, []string{"PARLOR_DISCORD_TOKEN_FILE=token"})
		wantError(t, err, c[2], "save as UTF-8")
	}
}

// largeFiles are just within the limit, in the shapes that cost the most.
var largeFiles = []struct{ shape, name, unit, end, want string }{
	{"a dotted key", "config.toml", "a.", "a = 1", "limit of 100"},
	{"headings", "config.toml", "[log]\n", "[a]", "unknown section"},
	{"tables", "config.toml", "log={}\n", "a = 1", "unknown key"},
	{"variables", ".env", "A=x$A$A\n", "!", "NAME=value"},
}

func TestLargeFiles(t *testing.T) {
	for _, c := range largeFiles {
		text := strings.Repeat(c.unit, (maxFile-len(c.end))/len(c.unit)) + c.end
		inFolder(t, map[string]string{c.name: text})
		_, _, err := load(t, nil)
		wantError(t, err, c.want)

		inFolder(t, map[string]string{c.name: text + strings.Repeat(" ", len(c.unit))})
		_, _, err = load(t, nil)
		wantError(t, err, "limit of 1 MiB")
	}
}

func BenchmarkLargeFiles(b *testing.B) {
	for _, c := range largeFiles {
		for _, size := range []int{maxFile / 8, maxFile / 2} {
			b.Run(fmt.Sprint(c.shape, "/", size), func(b *testing.B) {
				b.Chdir(b.TempDir())
				if err := os.WriteFile(c.name, []byte(strings.Repeat(c.unit, size/len(c.unit))+c.end), 0o600); err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					if _, _, err := Load("", nil, nil); err == nil {
						b.Fatal("the file was accepted")
					}
				}
			})
		}
	}
}
