package match

import (
	"time"

	"github.com/parlor/parlor/internal/records"
)

// PuzzleGrace is [records.PuzzleGrace].
const PuzzleGrace = records.PuzzleGrace

// PuzzleCloses is [records.PuzzleCloses].
func PuzzleCloses(t time.Time) time.Time { return records.PuzzleCloses(t) }
