package gametest

import (
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// qualified matches the keycaps, and the symbols that are emoji only with U+FE0F.
var qualified = regexp.MustCompile(`^(?:[0-9#*]\x{FE0F}\x{20E3}|[` +
	`©®‼⁉™ℹ↔-↙↩↪⌨⏏⏭-⏯⏱⏲⏸-⏺Ⓜ▪▫▶◀◻◼☀-☄☎☑☘☝☠☢☣☦☪☮☯☸-☺♀♂♟♠♣♥♦♨♻♾⚒⚔-⚗⚙⚛⚜⚠⚰⚱⛈⛏⛑⛓⛩⛰⛱⛴⛷-⛹` +
	`✂✈✉✌✍✏✒✔✖✝✡✳✴❄❇❣❤➡⤴⤵⬅-⬇〰〽㊗㊙` +
	`\x{1F170}\x{1F171}\x{1F17E}\x{1F17F}\x{1F321}\x{1F324}-\x{1F32C}\x{1F336}\x{1F396}\x{1F397}\x{1F399}-\x{1F39B}` +
	`\x{1F39E}\x{1F39F}\x{1F3CB}-\x{1F3CE}\x{1F3D4}-\x{1F3DF}\x{1F3F3}\x{1F3F5}\x{1F3F7}\x{1F43F}\x{1F441}\x{1F4FD}` +
	`\x{1F549}\x{1F54A}\x{1F56F}\x{1F570}\x{1F573}-\x{1F579}\x{1F587}\x{1F58A}-\x{1F58D}\x{1F590}\x{1F5A5}\x{1F5A8}` +
	`\x{1F5B1}\x{1F5B2}\x{1F5BC}\x{1F5C2}-\x{1F5C4}\x{1F5D1}-\x{1F5D3}\x{1F5DC}-\x{1F5DE}\x{1F5E1}\x{1F5E3}\x{1F5E8}` +
	`\x{1F5EF}\x{1F5F3}\x{1F5FA}\x{1F6CB}\x{1F6CD}-\x{1F6CF}\x{1F6E0}-\x{1F6E5}\x{1F6E9}\x{1F6F0}\x{1F6F3}` +
	`]\x{FE0F})$`)

// isEmoji says whether text is one fully qualified emoji, and not a sequence
// such as a flag or a family. Among the symbol blocks, Unicode gives the wide
// class to the characters that are emoji on their own.
func isEmoji(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	if size < len(text) {
		return qualified.MatchString(text)
	}
	symbol := r == '⌚' || r == '⌛' || r >= '⏩' && r <= '⭕' || r >= 0x1f000 && r < 0x1f200 || r >= 0x1f300 && r <= 0x1faff
	return symbol && width.LookupRune(r).Kind() == width.EastAsianWide
}

// isButtonEmoji also leaves out the newest block. Discord publishes no list,
// and refuses a whole message over one emoji that it does not know.
func isButtonEmoji(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return r < 0x1fa70 && isEmoji(text)
}
