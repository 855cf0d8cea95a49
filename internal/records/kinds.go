package records

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-json"
)

// kind is a family of keys whose values have one type.
type kind struct {
	// pattern is for [path.Match], in which * stands for one part of a key.
	pattern string
	check   func(value []byte) error
	// owners, for an index of matches, returns the ids that an entry points to.
	owners func(tx *Tx, key string) []string
}

func holds[T any](value []byte) error { return json.Unmarshal(value, new(T)) }

func record[T any](pattern string) kind { return kind{pattern: pattern, check: holds[T]} }

// flagIndex is an index whose keys end in a match's id.
func flagIndex(pattern string) kind {
	return kind{pattern, holds[bool], func(_ *Tx, key string) []string { return []string{path.Base(key)} }}
}

func listIndex(pattern string) kind {
	return kind{pattern, holds[[]string], func(tx *Tx, key string) []string { return List(key).Get(tx) }}
}

// kinds lists the keys of this package, but for matches. The stats check their own.
var kinds = slices.Concat(coreKinds, queueKinds, tournamentKinds, seasonKinds)

var coreKinds = []kind{
	record[Uptime](string(UptimeKey)),
	record[[]byte](string(PuzzleSecretKey)),
	record[bool](string(RollCallKey)),
	record[Par]("par/*"),
	record[Settings]("guild/*/settings"),
	record[Member]("guild/*/member/*"),
	record[Learned]("guild/*/learned/*/*/*"),
	record[Departure]("guild/*/departure"),
	record[Profile]("user/*/profile"),
	record[Attempts]("user/*/attempts"),
	record[[]Block]("user/*/blocks"),
	record[[]string]("user/*/current"),
	record[bool]("user/*/blocker/*"),
	record[bool]("user/*/guild/*"),
	record[bool]("due/redraw/*/*/*"),

	flagIndex("due/match/*/*"),
	flagIndex("guild/*/live/*"),
	flagIndex("guild/*/match/*"),
	flagIndex("guild/*/invited/*/*/*"),
	flagIndex("user/*/match/*"),
	flagIndex("user/*/invited/*/*"),
	listIndex("live/*"),
	listIndex("missed/*"),
	listIndex("guild/*/shows"),
	listIndex("user/*/live"),
	listIndex("user/*/puzzles"),
	{"code/*", holds[string], func(tx *Tx, key string) []string { return []string{Key[string](key).Get(tx)} }},
}

// kindOf returns a key's kind. One that is not listed may hold any JSON.
func kindOf(key string) kind {
	for _, k := range kinds {
		if ok, _ := path.Match(k.pattern, key); ok { // the patterns are well formed
			return k
		}
	}
	return record[json.RawMessage]("")
}

// CheckRecord refuses an entry that this build cannot use. The error is an
// [ErrDamaged] if setting the entry aside would mend that.
func CheckRecord(key string, value []byte) error {
	if err := CheckEntry(key, value); err != nil {
		return err
	}
	if err := findDamage(key, value); err != nil {
		return fmt.Errorf("%w %s: %w", ErrDamaged, key, err)
	}
	return nil
}

func findDamage(key string, value []byte) error {
	family, rest, _ := strings.Cut(key, "/")
	switch {
	case family+"/" == damagedPrefix:
		return nil
	case !utf8.Valid(value):
		return errors.New("it is not UTF-8")
	case family == "match":
		var m *Match
		if err := json.Unmarshal(value, &m); err != nil {
			return err
		}
		if !m.Whole(rest) {
			return errors.New("it is not a whole match")
		}
		return nil
	case family == "due":
		queue, _, _ := strings.Cut(rest, "/")
		if _, ok := Queue(queue).parse(key); !ok {
			return errors.New("its key is not a time and an id")
		}
	}
	return kindOf(key).check(value)
}
