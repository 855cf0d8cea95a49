package delivery

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/chat"
)

const (
	// TokenLife is how long a token is used, which leaves a minute for a call to arrive.
	TokenLife = chat.TokenLife - time.Minute
	// nonceLife is safely within the "few minutes" for which Discord knows a nonce.
	nonceLife = 150 * time.Second
	// blockFor is how long the channel route is left alone after a refusal, unless
	// an interaction shows that access is back. Too many refusals get the bot's
	// address banned.
	blockFor = 10 * time.Minute
	// editGap is the least time between a worker's paints, which keeps a message
	// within its channel's limit of about five edits in five seconds.
	editGap = 1500 * time.Millisecond
)

// token is an interaction's. It is never stored.
type token struct {
	value string
	until time.Time
	// followUp is the message that the token edits, unless that is its first reply.
	followUp string
	// left counts down the follow-ups that it may still post, where Discord limits them.
	left *atomic.Int32
}

// spend uses up a follow-up, and says whether there was one.
func (t token) spend() bool { return t.left == nil || t.left.Add(-1) >= 0 }

// at returns the token while it lives, and otherwise the zero token.
func (t token) at(now time.Time) token {
	if now.Before(t.until) {
		return t
	}
	return token{}
}

// handle leads to a message: by its id, by a token that can edit it, or by the
// nonce that it was posted under.
type handle struct {
	id     string
	editor token
	nonce  string
}

// state is what this process knows of a subject beyond what is stored.
type state struct {
	// private is set for a message that only its token reaches. Nothing is stored
	// of it, and it is never posted again.
	private bool
	// tokensOnly is the snapshots'.
	tokensOnly bool
	// eager is set if every revision that is loaded is owed.
	eager bool
	// fleeting and stage are the latest snapshot's, and gist that of the drawing on the message.
	fleeting    bool
	stage, gist string

	// message is the newest that this process knows of, and recorded says whether
	// the store names it.
	message  string
	recorded bool
	// shown is the revision on the message, and missed the latest that was given up
	// on. owed is the latest that this process has been asked to show: a later one
	// is the business of whoever made it.
	shown, missed, owed int
	// confirmed is the latest revision whose receipt went through [Snapshot.Confirm].
	confirmed int
	// dirty is set when the message may not show what shown says.
	dirty bool
	// unnamed has the calls that may have posted the subject, though Discord did
	// not say so. Posting it another way could double it.
	unnamed []handle
	// trash has the messages to delete, and discarded is the last to be put there
	// or found gone.
	trash     []handle
	discarded string
	// notices is set while any are owed, and told has those that are sent but not
	// yet recorded.
	notices bool
	told    []string
	// posted and removed are the rest of the next receipt. noticeEditors has the tokens
	// of the fleeting notices that went out as follow-ups, by message.
	posted        map[string]string
	removed       []string
	noticeEditors map[string]token

	// editor can edit the message, and poster can post in the channel.
	editor, poster token
	// blocked is until when the channel route is left alone, and nextPaint is when
	// a worker may paint again.
	blocked, nextPaint time.Time

	// answering counts the interactions that are being answered with the subject.
	answering int
	// wanted is set while a worker has another look to take.
	wanted bool
	// final says that no later revision is expected, and ended that there is
	// nothing left to paint.
	final, ended bool
}

// learn takes in what is stored.
func (s *state) learn(snap Snapshot) {
	stored := snap.Stored
	s.tokensOnly, s.stage = snap.TokensOnly, snap.Stage
	if s.final, s.fleeting = snap.Final, snap.Fleeting; s.eager {
		s.owed = max(s.owed, snap.Rev)
	}
	if chat.Newer(stored.Message, s.message) {
		// Whoever posted the newer message has deleted any that the store had named.
		if !s.recorded {
			s.discard(s.message, s.editor)
		}
		s.message, s.shown, s.missed, s.editor = stored.Message, 0, 0, token{}
	}
	switch {
	case stored.Message != s.message:
	case stored.Missed:
		s.missed, s.recorded = max(s.missed, stored.Shown), true
	default:
		s.shown, s.recorded = max(s.shown, stored.Shown), true
	}
}

// owe takes in a revision to show, and says whether there is anything to send.
func (s *state) owe(snap Snapshot) bool {
	s.owed, s.final = max(s.owed, snap.Rev), snap.Final
	s.notices = !s.private && len(snap.Notices)+len(snap.Stale) > 0
	return s.notices || max(s.shown, s.missed) < s.owed
}

