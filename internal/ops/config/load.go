package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	defaultFile   = "config.toml"
	tokenVariable = "DISCORD_TOKEN"
)

// setting is a value, and where it was found.
type setting struct {
	key, text, origin string
}

// Load reads the file at path, or config.toml if path is empty and there is one,
// and then environ, which is as from [os.Environ]. The result is resolved.
//
// configured says whether there was a file, or a variable that names a setting.
// An empty variable counts, but changes no value.
func Load(path string, environ []string) (cfg Config, configured bool, err error) {
	fromFile, err := readFile(cmp.Or(path, defaultFile))
	configured = true
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		// Notepad adds .txt unasked, and Explorer hides it.
		if _, err := os.Stat(defaultFile + ".txt"); err == nil {
			return Config{}, true, fmt.Errorf("%[1]s.txt is not read: rename it to %[1]s", defaultFile)
		}
		configured, err = false, nil
	}
	if err != nil {
		return Config{}, true, err
	}
	token, prefixed, err := readEnviron(environ)
	if err != nil {
		return Config{}, true, err
	}
	cfg, err = combine(fromFile, token, prefixed)
	return cfg, configured || len(token)+len(prefixed) > 0, err
}

// combine applies layers of settings, each over those before it.
func combine(layers ...[]setting) (Config, error) {
	var cfg Config
	all, origins := keys(&cfg), map[string]string{}
	for _, layer := range layers {
		layer = slices.DeleteFunc(slices.Clone(layer), func(s setting) bool { return strings.TrimSpace(s.text) == "" })
		// A token and a token file are two forms of one setting.
		if slices.ContainsFunc(layer, func(s setting) bool { return strings.HasPrefix(s.key, "discord.token") }) {
			cfg.Discord.Token, cfg.Discord.TokenFile = "", ""
		}
		for _, s := range layer {
			origins[s.key] = s.origin
			k := all[slices.IndexFunc(all, func(k key) bool { return k.name == s.key })]
			if err := k.set(s.text); err != nil {
				return Config{}, fmt.Errorf("%s: %s %w", s.origin, s.key, err)
			}
		}
	}
	cfg, err := Resolve(cfg)
	if bad, ok := errors.AsType[*badValue](err); ok && origins[bad.key] != "" {
		err = fmt.Errorf("%s: %w", origins[bad.key], err)
	}
	return cfg, err
}

// readEnviron returns DISCORD_TOKEN, and the variables that are named for keys.
func readEnviron(environ []string) (token, prefixed []setting, err error) {
	names := keyNames()
	for _, pair := range environ {
		name, text, _ := strings.Cut(pair, "=")
		text = unquote(strings.TrimSpace(text))
		if name == tokenVariable {
			token = append(token, setting{"discord.token", text, name})
		} else if i := slices.IndexFunc(names, func(k string) bool { return variable(k) == name }); i >= 0 {
			prefixed = append(prefixed, setting{names[i], text, name})
		} else if meant := misspelt(name, text); meant != "" {
			return nil, nil, fmt.Errorf("%s is not a setting: did you mean %s?", name, variable(meant))
		}
	}
	return token, prefixed, nil
}

// unquote drops the quotes that Docker's env files and cmd.exe leave in a value.
func unquote(text string) string {
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : n-1]
	}
	return text
}

// serviceLink matches what Kubernetes sets for a service named, say, parlor-http.
var serviceLink = regexp.MustCompile(`_SERVICE_(HOST|PORT)|_PORT_\d+_|_PORT=tcp://`)

// misspelt returns the key that a variable seems to be meant for, if any. Other
// variables that start with PARLOR_ are somebody else's business.
func misspelt(name, text string) string {
	rest, ours := strings.CutPrefix(name, "PARLOR_")
	if !ours || strings.HasPrefix(rest, "TEST_") || serviceLink.MatchString(name+"="+text) {
		return ""
	}
	rest = strings.ToLower(rest)
	names := keyNames()
	if i := slices.IndexFunc(names, func(k string) bool { return strings.HasSuffix(k, "."+rest) }); i >= 0 {
		return names[i]
	}
	section, _, _ := strings.Cut(rest, "_")
	dotted := strings.Replace(rest, "_", ".", 1)
	if meant := nearest(dotted, names); isSection(section) || distance(dotted, meant) <= 2 {
		return meant
	}
	return ""
}

func isSection(name string) bool {
	return slices.ContainsFunc(keyNames(), func(k string) bool { return strings.HasPrefix(k, name+".") })
}
