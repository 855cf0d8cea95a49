package typed

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

var durationPart = regexp.MustCompile(`^(\d{1,6}(?:\.\d{1,3})?)(seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w)`)

// Duration reads a length of time such as "90s", "1h 30m" or "2 days", and reports
// whether the text is one of up to ten years.
func Duration(text string) (time.Duration, bool) {
	const day = 24 * time.Hour
	units := map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': day, 'w': 7 * day}
	rest, seconds := strings.NewReplacer(" ", "", ",", ".").Replace(Clean(text)), 0.0
	for {
		part := durationPart.FindStringSubmatch(rest)
		if part == nil {
			return 0, false
		}
		count, _ := strconv.ParseFloat(part[1], 64) // the pattern lets only numbers through
		seconds += count * units[part[2][0]].Seconds()
		rest = rest[len(part[0]):]
		switch {
		case seconds > (3650 * day).Seconds():
			return 0, false
		case rest == "":
			return time.Duration(seconds * float64(time.Second)).Round(time.Second), true
		}
	}
}
