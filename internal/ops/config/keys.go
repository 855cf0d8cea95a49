package config

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// key is a setting as people name it.
type key struct {
	name string
	// set takes the value as text, which is all that a variable can give.
	set func(text string) error
}

// keys lists every setting, bound to the fields of c.
func keys(c *Config) []key {
	return []key{
		{"discord.token", into(&c.Discord.Token, verbatim)},
		{"discord.token_file", into(&c.Discord.TokenFile, verbatim)},
		{"discord.api_url", into(&c.Discord.APIURL, verbatim)},
		{"discord.shard_count", into(&c.Discord.ShardCount, parseNumber)},
		{"discord.shard_ids", into(&c.Discord.ShardIDs, parseNumbers)},
		{"discord.public_key", into(&c.Discord.PublicKey, verbatim)},
		{"storage.path", into(&c.Storage.Path, verbatim)},
		{"storage.url", into(&c.Storage.URL, verbatim)},
		{"http.listen", into(&c.HTTP.Listen, verbatim)},
		{"log.level", into(&c.Log.Level, verbatim)},
		{"log.format", into(&c.Log.Format, verbatim)},
		{"backup.dir", into(&c.Backup.Dir, verbatim)},
		{"backup.every", into(&c.Backup.Every, parseDuration)},
		{"backup.keep", into(&c.Backup.Keep, parseKeep)},
		{"links.privacy", into(&c.Links.Privacy, verbatim)},
		{"links.report", into(&c.Links.Report, verbatim)},
	}
}

func keyNames() []string {
	var names []string
	for _, k := range keys(new(Config)) {
		names = append(names, k.name)
	}
	return names
}

// variable is the environment's name for a key.
func variable(name string) string {
	return "PARLOR_" + strings.ToUpper(strings.ReplaceAll(name, ".", "_"))
}

// into makes a setter. Blank text leaves the field as it is.
func into[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		if text = strings.TrimSpace(text); text != "" {
			*field, err = parse(text)
		}
		return err
	}
}

func verbatim(text string) (string, error) { return text, nil }

func parseNumber(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("should be a whole number%s", instead(text))
	}
	return n, nil
}

func parseNumbers(text string) ([]int, error) {
	var numbers []int
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,[]"`, r) }) {
		n, err := strconv.Atoi(field)
		if err != nil {
			return nil, fmt.Errorf("should be whole numbers with commas between%s", instead(field))
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// parseKeep refuses 0, which people would write for "all" as well as for "none".
func parseKeep(text string) (int, error) {
	n, err := parseNumber(text)
	if err == nil && n == 0 {
		return 0, errors.New("should be at least 1; to have no backups, leave out backup.dir")
	}
	return n, err
}

var days = regexp.MustCompile(`^(\d{1,4})d(.*)$`)

// parseDuration reads Go's durations, and days.
func parseDuration(text string) (time.Duration, error) {
	rest, whole := strings.ToLower(strings.ReplaceAll(text, " ", "")), 0
	if m := days.FindStringSubmatch(rest); m != nil {
		whole, _ = strconv.Atoi(m[1]) // the pattern admits only digits
		rest = "0s" + m[2]
	}
	d, err := time.ParseDuration(rest)
	if d += time.Duration(whole) * 24 * time.Hour; err != nil || d <= 0 {
		return 0, fmt.Errorf(`should be a time with its unit, such as "30m", "12h" or "7d"%s`, instead(text))
	}
	return d, nil
}

// instead ends a complaint with the value, if it is too short and plain to be a
// token or a URL with a password.
func instead(value string) string {
	if len(value) > 16 || strings.ContainsAny(value, "@=") {
		return ""
	}
	return fmt.Sprintf(", not %q", value)
}

// nearest returns the choice that takes the fewest edits to reach.
// A key counts as near if its last part is, since it may be in the wrong section.
func nearest(word string, choices []string) (best string) {
	var edits int
	word = strings.ToLower(word)
	tail := func(s string) string { return s[strings.LastIndexByte(s, '.')+1:] }
	for i, choice := range choices {
		d := distance(word, choice)
		if slip := distance(tail(word), tail(choice)); slip <= 2 {
			d = min(d, 1+slip)
		}
		if i == 0 || d < edits {
			best, edits = choice, d
		}
	}
	return best
}

// distance is Levenshtein's, by bytes.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
