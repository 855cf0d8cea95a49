package config

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"

	"github.com/caarlos0/env/v11"
)

// shell expands ~ and variables as people expect from a shell, and refuses the
// rest of a shell's syntax.
type shell struct {
	variables map[string]string
	warn      func(string)
}

// maxValue stops variables that are made of one another from filling memory.
const maxValue = 64 << 10

var (
	// reference matches $NAME, ${NAME} and ${NAME:-default}.
	reference = regexp.MustCompile(`\$([A-Za-z]\w*)|\$\{(\w+)(?::-([^${}]*))?\}`)
	home      = regexp.MustCompile(`^~($|[/\\])`)
	// comment leaves alone a folder such as "Bot #2/".
	comment = regexp.MustCompile(`(^|\s)#(\s|[^/\\]*$)`)
	// unexpanded matches ~user, $(command), `command`, %NAME% and the rest of ${…}.
	unexpanded = regexp.MustCompile("^~|\\$[({]|`|%[A-Za-z_]\\w+%")
)

// substitute replaces references. It leaves those to a variable that is empty or
// not set, and returns the name of the first.
func (sh shell) substitute(text string) (expanded, unset string) {
	room := maxValue
	expanded = reference.ReplaceAllStringFunc(text, func(ref string) string {
		m := reference.FindStringSubmatch(ref)
		value := cmp.Or(sh.variables[m[1]+m[2]], m[3])
		room -= len(value)
		if value == "" && !strings.Contains(ref, ":-") || room < 0 {
			unset = cmp.Or(unset, m[1]+m[2])
			return ref
		}
		return value
	})
	return expanded, unset
}

func (sh shell) expand(key, text string) (string, error) {
	expanded, unset := sh.substitute(text)
	// In a URL, a $ without braces may be part of a password.
	if strings.Contains(text, "://") && !strings.Contains(expanded, "${") {
		unset = ""
	}
	switch {
	case comment.MatchString(text):
		return "", bad(key, "has a # comment inside its value: put the comment on a line of its own")
	case unset != "":
		return "", bad(key, "uses the variable%s, which is not set: set it, or write the value out", shown(unset))
	}
	return expanded, nil
}

// expandPath keeps a path as it is written if something lies there, since earlier
// releases expanded nothing.
func (sh shell) expandPath(key, path string) (string, error) {
	homeVariable := "HOME"
	if runtime.GOOS == "windows" {
		homeVariable = "USERPROFILE"
	}
	text := home.ReplaceAllString(path, "$${"+homeVariable+"}$1")
	expanded, err := sh.expand(key, text)
	if unexpanded.MatchString(reference.ReplaceAllString(text, "x")) {
		err = bad(key, "has shell syntax that is not expanded: use ~/, $NAME or ${NAME}, or write the path out")
	} else if strings.IndexAny(path, curlyQuotes) == 0 {
		err = bad(key, "starts with a quote: %s", curlyRemedy)
	}
	if _, missing := os.Stat(path); missing == nil && (err != nil || expanded != path) {
		sh.warn(fmt.Sprintf("%s is taken literally, since %q exists: stop the bot, move that to where it was meant to be, and check the setting with `parlor doctor`", key, path))
		return path, nil
	}
	return expanded, err
}

// ExpandPath treats the path that a flag gives as [Load] treats one in a setting.
func ExpandPath(flag, path string, environ []string, warn func(string)) (string, error) {
	return shell{env.ToMap(environ), warn}.expandPath(flag, path)
}
