package bot

import (
	"github.com/parlor/parlor/internal/play/queue"
	"github.com/parlor/parlor/internal/wiring"
)

func (s *service) wireQueue(parts *wiring.Parts) {
	parts.Queue = &queue.Service{}
}
