package markup

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

func check[T comparable](t *testing.T, f func(string) T, cases map[string]T) {
	t.Helper()
	for text, want := range cases {
		if got := f(text); got != want {
			t.Errorf("%+q gives %#v, want %#v", text, got, want)
		}
	}
}

func TestPlain(t *testing.T) {
	const accent = "\u0301"
	three := "e" + strings.Repeat(accent, 3)
	check(t, Plain, map[string]string{
		" a\r\n\tb\u2028c\u00a0 ":   "a b c",
		"a\u202eb\u2066c\u200b\x00": "abc",
		"Zoë Nguyễn 名前":             "Zoë Nguyễn 名前",
		"👩\u200d👧 1\ufe0f\u20e3":    "👩\u200d👧 1\ufe0f\u20e3",
		"a\xffb":                    "a\ufffdb",

		"e" + strings.Repeat(accent, 50):          three,
		"e" + strings.Repeat(accent+"\u200b", 50): three,
		"e" + strings.Repeat("\u0489", 50):        "e\u0489\u0489\u0489",
		three + "\u200d" + accent + "x" + accent:  three + "\u200dx" + accent,
	})
}

func TestEscape(t *testing.T) {
	check(t, Escape, map[string]string{
		"Ada L.":          "Ada L.",
		"**a** _b_ ||c||": `\*\*a\*\* \_b\_ \|\|c\|\|`,
		"~~`a`~~\\":       "\\~\\~\\`a\\`\\~\\~\\\\",
		"# a":             `\# a`,
		"\n> a":           `\> a`,
		"-# a-b":          `\-\# a-b`,
		"12. a 3.":        `12\. a 3.`,
		"@everyone":       "@" + Blank + "everyone",
		"<@1>":            `\<@` + Blank + `1\>`,
		"[a](b:c/d)":      `\[a\](b:` + Blank + "c/" + Blank + "d)",
		"שלום":            "\u2068שלום\u2069",
	})
}

func TestCode(t *testing.T) {
	check(t, Code, map[string]string{
		"**a**": "`**a**`", "": "` `", "\u200b\n": "` `", "```\na": "`ˋˋˋ a`", "سلام": "\u2068`سلام`\u2069",
	})
}

func TestClip(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{{"abc", 3, "abc"}, {"abcd", 3, "ab…"}, {"🔴🔴", 4, "🔴🔴"}, {"🔴🔴", 3, "🔴…"}, {"🔴🔴", 2, "…"}, {"abc", 0, ""}} {
		if got := Clip(c.text, c.limit); got != c.want {
			t.Errorf("Clip(%q, %d) = %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}

func TestWeight(t *testing.T) {
	check(t, Weight, map[string]int{
		"plain → text":                0,
		"🔴⭕⬛⭐":                        4,
		"1\ufe0f\u20e3↗\ufe0f⬆\ufe0f": 3,
		"👩\u200d👧":                    1,
		"a\nb\nc":                     2,
		"**a** *b* __c__ ~~d~~ ||e||": 5,
		"<@1> <#2> <t:3:R> </a:4>":    4,
		"`🔴 **a**`":                   1,
		"```\n🔴\n🔴\n```":              1,
		"-# a\n## b\n> c":             5,
	})
}

func TestReferences(t *testing.T) {
	if got := User("1") + Role("4") + Channel("2") + Relative(time.Unix(3, 9e8)); got != "<@1><@&4><#2><t:3:R>" {
		t.Errorf("got %q", got)
	}
}

// typedTexts joins pieces of markup at random, so that whole tricks come up often.
func typedTexts() []string {
	pieces := []string{
		"*", "_", "`", "\\", "|", "~", "<", "@", "everyone", "1", ".", ">", "#", "-", "[", "](", "https:", "/", "discord.gg",
		" ", "\n", "\x00", "\u200b", "\u200d", "\u202e", "\u2069", "\u0301", "\u0301\u0301", "א", "🔴",
	}
	rng, texts := rand.New(rand.NewPCG(1, 1)), make([]string, 3000)
	for i := range texts {
		for range rng.IntN(12) {
			texts[i] += pieces[rng.IntN(len(pieces))]
		}
	}
	return texts
}

var (
	escaped = regexp.MustCompile(`\\(.)`)
	active  = regexp.MustCompile("[\\\\*_`|~<>#\\[\\]\n]|[@:/][^\u200b]|^-|^[0-9]+\\.")
)

func TestTypedTextStaysText(t *testing.T) {
	for _, text := range typedTexts() {
		plain := Plain(text)
		if Plain(plain) != plain || strings.ContainsFunc(plain, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Fatalf("Plain gives %+q", plain)
		}
		markdown := strings.Trim(Escape(text), "\u2068\u2069")
		if active.MatchString(escaped.ReplaceAllString(markdown, "x")) {
			t.Fatalf("%+q has markup", markdown)
		}
		if shown := strings.ReplaceAll(escaped.ReplaceAllString(markdown, "$1"), Blank, ""); shown != plain {
			t.Fatalf("%+q shows as %+q, want %+q", markdown, shown, plain)
		}
		if code := Code(text); strings.Count(code, "`") != 2 || Weight(code) != 1 {
			t.Fatalf("%+q is not one span", code)
		}
	}
}

func TestClipKeepsToItsLimit(t *testing.T) {
	for i, text := range typedTexts() {
		limit := i % 12
		got := Clip(text, limit)
		if n := len(utf16.Encode([]rune(got))); n > limit || n != Length(got) || !utf8.ValidString(got) ||
			!strings.HasPrefix(text, strings.TrimSuffix(got, "…")) {
			t.Fatalf("Clip(%+q, %d) = %+q", text, limit, got)
		}
	}
}
