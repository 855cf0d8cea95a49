package people

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

const (
	// MaxBlocks is how many people one person can block.
	MaxBlocks = 100
	// KeepHashedBlock is how long a block holds once the blocked person has deleted
	// their data. Without it, deleting would be a way round a block.
	KeepHashedBlock = 365 * 24 * time.Hour
)

// Blocks says whether one person has blocked another. A block holds in every
// server, and in one direction.
func Blocks(tx *records.Tx, blocker, other string) bool {
	return other != "" && slices.ContainsFunc(records.BlocksKey(blocker).Get(tx), blockOf(other))
}

func blockOf(user string) func(records.Block) bool {
	return func(b records.Block) bool {
		return b.User == user || b.Hash != nil && hmac.Equal(b.Hash, hashID(b.Key, user))
	}
}

func hashID(key []byte, user string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(user))
	return mac.Sum(nil)
}

// block adds a person to another's blocks, or renews the entry.
func block(tx *records.Tx, blocker string, other chat.User) error {
	switch {
	case other.ID == blocker:
		return games.Refuse("You cannot block yourself. Pick someone else.")
	case other.Bot:
		return games.Refuse("Bots cannot challenge you, so there is no need to block one.")
	}
	blocks := removeBlocks(tx, blocker, blockOf(other.ID))
	if len(blocks) >= MaxBlocks {
		return games.Refuse("You can block up to %d people. Unblock someone first, or stop all challenges with `/profile challenges:False`.", MaxBlocks)
	}
	records.BlocksKey(blocker).Put(tx, append(blocks, records.Block{User: other.ID, Username: other.Username}))
	records.Key[bool](records.Blockers(other.ID)+blocker).Put(tx, true)
	return nil
}

// BlockID names an entry of a list of blocks, even one that has only a hash.
func BlockID(b records.Block) string { return cmp.Or(b.User, hex.EncodeToString(b.Hash)) }

func unblock(tx *records.Tx, blocker, id string) {
	removeBlocks(tx, blocker, func(b records.Block) bool { return BlockID(b) == id || blockOf(id)(b) })
}

// removeBlocks removes some of a person's blocks with their index entries and
// chores, and returns the rest.
func removeBlocks(tx *records.Tx, blocker string, remove func(records.Block) bool) (rest []records.Block) {
	key := records.BlocksKey(blocker)
	for _, b := range key.Get(tx) {
		switch {
		case !remove(b):
			rest = append(rest, b)
		case b.User != "":
			tx.Delete(records.Blockers(b.User) + blocker)
		default:
			expiry(blocker, b).Take(tx)
		}
	}
	if len(rest) == 0 {
		key.Delete(tx)
	} else {
		key.Put(tx, rest)
	}
	return rest
}

func expiry(blocker string, b records.Block) records.Chore {
	return records.Chore{Kind: records.ExpireBlocks, Subject: blocker, At: b.Expires}
}

// DeleteBlocks removes all the blocks that a person has made.
func DeleteBlocks(tx *records.Tx, blocker string) {
	removeBlocks(tx, blocker, func(records.Block) bool { return true })
}

// HashBlock replaces a person's id and username in another's blocks by a keyed
// hash, which goes after [KeepHashedBlock].
func HashBlock(tx *records.Tx, blocker, user string, now time.Time) {
	blocks := records.BlocksKey(blocker).Get(tx)
	if i := slices.IndexFunc(blocks, func(b records.Block) bool { return b.User == user }); i >= 0 {
		key := []byte(rand.Text())
		blocks[i] = records.Block{Hash: hashID(key, user), Key: key, Expires: records.Unix(now.Add(KeepHashedBlock))}
		records.BlocksKey(blocker).Put(tx, blocks)
		expiry(blocker, blocks[i]).Add(tx)
	}
}

// ExpireBlocks removes the hashes in a person's blocks whose time is up.
func ExpireBlocks(tx *records.Tx, blocker string, now time.Time) {
	removeBlocks(tx, blocker, func(b records.Block) bool { return b.Expires.Passed(records.Unix(now)) })
}
