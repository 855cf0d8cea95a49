package privacy

import (
	"context"
	"encoding/json"
	"errors"
)

// Holder is a feature that keeps data which the keys of a person or a server do
// not lead to. Each method is called again after a failure or a crash.
type Holder interface {
	// ExportPerson returns what is kept about a person, or nil.
	ExportPerson(ctx context.Context, user string) (json.RawMessage, error)
	// ErasePerson runs before the person leaves their matches, and before the keys
	// under their prefix go.
	ErasePerson(ctx context.Context, user string) error
	// LeaveServer ends what is under way in a server that has removed the bot. It
	// runs once more before the keys under that server's prefix go.
	LeaveServer(ctx context.Context, guild string) error
}

func (s *Service) eachHolder(do func(name string, h Holder) error) (err error) {
	for name, h := range s.Holders {
		err = errors.Join(err, do(name, h))
	}
	return err
}

func (s *Service) leaveServer(ctx context.Context, guild string) error {
	return s.eachHolder(func(_ string, h Holder) error { return h.LeaveServer(ctx, guild) })
}
