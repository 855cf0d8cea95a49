package typed

import (
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/parlor/parlor/internal/testing/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 2000) }

func TestCleanReadsWhatKeyboardsSend(t *testing.T) {
	for text, want := range map[string]string{
		"4\u200b":                   "4",
		"\u2068\ufeff4\u00ad\u2069": "4",
		"b\u00a02":                  "b 2",
		" 50\u3000\t\n7\u3164":      "50 7",
		"٥":                         "5",
		"۱۲۳۴":                      "1234",
		"५० ๗ 𝟗":                    "50 7 9",
		"５０ー７":                      "50-7",
		"1ー2ｰ3 ー 4":                 "1-2-3 - 4",
		"ゲーム":                       "ゲーム",
		"5️⃣0️⃣ 7⃣":                 "50 7",
		"🔟9️⃣8️⃣":                   "10 9 8",
		"“50 7”":                    "50 7",
		"「50、7」。":                   "50,7",
		"`1234`":                    "1234",
		"‘Accept!’.":                "accept",
		"1–2—3−4":                   "1-2-3-4",
		"5!":                        "5",
		"¡5!":                       "5",
		"5…":                        "5",
		"That’s it":                 "that's it",
		"That´s it":                 "that's it",
		"Thatʼs ŉ":                  "that's 'n",
		"MISÈRE":                    "misere",
		"Mise\u0300re":              "misere",
		"Ｂ２":                        "b2",
		"4×4":                       "4x4",
		"हिंदी й 한글":                "हिंदी й 한글",
		":red_circle:":              "🔴",
		":Blue_Circle::star: :gem:": "🔵⭐ 💎",
		":one::two:":                "12",
		"⭐\ufe0f":                   "⭐",
		":no_such_emoji:":           ":no_such_emoji:",
		"":                          "",
	} {
		if got := Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCleanLeavesPlainMovesAlone(t *testing.T) {
	for _, move := range []string{"b7", "1134", "50 50", "1-5", "e7e8=q+", "a:b:c", "1:100:2", "r'", "-3", "1.5", "?", "!", "...", "!timeout", `""`} {
		if got := Clean(move); got != move {
			t.Errorf("Clean(%q) = %q", move, got)
		}
	}
}

func TestEveryScriptsDigitsCountFromZeroToNine(t *testing.T) {
	for _, span := range unicode.Nd.R16 {
		var digits strings.Builder
		for r := rune(span.Lo); r <= rune(span.Hi); r++ {
			digits.WriteRune(r)
		}
		if got := Clean(digits.String()); got != "0123456789" {
			t.Errorf("Clean(%q) = %q", digits.String(), got)
		}
	}
}

func TestCleaningTwiceChangesNothing(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{":", "one", ":star:", "1", "ー", " ", "“", "'", ".", "\u200b", "\u0301", "🔟"}))
	rapid.Check(t, func(t *rapid.T) {
		once := Clean(strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), ""))
		if twice := Clean(once); twice != once {
			t.Fatalf("%q becomes %q", once, twice)
		}
	})
}

func TestSpellingsOfAWordShareAKey(t *testing.T) {
	for want, spellings := range map[string][]string{
		"accept":          {"Accept.", " ACCEPT\u200b", "**accept**"},
		"thatsit":         {"That’s it!", "thats it"},
		"colorsonly":      {"Colours only", "colors-only"},
		"misere":          {"Misère"},
		"mastermindsuper": {"Mastermind · Super", "mastermind/super"},
		"bullsandcows":    {"Bulls & Cows", "bulls_and_cows"},
		"7k2m9qxa":        {"`7K2M–9QXA`.", "７k2m 9qxa"},
		"🎲":               {":game_die:"},
	} {
		for _, text := range spellings {
			if got := Key(text); got != want {
				t.Errorf("Key(%q) = %q, want %q", text, got, want)
			}
		}
	}
}