// heardFrom takes in an answered interaction in the channel. It is a new chance
// for a revision that was given up on.
func (s *state) heardFrom(now time.Time, poster token, channelOpen bool) {
	s.poster, s.blocked = poster, time.Time{}
	if !channelOpen {
		s.blocked = now.Add(blockFor)
	}
	s.dirty = s.dirty || s.shown < s.missed
}

// workerCanEdit says whether a worker can be expected to redraw a message.
func (s *state) workerCanEdit(now time.Time, message string, channelOpen bool) bool {
	return message == s.message && s.shown >= s.missed && (channelOpen || s.editor.at(now).value != "")
}

// usesChannel says whether a worker would call with the bot's own token, and so
// compete for its global limit.
func (s *state) usesChannel(now time.Time) bool {
	return !s.private && !s.tokensOnly && (s.notices || s.editor.at(now).value == "")
}

// expired says whether the state holds nothing of use any more.
func (s *state) expired(now time.Time) bool {
	return now.After(s.editor.until) && now.After(s.poster.until) && now.After(s.blocked)
}

// step is what a worker does next.
type step int

const (
	stepYield    step = iota // leave the subject to an answer, or for good
	stepWait                 // look again at nextPaint
	stepIdentify             // learn what the unnamed calls have posted
	stepPaint                // paint, and then settle
	stepSettle               // only send the notices, and record
)

// next decides what a worker does with the snapshot that it has just loaded.
func (s *state) next(now time.Time, snap Snapshot) step {
	if s.learn(snap); snap.Gist != "" && snap.Gist == s.gist {
		s.shown = max(s.shown, snap.Rev)
	}
	// A revision that has come to be owed since the load has asked for another look.
	behind := s.dirty || max(s.shown, s.missed) < min(s.owed, snap.Rev) || len(s.unnamed) > 0
	switch {
	case s.ended:
		return stepYield
	case s.answering > 0:
		s.wanted = true
		return stepYield
	case !behind:
		return stepSettle
	case now.Before(s.nextPaint):
		s.wanted = true
		return stepWait
	case len(s.unnamed) > 0:
		// That can take long, so the subject is then loaded afresh.
		s.dirty, s.wanted = true, true
		return stepIdentify
	case snap.Rev < s.shown:
		// An answer has painted a later revision since this one was loaded.
		s.retryLater(now)
		return stepWait
	}
	s.dirty = false
	return stepPaint
}

// reported says whether whoever made a revision is done with it. Until then its notices
// wait, since an answer may be about to replace the message that they link to.
func (s *state) reported(snap Snapshot) bool { return snap.Rev <= max(s.owed, s.shown) }

func (s *state) retryLater(now time.Time) { s.wanted, s.nextPaint = true, now.Add(editGap) }

// route returns the ways to the message that are open now.
func (s *state) route(now time.Time) route {
	r := route{message: s.message, editor: s.editor.at(now)}
	if !s.private {
		r.poster, r.channelOpen = s.poster.at(now), !s.tokensOnly && now.After(s.blocked)
	}
	return r
}

// outcome is how a paint ended.
type outcome struct {
	// handle is the message that was painted. With no id, an editor or a nonce
	// leads to a message that may have been posted.
	handle
	rev  int
	gist string
	// done says that the revision needs no other attempt, and denied that this is
	// because the bot has no access.
	done, denied bool
	// current says that rev was still the latest after the paint had landed.
	current bool
	// gone is a message that was found deleted, and spent a token that must not
	// post again, since its follow-up may have arrived.
	gone, spent string
}

// painted takes in the outcome of a worker's paint.
func (s *state) painted(now time.Time, from route, o outcome) {
	s.nextPaint = now.Add(editGap)
	if o.gone != "" {
		s.discarded = o.gone
	}
	if o.spent == s.poster.value {
		s.poster = token{}
	}
	switch {
	case o.nonce != "":
		s.unnamed = append(s.unnamed, o.handle)
	case o.denied:
		s.missed, s.ended = max(s.missed, o.rev), s.private
		if now.After(s.blocked) {
			s.blocked = now.Add(blockFor)
		}
	case o.done && (o.id != from.message || o.id == s.message):
		s.found(o.handle, o.rev)
		s.gist = o.gist
	}
	s.dirty = s.dirty || !o.current
	s.wanted = s.wanted || s.dirty
}

// beginAnswer takes in that an interaction is about to be answered with the
// subject. A click shows where the message is, even if the answer then fails.
func (s *state) beginAnswer(snap Snapshot, clicked string) {
	s.answering++
	if s.learn(snap); s.message == "" && clicked != "" {
		s.message, s.recorded = clicked, false
	}
}

