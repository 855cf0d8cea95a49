package bot

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/chat/typed"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/typing"
	"github.com/parlor/parlor/internal/testing/texts"
)

// With PARLOR_UPDATE_GOLDEN set, this first brings each file in step with the source.
func TestLanguageFiles(t *testing.T) {
	all := slices.DeleteFunc(slices.Clone(allTexts(t)), func(text texts.Text) bool {
		shipped := func(p texts.Place) bool { return !strings.HasPrefix(p.File, "internal/testing/") }
		return !text.Translatable() || !slices.ContainsFunc(text.Places, shipped)
	})
	for _, l := range locale.Translated {
		t.Run(l.Code, func(t *testing.T) {
			file, err := texts.OpenCatalogue("../internal/locale/po/"+l.Code+".po", l)
			must(t, err)
			if os.Getenv("PARLOR_UPDATE_GOLDEN") != "" {
				file.Refresh(all)
				must(t, file.Save())
			}
			missing, faults := file.Check(all)
			t.Run("sound", func(t *testing.T) {
				for _, fault := range faults {
					t.Error(fault)
				}
			})
			t.Run("complete", func(t *testing.T) {
				if len(missing) > 0 {
					t.Errorf("%d of %d texts have no translation, such as %q: see docs/languages.md", len(missing), len(all), missing[0].Key)
				}
			})
			t.Run("typed words", func(t *testing.T) {
				wantDistinct(t, l, typing.HostWords)
				for _, game := range everyGame() {
					own := game.Info().Words
					wantDistinct(t, l, typing.GameWords(own)[:len(own)])
				}
			})
		})
	}
}

// wantDistinct requires that each synonym is read as the word that lists it.
func wantDistinct(t *testing.T, l *locale.Language, words []locale.Word) {
	t.Helper()
	dictionary := typed.NewDictionary(l.Printer(), words)
	for _, word := range words {
		for _, synonym := range word.Synonyms(l.Printer()) {
			if got := dictionary.English(synonym); got != word.English() {
				t.Errorf("%q is listed for %q, but is read as %q", synonym, word, got)
			}
		}
	}
}
