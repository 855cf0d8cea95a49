package match

import (
	"bytes"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

const (
	// largeRecord is the size from which a match is worth keeping decoded. It takes
	// about a hundred voters.
	largeRecord = 4 << 10
	keptDecoded = 32
)

// decodedMatches keeps the latest few large matches as they were decoded, since each of a
// crowd's answers reads its match. The store is still read every time, and a match is
// used only if its record is the same to the byte.
type decodedMatches struct{ byID *lru.Cache[string, Scene] }

func newDecodedMatches() (decodedMatches, error) {
	byID, err := lru.New[string, Scene](keptDecoded)
	return decodedMatches{byID}, err
}

func (d decodedMatches) keep(scene Scene) {
	if len(scene.stored) >= largeRecord && scene.Round != nil {
		d.byID.Add(scene.Match.ID, scene)
	}
}

// find returns a match that is for reading only, apart from its turns, or nil.
func (d decodedMatches) find(id string, stored []byte) (*records.Match, games.Round) {
	if len(stored) < largeRecord {
		return nil, nil
	}
	scene, ok := d.byID.Get(id)
	if !ok || !bytes.Equal(scene.stored, stored) {
		return nil, nil
	}
	m := *scene.Match
	m.Turns = slices.Clone(m.Turns)
	return &m, scene.Round
}
