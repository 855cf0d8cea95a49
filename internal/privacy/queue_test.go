package privacy

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
)

func TestExportsAreMadeOneAtATimeAndOneAPerson(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q exportQueue
		started, finish := make(chan int, maxExports), make(chan struct{})
		for i := range maxExports {
			go func() {
				if err := q.run(t.Context(), strconv.Itoa(i), func() error { started <- i; <-finish; return nil }); err != nil {
					t.Error(err)
				}
			}()
			synctest.Wait()
		}
		nothing := func() error { return nil }
		for _, user := range []string{"0", "1"} {
			if err := q.run(t.Context(), user, nothing); err == nil || !strings.Contains(err.Error(), "already making") {
				t.Errorf("a second export for %s gives %v", user, err)
			}
		}
		if err := q.run(t.Context(), "late", nothing); !errors.Is(err, errExportsBusy) {
			t.Errorf("one too many gives %v", err)
		}
		for i := range maxExports {
			if running := len(started); running != 1 || <-started != i {
				t.Errorf("at turn %d, %d exports run, or out of order", i, running)
			}
			finish <- struct{}{}
			synctest.Wait()
		}
		if err := q.run(t.Context(), "0", nothing); err != nil {
			t.Errorf("a later export gives %v", err)
		}
	})
}
