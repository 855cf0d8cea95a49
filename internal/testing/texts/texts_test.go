package texts

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/locale"
)

func TestExtractFindsEachKindOfTextAndOfFault(t *testing.T) {
	all, faults, err := Extract("./testdata/sample")
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	for _, text := range all {
		keys = append(keys, text.Key)
	}
	want := []string{" and ", "%s has %d pegs", "Bare 5%", "Few %s %s", "In two parts, 100%%", "Keyed", "Many %s", "Passed", "Type %d", "Untitled", "Wrapped %[2]d %[1]s"}
	if !slices.Equal(keys, want) {
		t.Fatalf("the texts are %q, want %q", keys, want)
	}
	want = []string{"is not constant", "%d cannot print string", "%s has no argument", "argument 2 is not used", "is not a verb", "the count n is not an argument", "a piece of a sentence"}
	if !slices.EqualFunc(faults, want, strings.Contains) {
		t.Errorf("the faults are %q, want %q", faults, want)
	}

	InstallPseudo(all)
	one := locale.Count(locale.Printer(PseudoLocale), 1, "%[1]s has a peg", "%s has %d pegs", "Ada", 1)
	if one != strings.Replace(Pseudo("%[1]s has a peg"), "%[1]s", "Ada", 1) || !all[1].ShownIn([]string{one}) || all[5].ShownIn([]string{one}) {
		t.Errorf("the singular is printed as %q", one)
	}
}

func TestPseudoIsLongerAndKeepsWhatATranslatorWould(t *testing.T) {
	english := "Type `/move b2` or /help, **%[1]s**, by <t:%d:R>: 5%%."
	got := Pseudo(english)
	latin := func(r rune) rune {
		if r >= utf8.RuneSelf {
			return -1
		}
		return r
	}
	if kept := strings.Map(latin, got); kept != " `/move b2`  /help, **%[1]s**,  <t:%d:R>: 5%%." {
		t.Errorf("%q keeps %q", got, kept)
	}
	if n := utf8.RuneCountInString(got); n != (len(english)*14+9)/10 {
		t.Errorf("%d characters became %d", len(english), n)
	}
}
