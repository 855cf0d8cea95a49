package match

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

const seedBytes = 16

// crockford leaves out I, L, O and U, which are misread or spell trouble.
var crockford = base32.NewEncoding("0123456789ABCDEFGHJKMNPQRSTVWXYZ").WithPadding(base32.NoPadding)

// derive gives bytes for one purpose that tell nothing of the key.
func derive(key []byte, purpose ...string) [sha256.Size]byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(strings.Join(purpose, "/")))
	return [sha256.Size]byte(mac.Sum(nil))
}

// DeriveSeed gives a match's seed.
func DeriveSeed(key []byte, purpose ...string) []byte {
	sum := derive(key, purpose...)
	return sum[:seedBytes]
}

// DeriveID gives a match id of 60 bits, in lower case.
func DeriveID(key []byte, purpose ...string) string {
	sum := derive(key, purpose...)
	return strings.ToLower(crockford.EncodeToString(sum[:8])[:12])
}

// chance gives the generator for one purpose in the current round. A commit
// that is tried again draws the same.
func chance(m *records.Match, purpose ...string) *rand.Rand {
	return rand.New(&lazySource{key: m.Seed, purpose: append(purpose, strconv.Itoa(m.Round))})
}

// stepChance gives the generator for one purpose at a seat's current step.
func stepChance(m *records.Match, purpose string, seat games.Seat) *rand.Rand {
	return chance(m, purpose, strconv.Itoa(int(seat)), strconv.Itoa(m.Sides[seat].Step))
}

// lazySource is seeded at its first use, which for most moves never comes.
type lazySource struct {
	key     []byte
	purpose []string
	source  *rand.ChaCha8
}

func (s *lazySource) Uint64() uint64 {
	if s.source == nil {
		s.source = rand.NewChaCha8(derive(s.key, s.purpose...))
	}
	return s.source.Uint64()
}
