package typed

import (
	"testing"
	"time"
)

func TestDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"15s": 15 * time.Second, "1H 30 min": 90 * time.Minute, "２ days.": 48 * time.Hour, "1,5h": 90 * time.Minute, "2w": 14 * 24 * time.Hour,
		"": 0, "15": 0, "soon": 0, "5 months": 0, "-5m": 0, "999999w": 0,
	} {
		if got, ok := Duration(text); got != want || ok != (want != 0) {
			t.Errorf("%q is read as %s, %t", text, got, ok)
		}
	}
}
