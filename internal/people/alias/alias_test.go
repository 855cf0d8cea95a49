package alias

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTidy(t *testing.T) {
	for typed, want := range map[string]string{
		"  Captain   Peg ": "Captain Peg",
		"D’Artagnan":       "D'Artagnan",
		"Ｗｉｄｅ":             "Wide",
		"𝐁𝐨𝐥𝐝":             "Bold",
		"Zo\u0065\u0308":   "Zoë",
		"a\u200bb\u202ec":  "abc",
		"two\nlines":       "two lines",
		"Иван the Great":   "Иван the Great",
		"山田たろう":            "山田たろう",
		"नमस्ते":           "नमस्ते",
		"نور":              "نور",
	} {
		if got, err := Tidy(typed); got != want || err != nil {
			t.Errorf("Tidy(%q) = %q, %v, want %q", typed, got, err, want)
		}
	}
}

func TestTidyRefuses(t *testing.T) {
	for typed, cause := range map[string]string{
		"Sam (sam)": "brackets", "Sam （sam）": "brackets", "Sam ❨sam❩": "brackets", "Sam ⒮": "brackets", "Sam [mod]": "brackets",
		"🥇 Sam": "emoji", "@everyone": "signs", "<@1>": "signs", "**bold**": "signs", "`code`": "signs", "x.gg/y": "signs",
		"Sam\u3164\u3164": "signs", "Sam\u2800": "signs", "S\u200dam": "signs", "Sam\ufe0f": "signs", "S\u034fam": "signs",
		"S\u0430m": "alphabets", "ᑕsamᑐ": "alphabets",
		"...": "a letter", "\u200b": "a letter", "\u0301": "a letter",
		strings.Repeat("a", MaxLength+1): "up to 20", "ﷺﷺ": "up to 20",
	} {
		if got, err := Tidy(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Tidy(%q) = %q, %v, want a refusal about %s", typed, got, err, cause)
		}
	}
}

func TestSkeleton(t *testing.T) {
	if got, want := utf8.RuneCountInString(lookalikes), len(readings); got != want {
		t.Fatalf("%d look-alikes have %d readings", got, want)
	}
	for name, alikes := range map[string][]string{
		"Sam":   {"sam", "S a m", "s.a.m_", "Sám", "5am", "Sarn", "ЅАМ", "ꜱᴀᴍ", "ꓢꓮꓟ", "ᏚᎪᎷ", "Sam 🎲"},
		"Riley": {"RiIey", "R1ley", "Rıley"},
		"Noor":  {"N00r", "Nøør", "ɴᴏᴏʀ"},
		"Kai":   {"ΚΑΙ", "Каі"},
	} {
		for _, alike := range alikes {
			if skeleton(alike) != skeleton(name) {
				t.Errorf("%q reads as %q, and %q as %q", alike, skeleton(alike), name, skeleton(name))
			}
		}
		if other := name + "my"; skeleton(other) == skeleton(name) {
			t.Errorf("%q reads as %q", other, name)
		}
	}
}
