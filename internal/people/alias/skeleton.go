package alias

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

// Unicode's list of confusables leaves out most small capitals and a few others.
// Each character of lookalikes is read as the one at its place in readings.
const (
	lookalikes = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ" + "ʍĸi5"
	readings   = "abcdefghljklmnoprstuvwyz" + "mkls"
)

// Skeleton is how a name reads at a glance: without case, accents, spaces and
// signs, and with characters that look alike made one. It is only for comparing.
func Skeleton(name string) string {
	name = strings.Map(keepReadable, norm.NFKD.String(name))
	// A capital and its small letter can each look like something else.
	for range 2 {
		name = strings.Map(read, confusables.Skeleton(name))
	}
	return strings.ReplaceAll(strings.ReplaceAll(name, "rn", "m"), "vv", "w")
}

// keepReadable keeps letters, digits and the vowel signs of a script, but not the
// accents that all scripts share.
func keepReadable(r rune) rune {
	if unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Inherited, r) && !invisible(r) {
		return r
	}
	return -1
}

func read(r rune) rune {
	r = unicode.ToLower(r)
	if before, _, found := strings.Cut(lookalikes, string(r)); found {
		return rune(readings[utf8.RuneCountInString(before)])
	}
	return keepReadable(r)
}

// invisible says whether a character shows nothing, as the Hangul filler does.
func invisible(r rune) bool {
	const blankBraille, nullNotehead = '\u2800', '\U0001d159'
	return r == blankBraille || r == nullNotehead ||
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector, unicode.Cc, unicode.Cf, unicode.Z)
}

// Visible returns the characters of a name that take up room on the screen.
func Visible(name string) string {
	return strings.Map(func(r rune) rune {
		if invisible(r) || unicode.In(r, unicode.Mn, unicode.Me) {
			return -1
		}
		return r
	}, name)
}

// The words of official names, as skeletons. An office is a claim wherever it
// stands, a title only in a name that has nothing but these words, and a filler
// never by itself.
var (
	offices = skeletons("admin admins administrator mod mods moderator moderators moderation staff official")
	titles  = skeletons("bot app discord system support owner someone everyone")
	fillers = skeletons("the a real server guild channel team head chief lead senior game games help auto")
)

func skeletons(words string) []string {
	all := strings.Fields(words)
	for i, word := range all {
		all[i] = Skeleton(word)
	}
	return all
}

// Official says whether a name is made only of the bot's name and official words,
// as "Parlor Bot", "ServerAdmin2" and "Someone" are.
func Official(name, bot string) bool {
	claims := slices.Concat(offices, titles, []string{Skeleton(bot)})
	return spelledFrom(Skeleton(name), claims) || spelledFrom(Skeleton(strings.TrimRightFunc(name, unicode.IsDigit)), claims)
}

// spelledFrom says whether a skeleton is a run of claims and fillers with at least
// one claim.
func spelledFrom(skeleton string, claims []string) bool {
	// reached and claimed say, for each length of prefix, whether it is such a run.
	reached, claimed := make([]bool, len(skeleton)+1), make([]bool, len(skeleton)+1)
	reached[0] = true
	words := slices.Concat(claims, fillers)
	for at := range len(skeleton) {
		for i, word := range words {
			if end := at + len(word); reached[at] && word != "" && strings.HasPrefix(skeleton[at:], word) {
				reached[end] = true
				claimed[end] = claimed[end] || claimed[at] || i < len(claims)
			}
		}
	}
	return claimed[len(skeleton)]
}

// claimsOffice says whether any word of a name is an office, as in "Sam the Admin".
func claimsOffice(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(punctuation, r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(offices, Skeleton(word)) })
}
