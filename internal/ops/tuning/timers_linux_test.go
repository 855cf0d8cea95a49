package tuning

import (
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestEveryThreadGetsSlackUnlessOneWasChosen(t *testing.T) {
	const chosen = 7 * time.Microsecond
	for before, want := range map[time.Duration]time.Duration{usualSlack: slack, chosen: chosen} {
		if _, _, err := syscall.AllThreadsSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(before), 0); err == unix.ENOTSUP {
			t.Skip("a build with cgo, such as the race detector's, cannot set the slack")
		}
		relaxTimers()
		onManyThreads(func() {
			if got, err := timerSlack(); got != want {
				t.Errorf("from %v, a thread's slack is %v (%v), want %v", before, got, err, want)
			}
		})
	}
}
