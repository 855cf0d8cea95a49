package main

import (
	"os"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
)

// Each line of the file has a text that a release took for `game`, and what it meant.
func TestReleasedNamesOfGamesKeepTheirMeaning(t *testing.T) {
	all, err := catalog.New(hosted())
	if err != nil {
		t.Fatal(err)
	}
	released, err := os.ReadFile("testdata/names.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(released)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if pick, err := all.Resolve(locale.Printer(""), text); err != nil || pick.Value() != want {
			t.Errorf("%q gives %q (%v), want %s", text, pick.Variant.ID, err, want)
		}
	}
}
