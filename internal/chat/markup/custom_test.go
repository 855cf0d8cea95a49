package markup

import (
	"strings"
	"testing"
)

func TestOneUploadedEmojiIsReadAsInAText(t *testing.T) {
	for _, name := range []string{"", "a", "a_Z9", "a-b", "éé", "a:b", strings.Repeat("a", 32), strings.Repeat("a", 33)} {
		for _, id := range []string{"", "0", "7", "07", "70", "7a", "7:7", strings.Repeat("9", 20), strings.Repeat("9", 21)} {
			whole := Custom(name, id)
			for _, text := range []string{whole, whole[1:], whole[:len(whole)-1], whole + "\n"} {
				if _, _, ok := ParseCustom(text); ok != (customEmoji.FindString(text) == text) {
					t.Errorf("ParseCustom(%q) says %t, unlike the pattern", text, ok)
				}
			}
		}
	}
}

func TestUploadedEmoji(t *testing.T) {
	emoji := Custom("a1b2c", "1234567890123456789")
	if name, id, ok := ParseCustom(emoji); !ok || name != "a1b2c" || id != "1234567890123456789" {
		t.Errorf("ParseCustom(%q) = %q, %q, %t", emoji, name, id, ok)
	}
	for _, text := range []string{"", "🔴", emoji + emoji, " " + emoji, "<:a:1>", "<:ab:0>", Escape(emoji)} {
		if _, _, ok := ParseCustom(text); ok {
			t.Errorf("%q is read as an uploaded emoji", text)
		}
	}
	if length, weight := Length(emoji+emoji), Weight(emoji+emoji); length != 56 || weight != 2 {
		t.Errorf("two are %d long and weigh %d", length, weight)
	}
	for limit := 29; limit < 56; limit++ {
		if got := Clip(emoji+emoji, limit); got != emoji+"…" {
			t.Errorf("clipped to %d: %q", limit, got)
		}
	}
}
