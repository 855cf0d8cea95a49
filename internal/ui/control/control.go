// Package control spells the ids of buttons, menus and forms. Old messages keep
// theirs for good, so a verb and its arguments never change their meaning.
//
// An id is "1:verb:arg:arg…", where 1 is the version of this spelling. It says
// what was pressed and never by whom, and a client may have made it up.
package control

import (
	"strconv"
	"strings"
)

const version = "1"

// ID is a parsed control id.
type ID struct {
	Verb string
	args []string
}

// Spell returns the id for a verb and its arguments. Only the last argument
// may hold a colon, and is then read with [ID.Rest].
func Spell(verb string, args ...string) string {
	parts := append(make([]string, 0, 8), version, verb)
	return strings.Join(append(parts, args...), ":")
}

// Parse reads an id, and reports whether it is of a version that it knows.
func Parse(id string) (ID, bool) {
	parts := strings.Split(id, ":")
	if len(parts) < 2 || parts[0] != version || strings.ContainsRune(id, 0) {
		return ID{}, false
	}
	return ID{Verb: parts[1], args: parts[2:]}, true
}

// Arg returns an argument, or "" if there is none.
func (id ID) Arg(i int) string {
	if i >= len(id.args) {
		return ""
	}
	return id.args[i]
}

// Int returns an argument as a number that is not negative, or 0.
func (id ID) Int(i int) int {
	n, err := strconv.ParseUint(id.Arg(i), 10, 30)
	if err != nil {
		return 0
	}
	return int(n)
}

// Rest returns everything from an argument on.
func (id ID) Rest(i int) string {
	if i >= len(id.args) {
		return ""
	}
	return strings.Join(id.args[i:], ":")
}
