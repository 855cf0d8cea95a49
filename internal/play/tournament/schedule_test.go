package tournament

import (
	"testing"
	"time"
)

func berlin(t *testing.T, text string) time.Time {
	t.Helper()
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	at, err := time.ParseInLocation("2006-01-02 15:04", text, zone)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestStartsAreReadInTheServersZone(t *testing.T) {
	now := berlin(t, "2027-03-26 18:00") // a Friday, and the clocks go forward on Sunday
	for text, want := range map[string]string{
		"30m": "2027-03-26 18:30", "in 1h 30m": "2027-03-26 19:30", "2d": "2027-03-28 19:00",
		"20:00": "2027-03-26 20:00", "at 8pm": "2027-03-26 20:00", "17.45": "2027-03-27 17:45", "12am": "2027-03-27 00:00",
		"fri 20:00": "2027-03-26 20:00", "Friday, 6 PM": "2027-04-02 18:00", "sun at 12pm": "2027-03-28 12:00", "thurs 9:05am": "2027-04-01 09:05",
		"tonight 9pm": "2027-03-26 21:00", "tomorrow 20:00": "2027-03-27 20:00", "2027-04-10 20:00": "2027-04-10 20:00",
		"sun 2:30": "2027-03-28 03:30", // that hour is skipped
	} {
		if got, err := parseStart(text, now); err != nil || !got.Equal(berlin(t, want)) {
			t.Errorf("%q is %v, want %s: %v", text, got, want, err)
		}
	}
	for _, text := range []string{"", "20", "0m", "fri", "24:00", "20:60", "13pm", "t 20:00", "today 9:00", "2027-02-30 20:00", "2026-01-01 20:00", "61d"} {
		if got, err := parseStart(text, now); err == nil {
			t.Errorf("%q is taken as %v", text, got)
		}
	}
}

func TestAWeeklyStartKeepsItsTimeOfDay(t *testing.T) {
	for _, c := range []struct{ first, after, want string }{
		{"2027-03-26 20:00", "2027-03-26 20:00", "2027-04-02 20:00"},
		{"2027-03-26 20:00", "2027-10-29 23:00", "2027-11-05 20:00"},
		{"2027-03-21 02:30", "2027-03-28 04:00", "2027-04-04 02:30"},
	} {
		if got := nextWeekly(berlin(t, c.first), berlin(t, c.after)); !got.Equal(berlin(t, c.want)) {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}
