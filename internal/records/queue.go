package records

var queueKinds = []kind{
	record[*Ticket]("ticket/*"),
	record[[]string]("user/*/tickets"),
	record[[]string]("guild/*/queue/*"),
	record[[]string]("queue/*"),
	record[Instant]("guild/*/queue-ping"),
}

// TendTicket is the chore that pairs, expires, shows and deletes the [Ticket]
// whose id is its subject.
const TendTicket ChoreKind = "ticket"

// Ticket is a person's place in the queue. Its times are Unix time, since nobody
// goes on waiting through an outage.
type Ticket struct {
	ID    string      `json:"id"`
	State TicketState `json:"state"`
	Terms Terms       `json:"terms"`
	// Side is who waits, and where. Once they have deleted their data it is empty.
	Side Side `json:"side"`
	// Rating is theirs in their own server, as it was when they joined.
	Rating int `json:"rating,omitempty"`
	// Everywhere is set if they may be paired with someone in another server.
	Everywhere bool `json:"everywhere,omitempty"`
	// Card is the waiting card. Its Rev stays 0 for someone who is paired at once.
	Card Board `json:"card"`
	// Ping is the role that the card's channel is owed a ping of. Pinged stays set.
	Ping   string `json:"ping,omitempty"`
	Pinged bool   `json:"pinged,omitempty"`
	// Meanwhile is the latest match against the bot that was started from the card,
	// and Match the one that the wait ended in.
	Meanwhile string `json:"meanwhile,omitempty"`
	Match     string `json:"match,omitempty"`

	Since Instant `json:"since"`
	// Expires is when the wait ends and, after that, when the ticket is deleted.
	Expires Instant `json:"expires"`
	// Wake is the time of the ticket's chore.
	Wake Instant `json:"wake"`
}

// TicketState says whether a person still waits, or why not.
type TicketState string

// The states.
const (
	TicketWaiting TicketState = "waiting"
	TicketPaired  TicketState = "paired"
	TicketLeft    TicketState = "left"
	TicketExpired TicketState = "expired"
	TicketMoved   TicketState = "moved"   // to another channel
	TicketPlaying TicketState = "playing" // another of their tickets led to a live match
	TicketBarred  TicketState = "barred"  // by the server's rules, or a limit
)

// TicketKey holds a ticket.
func TicketKey(id string) Key[*Ticket] { return Key[*Ticket]("ticket/" + id) }

// UserTickets lists all of a person's stored tickets.
func UserTickets(user string) List { return List(UserPrefix(user) + "tickets") }

// GuildQueues starts the key of each [Ticket.Queue] of a server.
func GuildQueues(guild string) string { return GuildPrefix(guild) + "queue/" }

// Queue lists the tickets that wait for the same match in the ticket's server.
func (t *Ticket) Queue() List { return List(GuildQueues(t.Card.Guild) + t.wish()) }

// SharedQueue lists those that wait for it everywhere.
func (t *Ticket) SharedQueue() List { return List("queue/" + t.wish()) }

func (t *Ticket) wish() string {
	pace := "live"
	if t.Terms.Slow {
		pace = "slow"
	}
	return t.Terms.Game + ":" + t.Terms.Variant + ":" + pace
}

// Owes says whether the card is out of date or a ping unsent.
func (t *Ticket) Owes() bool { return t.Card.Shown < t.Card.Rev || t.Ping != "" }

// QueuePingKey holds when a server's queue role was last pinged, in Unix time.
func QueuePingKey(guild string) Key[Instant] { return Key[Instant](GuildPrefix(guild) + "queue-ping") }
