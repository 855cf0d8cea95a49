package people

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/records"
)

func TestZonesAreTypedForgivingly(t *testing.T) {
	summer := time.Date(2027, time.July, 1, 12, 0, 0, 0, time.UTC)
	for typed, want := range map[string]string{
		"Europe/Berlin": "Europe/Berlin 14:00", " EUROPE / berlin ": "Europe/Berlin 14:00", "berlin": "Europe/Berlin 14:00",
		"new york": "America/New_York 08:00", "São Paulo": "America/Sao_Paulo 09:00", "port au prince": "America/Port-au-Prince 08:00",
		"EST": "America/New_York 08:00", "New Delhi": "Asia/Kolkata 17:30", "Etc/GMT+2": "Etc/GMT+2 10:00", "etc/gmt-2": "Etc/GMT-2 14:00",
		"UTC+2": "UTC+2 14:00", "gmt − 3:30": "UTC-3:30 08:30", "+0545": "UTC+5:45 17:45", "+530": "UTC+5:30 17:30", "-10": "UTC-10 02:00",
		"utc": "UTC 12:00", "GMT+0": "UTC 12:00",
	} {
		s := records.Settings{TimeZone: "Asia/Tokyo"}
		err := SetZone(typed)(nil, &s)
		if got := Zone(s).String() + summer.In(Zone(s)).Format(" 15:04"); err != nil || got != want {
			t.Errorf("%q gives %q (%v), want %q", typed, got, err, want)
		}
	}
	for _, typed := range []string{"", " ", "/", "Local", "Europe", "west", "Atlantis", "UTC+15", "UTC-13", "UTC+2:10", "2", "../../etc/passwd"} {
		var s records.Settings
		if err := SetZone(typed)(nil, &s); err == nil {
			t.Errorf("%q is taken for %q", typed, s.TimeZone)
		}
	}
}

func TestEveryListedZoneLoadsAndIsFoundByItsName(t *testing.T) {
	names := strings.Fields(zoneNames)
	for name := range zoneAliases {
		names = append(names, name)
	}
	for _, name := range names {
		found, _ := findZone(strings.ToLower(name))
		if got := Zone(records.Settings{TimeZone: found}).String(); got != name {
			t.Errorf("%s gives %s", name, got)
		}
	}
}
