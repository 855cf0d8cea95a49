package match

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// Seal binds the bot to a secret that it drew.
type Seal struct {
	// Hash is the first 16 hex digits of the SHA-256 of Salt, ":" and Secret.
	// It alone may be shown while the match is live.
	Hash, Salt, Secret string
}

// Seals returns the seals of one of a match's rounds: that of what was drawn at
// the start, if anything was, and then one for each secret drawn since.
func Seals(m *records.Match, number int, round games.Round) (seals []Seal) {
	if m.ForShow() {
		return nil
	}
	seal := func(secret string, purpose ...string) {
		bytes := derive(m.Seed, append([]string{"salt", strconv.Itoa(number)}, purpose...)...)
		salt := hex.EncodeToString(bytes[:16])
		hash := sha256.Sum256([]byte(salt + ":" + secret))
		seals = append(seals, Seal{Hash: hex.EncodeToString(hash[:8]), Salt: salt, Secret: secret})
	}
	if secret := round.Secret(); secret != "" {
		seal(secret)
	}
	for i, secret := range round.Secrets() {
		seal(secret, strconv.Itoa(i))
	}
	return seals
}
