package markup

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

var (
	keycap = regexp.MustCompile(`^[0-9#*]\x{FE0F}\x{20E3}$`)
	flag   = regexp.MustCompile(`^[🇦-🇿]{2}$`)
	// modifier matches a skin tone, or a region's tags.
	modifier = regexp.MustCompile(`^(?:[🏻-🏿]|[\x{E0020}-\x{E007F}]+)$`)
	// textStyle matches the emoji that are drawn as text unless U+FE0F follows.
	// uniseg cannot tell these from symbols that are never emoji, such as ★ and ♔.
	textStyle = regexp.MustCompile(`^[©®‼⁉™ℹ↔-↙↩↪⌨⏏⏭-⏯⏱⏲⏸-⏺Ⓜ▪▫▶◀◻◼☀-☄☎☑☘☝☠☢☣☦☪☮☯☸-☺♀♂♟♠♣♥♦♨♻♾⚒⚔-⚗⚙⚛⚜⚠⚧⚰⚱⛈⛏⛑⛓⛩⛰⛱⛴⛷-⛹` +
		`✂✈✉✌✍✏✒✔✖✝✡✳✴❄❇❣❤➡⤴⤵⬅-⬇〰〽㊗㊙🅰🅱🅾🅿🈂🈷🌡🌤-🌬🌶🍽🎖🎗🎙-🎛🎞🎟🏋-🏎🏔-🏟🏳🏵🏷🐿👁📽🕉🕊🕯🕰🕳-🕹` +
		`🖇🖊-🖍🖐🖥🖨🖱🖲🖼🗂-🗄🗑-🗓🗜-🗞🗡🗣🗨🗯🗳🗺🛋🛍-🛏🛠-🛥🛩🛰🛳]`)
)

// IsEmoji says whether text is one fully qualified Unicode emoji, as a button
// needs: a picture, a keycap, a flag, or pictures joined into one.
func IsEmoji(text string) bool {
	if keycap.MatchString(text) || flag.MatchString(text) {
		return true
	}
	for part := range strings.SplitSeq(text, string(joiner)) {
		r, size := utf8.DecodeRuneInString(part)
		qualified := isPicture(r) && size == len(part) || textStyle.MatchString(part) && part[size:] == "\ufe0f" ||
			(isPicture(r) || textStyle.MatchString(part)) && modifier.MatchString(part[size:])
		if !qualified {
			return false
		}
	}
	return true
}

// isPicture says whether a character is an emoji with nothing after it. Those are
// the wide symbols that a joiner attaches to another emoji.
func isPicture(r rune) bool {
	return unicode.IsSymbol(r) && uniseg.StringWidth(string(r)) == 2 && uniseg.GraphemeClusterCount("🔴\u200d"+string(r)) == 1
}

// graphemes yields each character as a reader sees it, and whether a client may
// draw it as an emoji. Clients do that even to one that is not fully qualified.
func graphemes(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for cluster, rest, state := "", text, -1; rest != ""; {
			cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
			r, _ := utf8.DecodeRuneInString(cluster)
			emoji := len(cluster) > 1 && (isPicture(r) || unicode.Is(unicode.Regional_Indicator, r) ||
				strings.ContainsAny(cluster, "\ufe0f\u20e3") || textStyle.MatchString(cluster))
			if !yield(cluster, emoji) {
				return
			}
		}
	}
}

// Thin drops all but the first few emoji of a plain text, so that a name cannot
// push the rest of a message past the cut-off.
func Thin(text string, keep int) string {
	var b strings.Builder
	for cluster, emoji := range graphemes(text) {
		if emoji {
			keep--
		}
		if !emoji || keep >= 0 {
			b.WriteString(cluster)
		}
	}
	return b.String()
}
