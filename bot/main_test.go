package bot

import (
	"flag"
	"testing"
)

func TestMain(m *testing.M) {
	// These tests mostly wait on sockets and timers, so more can run than there are cores.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	m.Run()
}
