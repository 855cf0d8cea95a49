package locale

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const russian = `
msgid "%s feeds %d owl"
msgid_plural "%s feeds %d owls"
msgstr[0] "%[2]d сову кормит %[1]s"
msgstr[1] "%[2]d совы кормит %[1]s"
msgstr[2] "%[2]d сов кормит %[1]s"

msgid "Owl \"5%%\""
msgstr ""
"Сова "
"\"5%%\""

msgid "See %s"
msgstr "Смотри: %s"

msgctxt "a bird"
msgid "Crane"
msgstr "Журавль"

msgid "Crane"
msgstr "Кран"

#, fuzzy
msgid "Wren"
msgstr "Крапивник"

msgctxt "typed"
msgid "owl (the bird)"
msgstr "сова, филин、сыч"
`

func folder(name, text string) fstest.MapFS { return fstest.MapFS{name: {Data: []byte(text)}} }

func TestAGamesFileIsPrintedByTheLanguagesRules(t *testing.T) {
	if err := Add("owls", folder("ru.po", "#, count-2"+russian)); err != nil {
		t.Fatal(err)
	}
	p := Printer("ru")
	owls := func(n int) string { return Count(p, n, "%s feeds %d owl", "%s feeds %d owls", "Ada", n) }
	for _, c := range [][2]string{
		{owls(1), "1 сову кормит Ada"},
		{owls(21), "21 сову кормит Ada"},
		{owls(3), "3 совы кормит Ada"},
		{owls(11), "11 сов кормит Ada"},
		{owls(12000), "12\u00a0000 сов кормит Ada"},
		{p.Sprintf("See %s", Text(`Owl "5%"`)), `Смотри: Сова "5%"`},
		{Sense(p, "a bird", "Crane"), "Журавль"},
		{Sense(p, "a machine", "Crane"), "Кран"},
		{Sense(English.Printer(), "a bird", "Crane"), "Crane"},
		{p.Sprintf("Wren"), "Wren"},
		{Count(p, 1, "%d lark", "%d larks", 1), "1 lark"},
		{strings.Join(Word("owl (the bird)").Synonyms(p), "|"), "сова|филин|сыч"},
		{strings.Join(Word("lark").Synonyms(p), "|"), ""},
		{Printer("ja").Sprintf("(%s)", List{"a", "b", "c"}), "(a、b、c)"},
		{List{"a", "b"}.In(English.Printer()), "a, b"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestAGameCannotChangeParlorsOwnTranslation(t *testing.T) {
	own := Text("Accept").In(Printer("es"))
	if err := Add("rival", folder("es.po", "msgid \"Accept\"\nmsgstr \"Vale\"\n")); err != nil {
		t.Fatal(err)
	}
	if got := Text("Accept").In(Printer("es")); got != own {
		t.Errorf("%q has become %q", own, got)
	}
}

func TestAGamesFaultyFilesAreRefused(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		"de.po: gettext: line":            folder("de.po", "msgid \"a\"\nnonsense\n"),
		"line 4 belongs to no entry":      folder("de.po", "msgid \"a\"\nmsgstr \"\"\n\n\"b\"\n"),
		"has 3 plural forms, and needs 2": folder("de.po", russian),
		"no file at the top":              folder("po/ru.po", russian),
	} {
		if err := Add("faulty", files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEachLocaleFindsItsLanguage(t *testing.T) {
	for name, want := range map[string]string{"es-ES": "es", "es-419": "es", "pt-BR": "pt-BR", "ja": "ja", "en-GB": "en", "uk": "en", "": "en"} {
		if got := Find(name).Code; got != want {
			t.Errorf("%q finds %s, want %s", name, got, want)
		}
	}
	if got := Find("fr").Forms()[0].Numbers; !slices.Equal(got, []int{0, 1}) {
		t.Errorf("the French singular is for %v", got)
	}
}

func TestAPrinterIsFoundWithoutAllocating(t *testing.T) {
	Printer("es-419")
	if n := testing.AllocsPerRun(10, func() { Printer("es-419") }); n > 0 {
		t.Errorf("it allocates %v times", n)
	}
}

// BenchmarkLoad reads and compiles one language.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		newLanguage("ru", "").BorrowPrinter()
	}
}
