package bot

import (
	"flag"
	"testing"

	"github.com/parlor/parlor/internal/locale"
)

func TestMain(m *testing.M) {
	// These tests mostly wait on sockets and timers, so more can run than there are cores.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	// Otherwise every start of the bot would read each language's file again.
	for _, l := range locale.Translated {
		l.Printer()
	}
	m.Run()
}
