package people

import (
	"time"
	_ "time/tzdata" // a container may have no zones of its own

	"github.com/parlor/parlor/internal/records"
)

// Zone is the time zone in which a server schedules its events. It is UTC unless an
// admin has set another.
func Zone(s records.Settings) *time.Location {
	zone, err := time.LoadLocation(s.TimeZone)
	if err != nil {
		return time.UTC
	}
	return zone
}
