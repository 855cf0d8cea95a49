package tuning

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Linux may end a thread's sleep late by the thread's slack. While there is any work, the
// runtime's monitor sleeps for 20 µs at a time, and with the usual slack its waking is a
// tenth of a busy bot's CPU. Go's own timers are no finer than a millisecond there.
const (
	usualSlack = 50 * time.Microsecond
	slack      = 500 * time.Microsecond
)

// relaxTimers gives every thread more slack, unless whoever started the process has chosen one.
func relaxTimers() {
	if now, err := timerSlack(); err == nil && now == usualSlack {
		// A build with cgo refuses this, and runs as before.
		_, _, _ = syscall.AllThreadsSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(slack), 0)
	}
}

// timerSlack is the calling thread's.
func timerSlack() (time.Duration, error) {
	nanoseconds, err := unix.PrctlRetInt(unix.PR_GET_TIMERSLACK, 0, 0, 0, 0)
	return time.Duration(nanoseconds), err
}
