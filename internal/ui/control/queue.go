package control

// The verbs of a waiting card.
const (
	// Queue joins a queue. Its arguments are the pace, [Everywhere] or anything else,
	// and the game with its variant.
	Queue = "queue"
	// Unqueue and Meanwhile take a ticket's id.
	Unqueue   = "queue-leave"
	Meanwhile = "queue-bot"
)

// Everywhere marks a [Queue] that reaches other servers.
const Everywhere = "everywhere"
