package bot

import (
	"context"
	"fmt"

	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/pieces"
)

// wirePieces has the games' pieces uploaded in the background, unless boards are to be plain.
func (s *service) wirePieces(ctx context.Context, artist *board.Artist) error {
	if s.cfg.Boards.Style == config.PlainBoards {
		return nil
	}
	s.pieces = pieces.New(s.hosted, s.log)
	artist.Pieces = s.pieces.Of
	s.client.OnEmojiRefused(s.pieces.Refused)
	s.workers = append(s.workers, func(ctx context.Context) { s.pieces.Run(ctx, s.client, s.clock) })
	if s.installEmoji == nil {
		return nil
	}
	if err := s.pieces.Install(s.installEmoji); err != nil {
		return fmt.Errorf("draw the pieces: %w", err)
	}
	return s.pieces.Sync(ctx, s.client)
}
