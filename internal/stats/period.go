package stats

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Period is the stretch of time that a leaderboard covers.
type Period string

// The periods, beside those of [SeasonPeriod]. Months and weeks are those of UTC,
// and a week starts on Monday.
const (
	AllTime   Period = "all"
	Month     Period = "month"
	Week      Period = "week"
	LastMonth Period = "last-month"
	LastWeek  Period = "last-week"
)

// SeasonPeriod is the period of a server's season.
func SeasonPeriod(number int) Period { return Period("s" + strconv.Itoa(number)) }

// Season is the number of the period's season, or 0 if it is not one.
func (p Period) Season() int {
	if n, err := strconv.Atoi(strings.TrimPrefix(string(p), "s")); err == nil && n > 0 && p == SeasonPeriod(n) {
		return n
	}
	return 0
}

// span names the stretch that the period stands for at a time. No two periods have
// the same span at once.
func (p Period) span(t time.Time) string {
	switch t = t.UTC(); p {
	case Month:
		return t.Format("2006-01")
	case LastMonth:
		return Month.span(t.AddDate(0, 0, -t.Day()))
	case Week:
		year, week := t.ISOWeek()
		return fmt.Sprintf("%d-W%02d", year, week)
	case LastWeek:
		return Week.span(t.AddDate(0, 0, -7))
	}
	return string(p)
}
