package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/caarlos0/env/v11"
)

const defaultFile = "config.toml"

// keys are the names of all settings, such as discord.token_file.
var keys = func() (names []string) {
	for _, field := range env.Must(env.GetFieldParams(new(Config))) {
		names = append(names, keyOf(field.Key))
	}
	return names
}()

func keyOf(variable string) string {
	return strings.Replace(strings.ToLower(strings.TrimPrefix(variable, "PARLOR_")), "_", ".", 1)
}

func variableOf(key string) string {
	return "PARLOR_" + strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
}

func isSection(name string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, name+".") })
}

// setting is a key's value as it was written, and where.
type setting struct {
	text, origin string
}

// layer is the settings of one source, by key.
type layer map[string]setting

// Load reads the file at path, or config.toml if path is empty and there is one,
// then ./.env, and then environ, which is as from [os.Environ]. The result is
// resolved. warn is told of settings that work but should be changed.
//
// configured says whether there was a file, or a variable that names a setting.
// An empty variable counts, but changes no value.
func Load(path string, environ []string, warn func(string)) (cfg Config, configured bool, err error) {
	sh := shell{env.ToMap(environ), warn}
	variables, dotenvErr := sh.readDotenv()
	fromFile, fileErr := sh.readFile(path)
	fromDotenv, nameErr := layersOf(variables)
	fromEnviron, environErr := layersOf(environVariables(environ))
	if err := cmp.Or(dotenvErr, fileErr, nameErr, environErr); err != nil {
		return Config{}, true, err
	}
	layers := slices.Concat([]layer{fromFile}, fromDotenv, fromEnviron)
	cfg, err = sh.decode(merge(layers))
	return cfg, fromFile != nil || slices.ContainsFunc(layers, func(l layer) bool { return len(l) > 0 }), err
}

// readFile returns nil if no file is named and there is no config.toml.
func (sh shell) readFile(path string) (layer, error) {
	name, err := sh.expandPath("--config", cmp.Or(path, defaultFile))
	if err != nil {
		return nil, err
	}
	text, err := readText(name)
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		// Notepad adds .txt unasked, and Explorer hides it.
		if _, err := os.Stat(defaultFile + ".txt"); err == nil {
			return nil, fmt.Errorf("%[1]s.txt is not read: rename it to %[1]s", defaultFile)
		}
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the config file %s: %w", name, err)
	}
	return parseTOML(name, text)
}

// merge takes each key from the last layer in which it is not blank.
func merge(layers []layer) layer {
	merged := layer{}
	for _, l := range layers {
		// A token and a token file are two forms of one setting.
		if l["discord.token"].text != "" || l["discord.token_file"].text != "" {
			delete(merged, "discord.token")
			delete(merged, "discord.token_file")
		}
		for key, s := range l {
			if s.text != "" {
				merged[key] = s
			}
		}
	}
	return merged
}

// decode makes a resolved Config. An error starts with where its key was set.
func (sh shell) decode(settings layer) (cfg Config, err error) {
	for _, key := range keys {
		if s, set := settings[key]; set && err == nil {
			err = sh.set(&cfg, key, s.text)
		}
	}
	if err == nil {
		cfg, err = Resolve(cfg)
	}
	if fault, ok := errors.AsType[*badValue](err); ok {
		return Config{}, fmt.Errorf("%s: %w", settings[fault.key].origin, err)
	}
	return cfg, err
}

func (sh shell) set(cfg *Config, key, text string) error {
	expand := sh.expand
	if slices.Contains(pathKeys, key) {
		expand = sh.expandPath
	}
	text, err := expand(key, text)
	if err != nil {
		return err
	}
	err = env.ParseWithOptions(cfg, env.Options{Environment: map[string]string{variableOf(key): text}, FuncMap: parsers})
	if fault, ok := errors.AsType[env.ParseError](err); ok {
		return bad(key, "%v", fault.Err)
	}
	// People would write 0 for "all" as well as for "none".
	if key == "backup.keep" && cfg.Backup.Keep == 0 {
		return bad(key, "should be at least 1; to have no backups, leave out backup.dir")
	}
	return err
}
