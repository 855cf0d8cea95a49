// Package seeded makes a package's property tests draw the same cases in every run.
package seeded

import (
	"flag"
	"os"
	"strconv"
	"testing"
)

// Main is the TestMain of a package that uses rapid, with this many cases for each
// property. The flags -rapid.seed and -rapid.checks can still ask for others.
func Main(m *testing.M, checks int) {
	for name, value := range map[string]string{"rapid.seed": "15", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
