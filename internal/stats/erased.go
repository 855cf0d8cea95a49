package stats

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/storage"
)

// ErasedDays is for how many days after a pair's last match their hash is kept,
// when one of the two has had their data deleted.
const ErasedDays = 30

// pairSecretKey holds the random key under which pairs are hashed.
const pairSecretKey records.Key[[]byte] = "meta/pair-key"

// expireErased is the chore that deletes the expired hashes of a server.
const expireErased records.ChoreKind = "expire-pairs"

// erasedPair outlives a deletion under a keyed hash of two people, so that the
// deletion does not reset their daily limit.
type erasedPair struct {
	dayCount
	// Again is set once their matches of two different days have been deleted.
	// Each deletion brings a fresh rating to beat, so they are then unrated.
	Again bool `json:"again,omitempty"`
}

// expires is long past if the day cannot be read.
func (e erasedPair) expires() time.Time {
	met, _ := time.Parse(time.DateOnly, e.Day)
	return met.AddDate(0, 0, ErasedDays)
}

// live is false too for a hash that a wrong clock has dated ahead.
func (e erasedPair) live(now time.Time) bool {
	return now.Before(e.expires()) && e.Day <= day(now.Add(clockSkew))
}

func erasedPairs(guild string) string { return records.GuildPrefix(guild) + "erased/" }

func (o owner) erasedKey(secret []byte, other string, l Ladder) records.Key[erasedPair] {
	prefix := erasedPairs(o.guild) + l.path() + "/"
	mac := hmac.New(sha256.New, secret)
	mac.Write(fmt.Append(nil, prefix, min(o.id, other), "/", max(o.id, other)))
	return records.Key[erasedPair](prefix + hex.EncodeToString(mac.Sum(nil)[:16]))
}

// findErased returns what deletions have left of a pair, or the zero value.
func findErased(tx *records.Tx, o owner, other string, l Ladder, now time.Time) erasedPair {
	if secret := pairSecretKey.Get(tx); secret != nil {
		if e := o.erasedKey(secret, other, l).Get(tx); e.live(now) {
			return e
		}
	}
	return erasedPair{}
}

// keepErased leaves a hash for each ranked ladder on which a pair has met lately.
// It reads the opponent's view, which is whole even if the owner's is damaged.
func (o owner) keepErased(tx *records.Tx, other string, now time.Time) {
	for path, met := range (owner{guild: o.guild, id: other}).rivalry(o.id).Get(tx).Ladders {
		l, kept := parseLadder(path), erasedPair{dayCount: met.dayCount}
		if l.Variant == "" || !kept.live(now) {
			continue
		}
		secret := pairSecretKey.Get(tx)
		if secret == nil {
			secret = []byte(rand.Text())
			pairSecretKey.Put(tx, secret)
		}
		earlier := findErased(tx, o, other, l, now)
		kept.Again = earlier.Again || earlier.Day != "" && earlier.Day != kept.Day
		o.erasedKey(secret, other, l).Put(tx, kept)
		records.Chore{Kind: expireErased, Subject: o.guild, At: records.Unix(kept.expires())}.Add(tx)
	}
}

// Jobs returns the chores that delete what [Erase] has left, when it expires, and
// that build the overall leaderboards of data that had none.
func Jobs(store storage.Store, c clock.Clock) chores.Jobs {
	expire := func(ctx context.Context, guild string) (*records.Chore, error) {
		return nil, records.Sweep(ctx, store, erasedPairs(guild), func(tx *records.Tx, rest string) {
			if key := records.Key[erasedPair](erasedPairs(guild) + rest); !key.Get(tx).live(c.Now()) {
				key.Delete(tx)
			}
		})
	}
	recount := func(ctx context.Context, _ string) (*records.Chore, error) {
		_, err := Repair(ctx, store)
		return nil, err
	}
	return chores.Jobs{expireErased: {Do: expire, Lease: 10 * time.Minute}, records.Recount: {Do: recount, Lease: 4 * time.Hour}}
}
