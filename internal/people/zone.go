package people

import (
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a container may have no zones of its own
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// MaxZoneName is the length of what can be typed for a time zone.
const MaxZoneName = 60

// zoneNames has a line for each IANA zone, since package time cannot list them.
//
//go:generate sh -c "unzip -Z1 $GOROOT/lib/time/zoneinfo.zip | grep / | LC_ALL=C sort > zones.txt"
//go:embed zones.txt
var zoneNames string

// zoneAliases has what people say for a zone that is named otherwise. An abbreviation
// stands for the place, summer time included, as it does in speech.
var zoneAliases = map[string]string{
	"America/New_York":    "et est edt eastern washington boston miami atlanta",
	"America/Chicago":     "ct cst cdt central dallas houston",
	"America/Denver":      "mt mst mdt mountain",
	"America/Los_Angeles": "pt pst pdt pacific sanfrancisco seattle",
	"America/Sao_Paulo":   "brt riodejaneiro brasilia",
	"Asia/Kolkata":        "india delhi newdelhi mumbai bengaluru bangalore",
	"Asia/Seoul":          "kst",
	"Asia/Shanghai":       "china beijing",
	"Asia/Tokyo":          "jst japan osaka",
	"Australia/Sydney":    "aest aedt",
	"Europe/Athens":       "eet eest",
	"Europe/Berlin":       "cet cest munich hamburg",
	"Europe/London":       "bst uk",
	"Europe/Moscow":       "msk",
}

// Zone is the time zone in which a server schedules its events. It is UTC unless an
// admin has set another. Its String is fit to show.
func Zone(s records.Settings) *time.Location {
	if zone, ok := fixedZone(s.TimeZone); ok {
		return zone
	}
	zone, err := time.LoadLocation(s.TimeZone)
	if err != nil {
		return time.UTC
	}
	return zone
}

// SetZone sets the time zone from what an admin typed: an IANA name, its city, a common
// abbreviation, or an offset from UTC.
func SetZone(typed string) Change {
	return func(_ *records.Tx, s *records.Settings) error {
		name, ok := findZone(typed)
		if !ok {
			return games.Refuse("I know no time zone called %s. Type the nearest capital or big city in English, such as `Berlin` or `New York`, or an offset such as `UTC+2`.",
				markup.Code(markup.Clip(typed, MaxZoneName)))
		}
		s.TimeZone = name
		return nil
	}
}

// findZone returns the name to store, which is empty for UTC.
func findZone(typed string) (name string, ok bool) {
	if zone, ok := fixedZone(typed); ok {
		if zone == time.UTC {
			return "", true
		}
		return zone.String(), true
	}
	wanted := zoneKey(typed)
	if wanted == "" {
		return "", false
	}
	for name, aliases := range zoneAliases {
		if slices.Contains(strings.Fields(aliases), wanted) {
			return name, true
		}
	}
	for name := range strings.FieldsSeq(zoneNames) {
		if zoneKey(name) == wanted || zoneKey(path.Base(name)) == wanted && namesPlace(name) {
			return name, true
		}
	}
	return "", false
}

// namesPlace says whether the last part of a zone's name makes sense alone.
func namesPlace(name string) bool {
	vague := []string{"North", "South", "East", "West", "General", "Continental", "Center"}
	return !strings.HasPrefix(name, "Etc/") && !slices.Contains(vague, path.Base(name))
}

// zoneKey drops case, accents, spaces and punctuation, but for the sign of a number.
func zoneKey(name string) string {
	signed := strings.ContainsAny(name, "0123456789")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || signed && (r == '+' || r == '-') {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}

var offsetSyntax = regexp.MustCompile(`^(?:utc|gmt)?([-+−])(\d\d??)(?::?(00|30|45))?$`)

// fixedZone reads "UTC", or an offset such as "UTC+2", "gmt -3:30" or "+0545".
func fixedZone(typed string) (*time.Location, bool) {
	typed = strings.ToLower(strings.Join(strings.Fields(typed), ""))
	if typed == "utc" || typed == "gmt" {
		return time.UTC, true
	}
	parts := offsetSyntax.FindStringSubmatch(typed)
	if parts == nil {
		return nil, false
	}
	hours, _ := strconv.Atoi(parts[2])
	minutes, _ := strconv.Atoi(parts[3]) // none is 0
	name, offset := fmt.Sprintf("UTC+%d", hours), hours*60+minutes
	if parts[1] != "+" {
		name, offset = fmt.Sprintf("UTC-%d", hours), -offset
	}
	if minutes > 0 {
		name += ":" + parts[3]
	}
	if offset == 0 {
		return time.UTC, true
	}
	return time.FixedZone(name, offset*60), offset >= -12*60 && offset <= 14*60
}
