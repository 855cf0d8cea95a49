// Package alias checks the names that people choose, and says which names look alike.
//
// What makes a chosen name safe is that the username always follows it, in
// brackets (see [records.Member.Shown]). These checks keep it that way: a name
// cannot bring brackets of its own, cannot be invisible, and cannot read like
// another member's to someone who does not look at the username.
package alias

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// MaxLength is in UTF-16 units, and leaves boards room for the longest username.
const MaxLength = 20

// punctuation is all that a name may hold beside letters and digits.
const punctuation = " -_.'!?·・"

// Tidy returns the name as it would be stored, or refuses it. Styled and
// full-width letters become plain ones, and what hides or reorders text goes.
func Tidy(typed string) (string, error) {
	name := strings.ReplaceAll(markup.Plain(norm.NFKC.String(typed)), "’", "'")
	switch {
	case hasForbidden(name):
		return "", games.Refuse("A name can hold letters, digits, spaces and `- _ . ' ! ?`. Leave out brackets, emoji and other signs.")
	case markup.Length(name) > MaxLength:
		return "", games.Refuse("A name can have up to %d characters. Pick a shorter one.", MaxLength)
	case !strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.L, unicode.Nd) }):
		return "", games.Refuse("A name needs a letter or a digit.")
	case slices.ContainsFunc(strings.Fields(name), mixesAlphabets):
		return "", games.Refuse("That name mixes alphabets that look alike. Keep each word to one.")
	}
	return name, nil
}

// joining are the scripts that need a zero-width joiner or non-joiner to spell.
var joining = []*unicode.RangeTable{
	unicode.Arabic, unicode.Syriac, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya,
	unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Myanmar, unicode.Khmer,
}

func hasForbidden(name string) bool {
	var last rune
	for _, r := range name {
		switch {
		case strings.ContainsRune(punctuation, r):
		case unicode.Is(unicode.Join_Control, r) && unicode.In(last, joining...):
		case invisible(r) || !unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc):
			return true
		}
		last = r
	}
	return false
}

// mixesAlphabets says whether a word has letters of two of the alphabets that
// stand in for each other, or for brackets.
func mixesAlphabets(word string) bool {
	used := 0
	for _, alphabet := range []*unicode.RangeTable{
		unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Armenian, unicode.Cherokee, unicode.Lisu, unicode.Canadian_Aboriginal,
	} {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(alphabet, r) }) {
			used++
		}
	}
	return used > 1
}

// CheckFree refuses a name that reads like the bot's, an office's, or any name of
// another member who has played in the server. One's own username is always free.
// It reads all of the server's members.
func CheckFree(tx *records.Tx, guild, user, name, bot string) error {
	shape, own := Skeleton(name), records.MemberKey(guild, user)
	alike := func(other string) bool { return Skeleton(other) == shape }
	if strings.EqualFold(name, own.Get(tx).Username) {
		return nil
	}
	if Official(name, bot) || claimsOffice(name) {
		return games.Refuse("That name could be taken for mine, or for an official one. Pick another.")
	}
	for e := range tx.Walk(records.Members(guild)) {
		other := records.Decode[records.Member](tx, e)
		if e.Key != string(own) && slices.ContainsFunc([]string{other.Name, other.Username, other.Chosen}, alike) {
			return games.Refuse("That name is too like another member's. Pick one that is your own.")
		}
	}
	return nil
}
