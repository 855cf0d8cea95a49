package stats

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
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
	records.Chore{Kind: records.AnnounceTitle, Subject: guild + "/" + t.ID, At: records.Unix(t.At)}.Add(tx)
	expiry(guild, t).Add(tx)
}

func expiry(guild string, t records.Title) records.Chore {
	return records.Chore{Kind: records.ExpireTitle, Subject: guild + "/" + t.ID, At: records.Unix(t.At.Add(KeepHonours))}
}

// Reigning returns a server's latest title that people won, or the zero value.
func Reigning(tx *records.Tx, guild string) records.Title {
	for e := range tx.Walk(records.Titles(guild)) {
		t := records.TitleKey(guild, lastPart(e.Key)).Get(tx)
		if slices.ContainsFunc(t.Champions, func(c records.Champion) bool { return c.Channel == "" }) {
			return t
		}
	}
	return records.Title{}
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

// TitlesOf returns the titles that a person holds in a server.
func TitlesOf(tx *records.Tx, guild, user string) (titles []records.Title) {
	for e := range tx.Walk(owner{guild: guild, id: user}.titles()) {
		if t, found := records.TitleKey(guild, lastPart(e.Key)).Find(tx); found {
			titles = append(titles, t)
		}
	}
	return titles
}

// ExpireTitle removes a title that is older than [KeepHonours], and all that points at it.
func ExpireTitle(tx *records.Tx, guild, id string, now time.Time) {
	key := records.TitleKey(guild, id)
	t, found := key.Find(tx)
	if !found || !expiry(guild, t).At.Passed(records.Unix(now)) {
		return
	}
	for _, user := range Holders(t) {
		owner{guild: guild, id: user}.title(id).Delete(tx)
	}
	t.Listing(guild).Delete(tx)
	key.Delete(tx)
	records.Chore{Kind: records.MoveRole, Subject: guild, At: records.Unix(now)}.Add(tx)
}

// cancelHonours removes the chores that would name a server long after its data has gone.
func cancelHonours(ctx context.Context, store storage.Store, guild string) error {
	err := records.Sweep(ctx, store, records.TitleRecords(guild), func(tx *records.Tx, id string) {
		expiry(guild, records.TitleKey(guild, id).Get(tx)).Take(tx)
	})
	if err != nil {
		return err
	}
	return records.Update(ctx, store, func(tx *records.Tx) error {
		records.SeasonsKey(guild).Get(tx).Latest().Closing(guild).Take(tx)
		return nil
	})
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
