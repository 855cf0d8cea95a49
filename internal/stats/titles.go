package stats

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/records"
)

// KeepHonours is how long a title, and the final standings of a season, are kept.
const KeepHonours = 3 * 365 * 24 * time.Hour

// titles starts the keys, one for each title that a person holds, that end in its id.
func (o owner) titles() string { return o.prefix() + "title/" }

func (o owner) title(id string) records.Key[bool] { return records.Key[bool](o.titles() + id) }

// Award records a title, and queues its announcement and the move of the champion's
// role. It does nothing if the server already has a title with that id.
func Award(tx *records.Tx, guild string, t records.Title) {
	key := records.TitleKey(guild, t.ID)
	if _, awarded := key.Find(tx); awarded {
		return
	}
	key.Put(tx, t)
	t.Listing(guild).Put(tx, true)
	for _, user := range Holders(t) {
		owner{guild: guild, id: user}.title(t.ID).Put(tx, true)
		records.MembershipKey(user, guild).Put(tx, true)
	}
	subject := guild + "/" + t.ID
	records.Chore{Kind: records.AnnounceTitle, Subject: subject, At: records.Unix(t.At)}.Add(tx)
	records.Chore{Kind: records.ExpireTitle, Subject: subject, At: records.Unix(t.At.Add(KeepHonours))}.Add(tx)
}

// Holders returns the people among a title's champions whose data is still there.
func Holders(t records.Title) (users []string) {
	for _, c := range t.Champions {
		if c.User != "" {
			users = append(users, c.User)
		}
	}
	return users
}

// Titles returns up to limit of a server's titles, latest first, after the first
// skip. It also says whether more follow.
func Titles(tx *records.Tx, guild string, skip, limit int) (titles []records.Title, more bool) {
	listed := tx.Scan(records.Under(records.Titles(guild)), skip+limit+1)
	for _, e := range listed[min(skip, len(listed)):min(skip+limit, len(listed))] {
		if t, found := records.TitleKey(guild, lastPart(e.Key)).Find(tx); found {
			titles = append(titles, t)
		}
	}
	return titles, len(listed) > skip+limit
}

// CountTitles counts the titles that a person holds in a server.
func CountTitles(tx *records.Tx, guild, user string) int {
	return tx.Count(records.Under(owner{guild: guild, id: user}.titles()))
}

// DropTitle removes a title, and all that points at it.
func DropTitle(tx *records.Tx, guild, id string) {
	key := records.TitleKey(guild, id)
	t := key.Get(tx)
	for _, user := range Holders(t) {
		owner{guild: guild, id: user}.title(id).Delete(tx)
	}
	t.Listing(guild).Delete(tx)
	key.Delete(tx)
}

// renounce takes a person out of a title, which stays without them.
func (o owner) renounce(tx *records.Tx, id string) {
	key := records.TitleKey(o.guild, id)
	t := key.Get(tx)
	if i := slices.Index(t.Champions, records.Champion{User: o.id}); i >= 0 {
		t.Champions[i] = records.Champion{}
		key.Put(tx, t)
		records.Chore{Kind: records.MoveRole, Subject: o.guild, At: records.Unix(t.At)}.Add(tx)
	}
}
