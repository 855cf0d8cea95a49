package texts

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/locale"
)

var (
	code     = regexp.MustCompile("`[^`]*`|<t:[^>]*>|https?://[\\w./?=&%#-]*\\w")
	command  = regexp.MustCompile(`(?:^|[^\p{Latin}\d])(/[a-z][a-z0-9]*(?:-[a-z]+)?)`)
	markdown = regexp.MustCompile(`(?m)^(?:#+|-#|-|>) |\*\*|__|~~|\|\||\]\(|\n|` + "`")
	emoji    = regexp.MustCompile(`[\x{2300}-\x{23ff}\x{2600}-\x{27bf}\x{2b00}-\x{2bff}\x{1f000}-\x{1faff}]`)
)

// Compare returns the first way in which a translation would not work in place of the text.
func (t Text) Compare(translation string) error {
	if t.Sense == locale.WordSense {
		if strings.ContainsAny(translation, "%`()\n") {
			return errors.New("typed words are a plain list with commas, without the hint")
		}
		return nil
	}
	english, other := numbered(t.Key), numbered(translation)
	for _, part := range []struct {
		name string
		find func(string) []string
	}{
		{"placeholders", func(s string) []string { return slices.Compact(sorted(placeholders(s))) }},
		{"code spans and addresses", func(s string) []string { return code.FindAllString(s, -1) }},
		{"commands", commands},
		{"markdown and line breaks", func(s string) []string { return markdown.FindAllString(s, -1) }},
		{"emoji", func(s string) []string { return emoji.FindAllString(s, -1) }},
	} {
		if want, got := sorted(part.find(english)), sorted(part.find(other)); !slices.Equal(want, got) {
			return fmt.Errorf("the %s are %q, and must be %q", part.name, got, want)
		}
	}
	if n := fixedLength(translation); t.Use.Limit > 0 && n > t.Use.Limit {
		return fmt.Errorf("it has %d characters, and %s takes %d", n, t.Use.What, t.Use.Limit)
	}
	if t.Sense == locale.ListSense && (!strings.HasPrefix(translation, "%s") || !strings.HasSuffix(translation, "%s")) {
		return errors.New("only the comma between the two items can change")
	}
	return nil
}

func sorted(all []string) []string { return slices.Sorted(slices.Values(all)) }

func placeholders(format string) []string {
	return slices.DeleteFunc(verb.FindAllString(format, -1), func(v string) bool { return v == "%%" })
}

func commands(text string) (all []string) {
	for _, match := range command.FindAllStringSubmatch(code.ReplaceAllString(text, " "), -1) {
		all = append(all, match[1])
	}
	return all
}

// Translatable says whether a text has any word or punctuation that a language could change.
func (t Text) Translatable() bool {
	return strings.ContainsFunc(verbatim.ReplaceAllString(t.Key, ""), func(r rune) bool {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || strings.ContainsRune(",:;?!(", r)
	})
}
