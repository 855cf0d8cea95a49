package alias

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTidy(t *testing.T) {
	for typed, want := range map[string]string{
		"  Captain   Peg ":    "Captain Peg",
		"D’Artagnan":          "D'Artagnan",
		"Ｗｉｄｅ":                "Wide",
		"𝐁𝐨𝐥𝐝":                "Bold",
		"Zo\u0065\u0308":      "Zoë",
		"a\u200bb\u202ec":     "abc",
		"two\nlines":          "two lines",
		"Иван the Great":      "Иван the Great",
		"山田たろう":               "山田たろう",
		"नमस्ते":              "नमस्ते",
		"ශ්\u200dරී":          "ශ්\u200dරී",
		"അര്\u200dജുന്\u200d": "അര്\u200dജുന്\u200d",
		"ジョン・スミス":             "ジョン・スミス",
		"Gal·la":              "Gal·la",
		"نور":                 "نور",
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
		"ශ්\u200d\u200dරී": "signs", "·・": "a letter",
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
		"Иван":  {"иван", "Ивaн"},
		"Bob":   {"Ᏼօb", "ВОВ", "B\u3164ob"},
	} {
		for _, alike := range alikes {
			if Skeleton(alike) != Skeleton(name) {
				t.Errorf("%q reads as %q, and %q as %q", alike, Skeleton(alike), name, Skeleton(name))
			}
		}
		if other := name + "my"; Skeleton(other) == Skeleton(name) {
			t.Errorf("%q reads as %q", other, name)
		}
	}
}

func TestVowelSignsTellNamesApart(t *testing.T) {
	if Skeleton("राम") == Skeleton("रोमा") {
		t.Error("Ram reads as Roma")
	}
}

func TestOfficialNames(t *testing.T) {
	for name, want := range map[string]bool{
		"Parlor": true, "Parlor Bot": true, "parlorbot": true, "The Real Par1or": true, "Parlor 2": true, "Server Admin": true,
		"ServerAdm1n": true, "Mod Team": true, "Discord Staff": true, "AutoMod": true, "Sam the Admin": true, "mod_sam": true, "Someone": true,
		"Abbot": false, "Robot": false, "Modest": false, "Badminton": false, "Bot Slayer": false, "Parlor King": false, "A Team": false, "42": false,
	} {
		if got := Official(name, "Parlor") || claimsOffice(name); got != want {
			t.Errorf("%q is official: %v, want %v", name, got, want)
		}
	}
}
