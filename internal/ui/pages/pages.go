// Package pages draws what is not a match: stats, leaderboards and history.
package pages

import (
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/storage"
)

// Pages reads and draws. It writes nothing.
type Pages struct {
	Store   storage.Store
	Catalog catalog.Catalog
	Clock   clock.Clock
}
