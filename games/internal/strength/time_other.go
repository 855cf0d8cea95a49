//go:build !unix

package strength

import "time"

// processorTime is the time of day here, so an idle machine gives the truest figures.
func processorTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
