package tournament

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/typed"
)

const (
	day = 24 * time.Hour
	// furthestStart is how far ahead a tournament can be scheduled.
	furthestStart = 60 * day
)

// moment is an optional day, and a time of day: "fri 20:00", "8pm", "2027-01-08 20.30".
var moment = regexp.MustCompile(`^(?:([a-z]+|\d{4}-\d\d-\d\d),? ?)?(?:at )?(\d\d?)(?:[:.](\d\d))? ?(am|pm)?$`)

// parseStart reads the option `starts`. A time of day is in now's zone.
func parseStart(text string, now time.Time) (time.Time, error) {
	clean := typed.Clean(text)
	at, ok := parseMoment(clean, now)
	if wait, isWait := typed.Duration(strings.TrimPrefix(clean, "in ")); isWait {
		at, ok = now.Add(wait), true
	}
	switch {
	case !ok:
		return at, games.Refuse("`starts` cannot be %s. Give a wait such as `30m`, or a time such as `20:00`, `fri 20:00` or `2030-01-31 8pm`.", games.Quote(text))
	case !at.After(now):
		return at, games.Refuse("%s has passed in this server's time zone, which is %s. Give a later time for `starts`.", games.Quote(text), games.Quote(now.Location().String()))
	case at.Sub(now) > furthestStart:
		return at, games.Refuse("A tournament starts within %d days. Give an earlier time for `starts`.", int(furthestStart/day))
	}
	return at, nil
}

func parseMoment(text string, now time.Time) (time.Time, bool) {
	parts := moment.FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}, false
	}
	name, minutes, half := parts[1], parts[3], parts[4]
	hour, _ := strconv.Atoi(parts[2]) // the pattern lets only digits through
	minute, _ := strconv.Atoi(minutes)
	// A bare number could as well be minutes from now.
	if minutes == "" && half == "" || hour > 23 || minute > 59 || half != "" && (hour < 1 || hour > 12) {
		return time.Time{}, false
	}
	switch half {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	on := func(date time.Time, daysLater int) time.Time {
		return time.Date(date.Year(), date.Month(), date.Day()+daysLater, hour, minute, 0, 0, now.Location())
	}
	if date, err := time.Parse(time.DateOnly, name); err == nil {
		return on(date, 0), true
	}
	switch name {
	case "today", "tonight":
		return on(now, 0), true
	case "tomorrow":
		return on(now, 1), true
	}
	for days := range 8 {
		weekday := strings.ToLower(((now.Weekday() + time.Weekday(days)) % 7).String())
		if at := on(now, days); at.After(now) && (name == "" || name == "at" || len(name) >= 3 && strings.HasPrefix(weekday, name)) {
			return at, true
		}
	}
	return time.Time{}, false
}

// nextWeekly is the first time after another that has first's weekday and time of
// day in its zone, whatever daylight saving has done since.
func nextWeekly(first, after time.Time) time.Time {
	for weeks := 1; ; weeks++ {
		if at := first.AddDate(0, 0, 7*weeks); at.After(after) {
			return at
		}
	}
}
