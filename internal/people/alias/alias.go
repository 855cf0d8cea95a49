// Package alias checks the names that people choose for boards.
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
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// MaxLength is in UTF-16 units, and leaves boards room for the longest username.
const MaxLength = 20

// punctuation is all that a name may hold beside letters and digits.
const punctuation = " -_.'!?"

// Tidy returns the name as it would be stored, or refuses it. Styled and
// full-width letters become plain ones, and what hides or reorders text goes.
func Tidy(typed string) (string, error) {
	name := strings.ReplaceAll(markup.Plain(norm.NFKC.String(typed)), "’", "'")
	switch {
	case strings.ContainsFunc(name, forbidden):
		return "", games.Refuse("A name can hold letters, digits, spaces and `- _ . ' ! ?`. Leave out brackets, emoji and other signs.")
	case markup.Length(name) > MaxLength:
		return "", games.Refuse("A name can have up to %d characters. Pick a shorter one.", MaxLength)
	case skeleton(name) == "":
		return "", games.Refuse("A name needs a letter or a digit.")
	case slices.ContainsFunc(strings.Fields(name), mixesAlphabets):
		return "", games.Refuse("That name mixes alphabets that look alike. Keep each word to one.")
	}
	return name, nil
}

func forbidden(r rune) bool {
	// Some letters and marks show nothing, such as the Hangul filler.
	invisible := unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
	return invisible || !unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc) && !strings.ContainsRune(punctuation, r)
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

// Vacant refuses a name that reads like the bot's, an office's, or any name of
// another member who has played in the server. One's own username is always free.
// It reads all of the server's members.
func Vacant(tx *records.Tx, guild, user, name, bot string) error {
	shape, own := skeleton(name), records.MemberKey(guild, user)
	alike := func(names ...string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return skeleton(other) == shape })
	}
	if strings.EqualFold(name, own.Get(tx).Username) {
		return nil
	}
	if alike(bot, "bot", "the bot", "someone", "everyone", "admin", "administrator", "mod", "moderator", "discord") {
		return games.Refuse("That name could be taken for mine, or for an official one. Pick another.")
	}
	for e := range tx.Walk(records.Members(guild)) {
		if other := records.Decode[records.Member](tx, e); e.Key != string(own) && alike(other.Name, other.Username, other.Chosen) {
			return games.Refuse("That name is too like another member's. Pick one that is your own.")
		}
	}
	return nil
}

// Each character of lookalikes is read as the one at its place in readings.
const (
	lookalikes = "АВЕКМНОРСТУХЅІЈ" + "авекмнорстухѕіјԁһԛԝӏ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" + "αικνορυχγ" +
		"ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ" + "ɑɡıǀłøđ" + "ᎪᏴᏟᎠᎬᏀᎻᏆᎫᏦᏞᎷᏢᏒᏚᎢᏙᎳᏃ" + "ꓮꓐꓚꓓꓰꓝꓖꓧꓲꓙꓗꓡꓟꓠꓳꓑꓣꓢꓔꓴꓦꓪꓫꓬꓜ" + "015"
	readings = "abekmhopctyxsij" + "abekmhopctyxsijdhqwl" + "abezhikmnoptyx" + "aikvopuxy" +
		"abcdefghijklmnoprstuvwyz" + "agillod" + "abcdeghijklmprstvwz" + "abcdefghijklmnoprstuvwxyz" + "ols"
)

// skeleton is how a name reads at a glance: without case, accents, spaces and
// signs, and with characters that look alike made one.
func skeleton(name string) string {
	plain := strings.Map(func(r rune) rune {
		if before, _, found := strings.Cut(lookalikes, string(r)); found {
			r = rune(readings[utf8.RuneCountInString(before)])
		}
		switch r = unicode.ToLower(r); {
		case r == 'i':
			return 'l'
		case unicode.In(r, unicode.L, unicode.Nd):
			return r
		}
		return -1
	}, norm.NFKD.String(name))
	return strings.ReplaceAll(strings.ReplaceAll(plain, "rn", "m"), "vv", "w")
}
