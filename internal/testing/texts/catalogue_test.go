package texts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/locale"
)

func TestATranslationMustKeepWhatWorks(t *testing.T) {
	text := Text{Key: "### 🎲 **%s** has %d: type `/move %s` or /help.", Use: Use{"a button", 50}}
	good := "### 🎲 /help, `/move %[3]s`: %[2]d hat **%[1]s**."
	if err := text.Compare(good); err != nil {
		t.Error(err)
	}
	for _, c := range [][3]string{
		{"%[2]d", "%[2]s", "placeholders"},
		{"%[2]d", "zwei", "placeholders"},
		{"hat", "5 % hat", "placeholders"},
		{"/move", "/zug", "code spans"},
		{"/help", "/hilfe", "commands"},
		{"**.", ".", "markdown"},
		{"### ", "", "markdown"},
		{"🎲", "🎯", "emoji"},
		{"hat", strings.Repeat("hat", 9), "a button takes 50"},
	} {
		bad := strings.Replace(good, c[0], c[1], 1)
		if err := text.Compare(bad); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want a fault in the %s", bad, err, c[2])
		}
	}
}

func TestANumberBeforeAPluralSelectsTheForm(t *testing.T) {
	for format, want := range map[string]int{"%s takes %d pegs": 2, "%d of its **%d** rated games": 2, "Hint %d was false": 0, "Page %d of %d": 0} {
		if got := countedArg(format); got != want {
			t.Errorf("%q is counted by argument %d, want %d", format, got, want)
		}
	}
}

const stale = `# Glossary
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=0;\n"

msgid "Gone"
msgstr "Нет"

# Keep it short.
msgid "Hello, %s"
msgstr "Привет, %s"

msgid "%d peg"
msgid_plural "%d pegs"
msgstr[0] "%d фишка"
msgstr[1] "%d фишки"
`

func TestAFileIsCheckedAndRefreshed(t *testing.T) {
	all := []Text{
		{Key: "%d pegs", One: "%d peg", CountArg: 1, Places: []Place{{File: "c.go"}}},
		{Key: "Hello, %s", Args: []string{"name"}, Places: []Place{{File: "b.go", Func: "greet"}}},
		{Key: "New\n\"line\"", Sense: "fresh", Use: Use{"a button", 80}, Places: []Place{{File: "a.go"}}},
	}
	path := filepath.Join(t.TempDir(), "ru.po")
	if err := os.WriteFile(path, []byte(stale), 0o600); err != nil {
		t.Fatal(err)
	}
	check := func(missing int, faults ...string) Catalogue {
		t.Helper()
		c, err := OpenCatalogue(path, locale.Find("ru"))
		if err != nil {
			t.Fatal(err)
		}
		if gotMissing, got := c.Check(all); len(gotMissing) != missing || !slices.EqualFunc(got, faults, strings.Contains) {
			t.Errorf("%d texts are missing and the faults are %q, want %d and %q", len(gotMissing), got, missing, faults)
		}
		return c
	}
	c := check(1, "has 2 forms, and needs 3", "no code uses it")
	c.Refresh(all)
	if err := c.Save(); err != nil {
		t.Fatal(err)
	}
	c = check(2)
	first, second := c.Messages[0], c.Messages[1]
	got := []string{c.MimeHeader.TranslatorComment, first.MsgId, first.ExtractedComment, second.TranslatorComment, second.ExtractedComment, second.MsgStr}
	want := []string{"Glossary", all[2].Key, "a.go\nAt most 80 characters: a button.", "Keep it short.", "b.go greet\n[1] name", "Привет, %s"}
	if !slices.Equal(got, want) {
		t.Errorf("the file holds %q, want %q", got, want)
	}
}
