// Package delivery answers interactions, and keeps messages up to date.
//
// A [Subject] is anything that has a revision and can be drawn as a message. A
// click is answered with its subject in one call. Any other subject that is out
// of date gets a worker, which draws the latest revision. No drawing is queued,
// so a burst of changes becomes one edit.
//
// One rule makes messages converge, within a process and between processes:
// whoever has painted a subject then reads its revision, and paints again if that
// has moved on or the outcome is unknown. What is known to be shown is stored a
// little later, off the click's path. Until then the subject's owner must keep a
// stored wake-up, so that another process takes over after a crash.
//
// Of two messages for one subject the newer counts. The older is deleted by
// whoever learns of both. So a person also keeps only one private message about a
// place: the one that they used last.
//
// The decisions are in state.go and backlog.go, which do no I/O and read no clock.
package delivery

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/chat"
)

// ErrGone is what [Subject.Load] returns when there is nothing to show any more.
var ErrGone = errors.New("the subject is gone")

// Place names a subject: what it is about, and where it is shown. Once someone
// has acted on a topic, all of its subjects skip the backlog for a while.
type Place struct{ Topic, Channel string }

// Subject is something that is shown as one message. Its type must be comparable.
type Subject interface {
	Place() Place
	// Load reads the latest revision.
	Load(context.Context) (Snapshot, error)
	// Record stores a receipt. If the store and the receipt name different
	// messages it keeps the newer, and returns the other for deletion.
	Record(context.Context, Receipt) (surplus string, err error)
	// ChannelGone is called when Discord says that the channel no longer exists.
	ChannelGone(context.Context) error
}

// Unique is a subject that had better be missing than be posted twice. Each
// attempt to post it is stored first, and one whose outcome is unknown is
// repeated only while Discord can still recognise the repeat.
type Unique interface {
	Subject
	// Claim stores the time of an attempt, unless an earlier one is stored. It
	// returns that earlier time, or the zero time.
	Claim(ctx context.Context, now time.Time) (earlier time.Time, err error)
	// Release forgets the stored attempt, which is known to have posted nothing.
	Release(context.Context) error
}

// Snapshot is a subject at one revision.
type Snapshot struct {
	Subject Subject
	// Rev counts from 1, and rises with every change to what Draw returns.
	Rev    int
	Stored Progress
	Draw   func() chat.Message
	// Current says whether Rev is still the latest revision.
	Current func(context.Context) (bool, error)
	// Confirm, if set, stands for the receipt that Rev is on the stored message, and costs
	// much less. It does not block.
	Confirm func()
	// Notices are the new messages that the channel is owed besides.
	Notices []Notice
	// Stale has the messages of fleeting notices that are now to be deleted.
	Stale []string
	// Gist, if set, stands for the drawing. A revision with the gist that is on the
	// message is not painted.
	Gist string
	// Stage, on a public subject, changes with all that a private one with a Gist can show.
	// A private subject that has the same stage is not even loaded for a new revision.
	Stage string
	// Fleeting says that a private message would mislead once it is no longer redrawn.
	// It is deleted before its token ends, or the process does.
	Fleeting bool
	// Final says that no later revision is expected, so nobody is kept waiting.
	Final bool
	// Awaited says that its owner waits for the receipt, which is then stored at once.
	Awaited bool
	// Optional says that the subject is not worth a new message if it has none.
	Optional bool
	// TokensOnly says that the bot is a guest in the channel, and makes no call to it.
	TokensOnly bool
	// Hidden, if set, draws what takes the place of a reply that Discord has made private.
	// The subject then stays where it was. Without it, such a reply will do.
	Hidden func() chat.Message
}

// Progress is how far a subject's delivery has come.
type Progress struct {
	// Message is empty until one is known to be posted.
	Message string
	// Shown is the revision on the message. With Missed, it is the revision that
	// was given up on because the bot had no access.
	Shown  int
	Missed bool
}

// Receipt says what a channel is no longer owed.
type Receipt struct {
	Progress
	// Notices are the ids of those that were sent or given up on.
	Notices []string
	// Posted has the messages of those that are fleeting, by the notice's id, and
	// Deleted the stale ones that were deleted or given up on.
	Posted  map[string]string
	Deleted []string
}

// Notice is a message that is posted once and never edited.
type Notice struct {
	// ID is unique, and keeps a repeated attempt from posting twice.
	ID   string
	Draw func() chat.Message
	// Fleeting has its message named in the receipt, for [Snapshot.Stale].
	Fleeting bool
}
