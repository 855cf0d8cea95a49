// Package testset reads Pascal Pons' sets of solved positions, for tests.
package testset

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Names lists the sets, from the end of the game to its start.
func Names() []string { return []string{"Test_L3_R1", "Test_L2_R1", "Test_L1_R1"} }

// Solved is the columns played, and the score for the player to move.
type Solved struct {
	Moves string
	Score int
}

// Read reads a set from the folder in PARLOR_TEST_DATA. Without one it skips the
// test, except in CI.
func Read(t testing.TB, name string) []Solved {
	t.Helper()
	folder := os.Getenv("PARLOR_TEST_DATA")
	if folder == "" && os.Getenv("CI") == "" {
		t.Skip("PARLOR_TEST_DATA does not name a folder with the solved positions")
	}
	data, err := os.ReadFile(filepath.Join(folder, "connect4", name))
	if err != nil {
		t.Fatalf("read the solved positions under PARLOR_TEST_DATA: %v", err)
	}
	const size = 1000
	fields := strings.Fields(string(data))
	if len(fields) != 2*size {
		t.Fatalf("%s does not have %d lines of moves and a score", name, size)
	}
	var set []Solved
	for pair := range slices.Chunk(fields, 2) {
		score, err := strconv.Atoi(pair[1])
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		set = append(set, Solved{pair[0], score})
	}
	return set
}
