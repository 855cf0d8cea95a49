package winners

import (
	"testing"
	"time"
)

func TestThePostIsDueAtSixteenPastMidnightInAnyZone(t *testing.T) {
	for now, want := range map[string]string{
		"2026-03-01T00:15:59Z":      "2026-03-01T00:16:00Z",
		"2026-03-01T00:16:00Z":      "2026-03-02T00:16:00Z",
		"2026-03-01T23:59:59Z":      "2026-03-02T00:16:00Z",
		"2026-03-01T20:00:00-08:00": "2026-03-03T00:16:00Z",
	} {
		at, err := time.Parse(time.RFC3339, now)
		got := time.UnixMilli(int64(Next("1", at).At)).UTC().Format(time.RFC3339)
		if err != nil || got != want {
			t.Errorf("at %s the next post is at %s, want %s: %v", now, got, want, err)
		}
	}
}
