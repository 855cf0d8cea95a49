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
	var b strings.Builder
	b.Grow(len(name))
	for _, r := range name {
		if r < utf8.RuneSelf {
			b.WriteString(asciiSkeletons[r])
		} else {
			b.WriteString(runeSkeleton(r))
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(b.String(), "rn", "m"), "vv", "w")
}

// asciiSkeletons spares most names the Unicode tables, since every drawing of a
// board compares its names.
var asciiSkeletons = func() (all [utf8.RuneSelf]string) {
	for r := range all {
		all[r] = runeSkeleton(rune(r))
	}
	return all
}()

func runeSkeleton(r rune) string {
	text := strings.Map(keepReadable, norm.NFKD.String(string(r)))
	// A capital and its small letter can each look like something else.
	for range 2 {
		text = strings.Map(read, confusables.Skeleton(text))
	}
	return text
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
	if r > ' ' && r < unicode.MaxASCII {
		return false
	}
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
	bot = Skeleton(bot)
	return spelledOfficially(Skeleton(name), bot) || spelledOfficially(Skeleton(strings.TrimRightFunc(name, unicode.IsDigit)), bot)
}

// spelledOfficially says whether a skeleton is a run of official words, not all of
// them fillers.
func spelledOfficially(skeleton, bot string) bool {
	const unreached, filled, claimed = 0, 1, 2
	// runs has, for each length of prefix, the most that it can be read as.
	runs := make([]byte, len(skeleton)+1)
	runs[0] = filled
	extend := func(at int, kind byte, words ...string) {
		for _, word := range words {
			if end := at + len(word); word != "" && strings.HasPrefix(skeleton[at:], word) {
				runs[end] = max(runs[end], runs[at], kind)
			}
		}
	}
	for at := range len(skeleton) {
		if runs[at] != unreached {
			extend(at, claimed, bot)
			extend(at, claimed, offices...)
			extend(at, claimed, titles...)
			extend(at, filled, fillers...)
		}
	}
	return runs[len(skeleton)] == claimed
}

// claimsOffice says whether any word of a name is an office, as in "Sam the Admin".
func claimsOffice(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(punctuation, r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(offices, Skeleton(word)) })
}
