package typed

import (
	"testing"

	"github.com/parlor/parlor/internal/locale"
)

func TestADictionaryReplacesWholeWords(t *testing.T) {
	var (
		words   []locale.Word
		entries []locale.Entry
	)
	for word, synonyms := range map[locale.Word]string{
		"red": "rojo, 赤, レッド", "green": "vert, 緑", "yellow": "жёлтый", "white": "weiß", "brown": "marrón",
		"to (a cell)": "a", "from": "с", "give up": "me rindo", "me": "me",
	} {
		words = append(words, word)
		entries = append(entries, locale.Entry{Key: locale.Key(locale.WordSense, string(word)), Forms: []string{synonyms}})
	}
	locale.MakeUp("eo", entries)
	d := NewDictionary(locale.Printer("eo"), words)
	for text, want := range map[string]string{
		"Rojo, MARRON":   "red , brown",
		"赤赤緑3レッド":        "red red green 3 red",
		"желтый 2weiss":  "yellow 2 white",
		"¡Me rindo!":     "give up",
		"a1 a 2a":        "a1 to 2a",
		"с с2 a Е4":      "from c2 to e4",
		"е2е4":           "e2e4",
		"поле5":          "поле5",
		"Vertical rojos": "Vertical rojos",
	} {
		if got := d.English(text); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}
