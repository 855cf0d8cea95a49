package board

import (
	"fmt"
	"time"

	"golang.org/x/text/message"
)

// Span spells a length of time in the largest unit that measures it exactly.
func Span(p *message.Printer, d time.Duration) string {
	for _, unit := range []struct {
		size      time.Duration
		one, many string
	}{
		{24 * time.Hour, "1 day", "%d days"},
		{time.Hour, "1 hour", "%d hours"},
		{time.Minute, "1 minute", "%d minutes"},
	} {
		switch {
		case d == unit.size:
			return p.Sprintf(unit.one)
		case d%unit.size == 0:
			return p.Sprintf(unit.many, int(d/unit.size))
		}
	}
	return p.Sprintf("%d seconds", int(d/time.Second))
}

// stopwatch spells a length of time as minutes and seconds: 3:07.
func stopwatch(d time.Duration) string {
	seconds := int(max(0, d) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
