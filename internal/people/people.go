// Package people keeps what people and servers have chosen: names, profiles,
// blocks and settings.
package people

import (
	"sync/atomic"

	"github.com/parlor/parlor/storage"
)

// Directory reads and changes names, profiles, blocks and settings in the store.
// It is safe for concurrent use.
type Directory struct {
	Store storage.Store
	// BotName is the bot's own name, which nobody may choose.
	BotName string

	// checked has hashes of the names that Refresh has lately compared with the store.
	checked [1 << 14]atomic.Uint64
}