// endAnswer takes in the outcome of an answer, and says whether a worker is
// needed at once.
func (s *state) endAnswer(o outcome) bool {
	s.answering--
	switch {
	case o.id != "":
		s.found(o.handle, o.rev)
		s.nextPaint, s.gist = time.Time{}, o.gist
	case o.editor.value != "":
		s.unnamed = append(s.unnamed, o.handle)
	}
	s.dirty = s.dirty || !o.current
	return s.dirty || s.wanted || !s.recorded && !s.private
}

// identified takes in what the oldest unnamed call posted, if anything.
func (s *state) identified(id string) {
	editor := s.unnamed[0].editor
	if s.unnamed = s.unnamed[1:]; id != "" {
		s.found(handle{id: id, editor: editor}, 0)
	}
}

// found takes in that a message exists and shows a revision.
func (s *state) found(h handle, rev int) {
	switch {
	case h.id == s.message:
		if s.shown = max(s.shown, rev); h.editor.value != "" {
			s.editor = h.editor
		}
	case chat.Newer(h.id, s.message):
		s.discard(s.message, s.editor)
		s.message, s.shown, s.missed, s.editor, s.recorded = h.id, rev, 0, h.editor, false
	default:
		// An older copy is still there. The newer may have been deleted, and painting
		// it will tell.
		s.discarded, s.dirty = "", true
		s.discard(h.id, h.editor)
	}
}

func (s *state) discard(message string, editor token) {
	if message != "" && message != s.discarded {
		s.discarded, s.trash = message, append(s.trash, handle{id: message, editor: editor})
	}
}

// unsent returns the notices that have yet to be sent.
func (s *state) unsent(notices []Notice) []Notice {
	return slices.DeleteFunc(slices.Clone(notices), func(n Notice) bool { return slices.Contains(s.told, n.ID) })
}

// sent takes in that a notice was posted or, with no message, given up on.
func (s *state) sent(n Notice, h handle) {
	s.told = append(s.told, n.ID)
	if !n.Fleeting || h.id == "" {
		return
	}
	if s.posted == nil {
		s.posted = make(map[string]string)
	}
	if s.noticeEditors == nil {
		s.noticeEditors = make(map[string]token)
	}
	s.posted[n.ID], s.noticeEditors[h.id] = h.id, h.editor
}

// routeToNotice returns the ways to a stale notice, and whether it is still there.
func (s *state) routeToNotice(now time.Time, message string) (r route, there bool) {
	r = s.route(now)
	r.message, r.editor = message, s.noticeEditors[message].at(now)
	return r, !slices.Contains(s.removed, message)
}

// deleted takes in that a stale notice was deleted or given up on.
func (s *state) deleted(message string) {
	s.removed = append(s.removed, message)
	delete(s.noticeEditors, message)
}

// receipt returns what to record, and whether it adds anything to what is stored.
func (s *state) receipt(stored Progress) (r Receipt, news bool) {
	r = Receipt{Progress: Progress{Message: s.message}, Notices: s.told, Posted: s.posted, Deleted: s.removed}
	if !s.dirty {
		r.Shown, r.Missed = max(s.shown, s.missed), s.shown < s.missed
	}
	return r, !s.private && (len(r.Notices)+len(r.Deleted) > 0 || r.Message != stored.Message || r.supersedes(stored))
}

// confirms says whether [Snapshot.Confirm] says all that there is to record.
func (s *state) confirms(snap Snapshot) bool {
	r, _ := s.receipt(snap.Stored)
	return snap.Confirm != nil && !s.private && len(r.Notices)+len(r.Deleted) == 0 &&
		r.Progress == Progress{Message: snap.Stored.Message, Shown: snap.Rev}
}

// acknowledged takes in that a receipt is stored.
func (s *state) acknowledged(r Receipt, surplus string) {
	s.told, s.posted, s.removed, s.notices = nil, nil, nil, false
	s.recorded = s.recorded || s.message == r.Message
	if surplus == "" || surplus != s.message {
		s.discard(surplus, token{})
		return
	}
	// Another process has posted the subject since.
	s.discard(surplus, s.editor)
	s.dirty, s.wanted = true, true
}

// supersedes says whether p has come further than q on the same message.
func (p Progress) supersedes(q Progress) bool {
	return p.Shown > q.Shown || p.Shown == q.Shown && q.Missed && !p.Missed
}

// mayPost says whether a [Unique] subject may be posted, given when that was
// first tried.
func mayPost(now, earlier time.Time) bool {
	return earlier.IsZero() || now.Sub(earlier).Abs() < nonceLife
}
