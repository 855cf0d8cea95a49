package people

import (
	"slices"
	"strings"
	"testing"
)

func TestTicksApplyOnlyTheirDifference(t *testing.T) {
	for _, c := range []struct{ shown, now, stored, want string }{
		{"a b", "b c", "a b", "b c"},
		{"a", "a b", "a c", "a b c"},
		{"a b", "a b c", "a", "a c"},
		{"a b", "", "a b c", "c"},
		{"", "a", "a b", "a b"},
		{"a", "a", "", ""},
	} {
		ticks := Ticks{Shown: Snapshot(strings.Fields(c.shown)), Now: strings.Fields(c.now)}
		if got := ticks.apply(strings.Fields(c.stored)); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%+v gives %q", c, got)
		}
	}
	if got := (Ticks{Now: []string{"b", "a", "b"}}).apply([]string{"c"}); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("a menu without a snapshot gives %q", got)
	}
}
