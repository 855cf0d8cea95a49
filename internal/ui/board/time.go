package board

import (
	"fmt"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/locale"
)

// Span spells a length of time in the largest unit that measures it exactly.
func Span(p *message.Printer, d time.Duration) string {
	const day = 24 * time.Hour
	switch days, hours, minutes := int(d/day), int(d/time.Hour), int(d/time.Minute); {
	case d%day == 0:
		return locale.Count(p, days, "%d day", "%d days", days)
	case d%time.Hour == 0:
		return locale.Count(p, hours, "%d hour", "%d hours", hours)
	case d%time.Minute == 0:
		return locale.Count(p, minutes, "%d minute", "%d minutes", minutes)
	}
	seconds := int(d / time.Second)
	return locale.Count(p, seconds, "%d second", "%d seconds", seconds)
}

// stopwatch spells a length of time as minutes and seconds: 3:07.
func stopwatch(d time.Duration) string {
	seconds := int(max(0, d) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
