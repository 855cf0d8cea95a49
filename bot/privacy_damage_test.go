package bot

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/storage"
)

func TestNoDamagedRecordStopsAnExportOrADeletion(t *testing.T) {
	s := openOnMonday(t)
	s.log.expect("aside")
	// Each person leaves the same records, and has another one of them damaged.
	for i := 0; ; i++ {
		p := s.Person(s.AddPerson(fmt.Sprint("Leaver", i), s.Home), s.General)
		p.Slash("profile pings:false block:Jordan").Privately()
		s.Alex.Slash("profile", Args{"block": p.ID}).Privately()
		s.beat(p, s.Sam)
		s.solvePuzzle(p, "needle", 0)
		p.Slash("needle").Public()

		traces := s.traces(p.ID)
		if i >= len(traces) {
			return
		}
		key, _, _ := strings.Cut(traces[i], " = ")
		// Delivery may be writing the same key.
		s.eventually(key+" is damaged", func() bool {
			value, err := s.bot.store.Get(t.Context(), key)
			return err == nil && s.bot.store.Commit(t.Context(), []storage.Write{{Key: key, Old: value, New: append([]byte("}"), value...)}}) == nil
		})
		if data := exportData(p).Files[0].Data; !json.Valid(data) {
			t.Errorf("with %s damaged, the export is\n%s", key, data)
		}
		eraseData(p)
		if left := s.traces(p.ID); len(left) > 0 {
			t.Errorf("with %s damaged, the store keeps\n%s", key, strings.Join(left, "\n"))
		}
	}
}
