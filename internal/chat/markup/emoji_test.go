package markup

import "testing"

func TestIsEmoji(t *testing.T) {
	for _, text := range []string{"🔴", "⭐", "⌚", "🀄", "⬅️", "©️", "🗺️", "#️⃣", "🇫🇷", "👍🏽", "☝🏽", "🧑\u200d🚀", "🏳️\u200d🌈"} {
		if !IsEmoji(text) || Weight(text) != 1 {
			t.Errorf("%+q is refused, or weighs %d", text, Weight(text))
		}
	}
	for _, text := range []string{"", "1", "1\u20e3", ":x:", "⬅", "✓", "⭐\ufe0f", "★\ufe0f", "♔\ufe0f", "一", "㊀", "🇫", "❌⭕", "🔴 ", "🔴\u200d", "🔴\u0301", "\xff"} {
		if IsEmoji(text) {
			t.Errorf("%+q is taken", text)
		}
	}
}

// Unicode 15 has 1,424 emoji characters. The 12 bases of keycaps, the 26 letters
// of flags and the 5 skin tones are only parts of an emoji.
func TestEveryEmojiCharacterIsKnown(t *testing.T) {
	n := 0
	for r := range rune(0x20000) {
		if IsEmoji(string(r)) || IsEmoji(string(r)+"\ufe0f") {
			n++
		}
	}
	if want := 1424 - 12 - 26 - 5; n != want {
		t.Errorf("%d characters are emoji, want %d", n, want)
	}
}

func TestThinDropsWholeEmoji(t *testing.T) {
	if got := Thin("a🇫🇷👍🏽b🧑\u200d🚀1️⃣c↗️ශ්\u200dරී", 2); got != "a🇫🇷👍🏽bcශ්\u200dරී" {
		t.Errorf("got %+q", got)
	}
}

func TestPlainKeepsTheJoinersThatWordsNeed(t *testing.T) {
	for _, name := range []string{"علی\u200cرضا", "ශ්\u200dරී"} {
		if got := Plain(name); got != name {
			t.Errorf("%+q becomes %+q", name, got)
		}
	}
}
