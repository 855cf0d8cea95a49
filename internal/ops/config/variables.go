package config

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/caarlos0/env/v11"
	"github.com/joho/godotenv"
)

const (
	dotenvFile    = ".env"
	tokenVariable = "DISCORD_TOKEN"
)

// variable is of the environment, or of the line of .env that place names.
type variable struct{ name, text, place string }

func environVariables(environ []string) (variables []variable) {
	for _, pair := range environ {
		name, text, _ := strings.Cut(pair, "=")
		text = strings.TrimSpace(text)
		// Docker's env files and cmd.exe leave the quotes in a value.
		if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
			text = text[1 : n-1]
		}
		variables = append(variables, variable{name: name, text: text})
	}
	return variables
}

func namesSetting(name string) bool {
	return name == tokenVariable || name == variableOf(keyOf(name)) && slices.Contains(keys, keyOf(name))
}

// layersOf returns DISCORD_TOKEN, and over it the variables that are named for keys.
func layersOf(variables []variable) ([]layer, error) {
	token, prefixed := layer{}, layer{}
	for _, v := range variables {
		s := setting{strings.TrimSpace(v.text), v.place + v.name}
		if v.name == tokenVariable {
			token["discord.token"] = s
		} else if namesSetting(v.name) {
			prefixed[keyOf(v.name)] = s
		} else if meant := misspelt(v); meant != "" {
			return nil, fmt.Errorf("%s is not a setting: did you mean %s?", s.origin, meant)
		}
	}
	return []layer{token, prefixed}, nil
}

// serviceLink matches what Kubernetes sets for a service named, say, parlor-http.
var serviceLink = regexp.MustCompile(`_SERVICE_(HOST|PORT)|_PORT_\d+_|_PORT=tcp://`)

// misspelt returns the variable that seems to be meant, if any. Other variables
// that start with PARLOR_ belong to other programs.
func misspelt(v variable) string {
	if upper := strings.ToUpper(v.name); v.place != "" && namesSetting(upper) {
		return upper
	}
	rest, ours := strings.CutPrefix(v.name, "PARLOR_")
	if !ours || len(rest) > maxKey || strings.HasPrefix(rest, "TEST_") || serviceLink.MatchString(v.name+"="+v.text) {
		return ""
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return strings.HasSuffix(key, "."+strings.ToLower(rest)) }); i >= 0 {
		return variableOf(keys[i])
	}
	key := keyOf(v.name)
	section, _, _ := strings.Cut(key, ".")
	if meant := nearest(key, keys); isSection(section) || levenshtein.ComputeDistance(key, meant) <= 2 {
		return variableOf(meant)
	}
	return ""
}

// statement matches a line of .env, with the further lines of a quoted value,
// which is its group.
var (
	statement    = regexp.MustCompile(`[^=#\n]*=[ \t]*("(?:\\.|[^"\\])*"|'[^']*').*\n?|.*\n|.+`)
	variableName = regexp.MustCompile(`^[\w.]+$`)
)

// readDotenv returns the variables of ./.env, and adds them to those that the
// shell knows. The library is given one statement at a time, since its errors
// have no line and quote the rest of the file.
func (sh shell) readDotenv() (variables []variable, err error) {
	if info, err := os.Stat(dotenvFile); err != nil || info.IsDir() { // Python users name a folder so
		return nil, nil
	}
	text, err := readText(dotenvFile)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", dotenvFile, err)
	}
	line, own := 1, map[string]bool{}
	for _, m := range statement.FindAllStringSubmatch(plainSpaces(text), -1) {
		place := fmt.Sprintf("%s:%d: ", dotenvFile, line)
		line += strings.Count(m[0], "\n")
		name, value, err := parseStatement(m[0], m[1])
		if err != nil {
			return nil, fmt.Errorf("%s%w", place, err)
		}
		if name == "" {
			continue
		}
		variables = append(variables, variable{name, value, place})
		if !strings.HasPrefix(m[1], "'") {
			value, _ = sh.substitute(value) // a password may hold a $
		}
		if sh.variables[name] == "" || own[name] {
			sh.variables[name], own[name] = value, true
		}
	}
	return variables, nil
}

// parseStatement returns no name for a comment or a blank line.
func parseStatement(text, quoted string) (name, value string, err error) {
	// The library would expand $HOME to nothing, so it is shown NUL in place of $.
	parsed, err := godotenv.Unmarshal(strings.ReplaceAll(text, "$", "\x00"))
	for n, v := range parsed {
		name, value = n, strings.ReplaceAll(v, "\x00", "$")
	}
	switch {
	case strings.Contains(text, "\x00") || garbled(value) || err != nil && garbled(text):
		return "", "", errors.New("this line " + notText)
	case err != nil || len(parsed) > 1 || len(parsed) == 1 && !variableName.MatchString(name):
		return "", "", errors.New(`write NAME=value or NAME="value", or start a comment with #`)
	case namesSetting(name) && strings.HasPrefix(quoted, `"`) && strings.Contains(quoted, `\`):
		return "", "", fmt.Errorf("%s would lose its backslashes: %s", name, backslashRemedy)
	}
	return name, value, nil
}

// ExportDotenv gives the process those variables of ./.env that are not settings,
// such as PGPASSWORD, unless it has them already. It leaves a fault in the file
// for [Load] to report.
func ExportDotenv() {
	sh := shell{variables: env.ToMap(os.Environ())}
	variables, _ := sh.readDotenv()
	for _, v := range variables {
		if _, set := os.LookupEnv(v.name); !set && !namesSetting(v.name) && misspelt(v) == "" {
			_ = os.Setenv(v.name, sh.variables[v.name]) // it refuses only what readDotenv has refused
		}
	}
}
