package people

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

func TestBlocksHaveALimit(t *testing.T) {
	d, _ := newDirectory(t)
	change := func(c ProfileChange) (Profile, error) {
		return d.ChangeProfile(t.Context(), "9", chat.User{ID: "1"}, c)
	}
	update(t, d, func(tx *records.Tx) {
		for i := range MaxBlocks {
			tx.Fail(block(tx, "1", chat.User{ID: strconv.Itoa(100 + i)}))
		}
	})
	if _, err := change(ProfileChange{Block: &chat.User{ID: "2"}}); err == nil || !strings.Contains(err.Error(), fmt.Sprint("up to ", MaxBlocks)) {
		t.Errorf("one block too many gives %v", err)
	}
	for _, c := range []ProfileChange{{Block: &chat.User{ID: "100"}}, {Block: &chat.User{ID: "2"}, Unblock: "101"}} {
		if p, err := change(c); err != nil || len(p.Blocks) != MaxBlocks {
			t.Errorf("there are %d blocks: %v", len(p.Blocks), err)
		}
	}
	update(t, d, func(tx *records.Tx) {
		got := []bool{Blocks(tx, "1", "2"), Blocks(tx, "1", "100"), Blocks(tx, "1", "101"), Blocks(tx, "2", "1"), Blocks(tx, "1", "")}
		if want := []bool{true, true, false, false, false}; !slices.Equal(got, want) {
			t.Errorf("the blocks are %v, want %v", got, want)
		}
	})
}
