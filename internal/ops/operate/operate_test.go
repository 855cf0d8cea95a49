package operate

import (
	"testing"

	"github.com/parlor/parlor/internal/ops/config"
)

func TestAStoresNameHasNoPassword(t *testing.T) {
	for url, want := range map[string]string{
		"postgres://sam:hunter2@db:5432/parlor":                   "postgres://db:5432/parlor",
		"postgresql://db/parlor?password=hunter2&search_path=bot": "postgres://db/parlor?search_path=bot",
		"postgres://sam:12/hunter2@db/parlor":                     "PostgreSQL",
		"postgres://sam:12?hunter2@db/parlor":                     "PostgreSQL",
		"postgres://sam:hunter%@db/parlor":                        "PostgreSQL",
	} {
		if got := StoreName(config.Storage{URL: url}); got != want {
			t.Errorf("%s is named %s, want %s", url, got, want)
		}
	}
}
