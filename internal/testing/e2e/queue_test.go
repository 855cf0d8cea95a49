package e2e

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

func TestTwoPeopleWhoAskAtOnceOnDifferentProcessesGetOneMatch(t *testing.T) {
	const pairs = 10
	s := newCluster(t, playtest.Relaxed())
	a, b := s.endpoint(), s.endpoint()
	s.balance(a, b)
	for n, line := range []string{"queue game:connect4", "connect4 open:true"} {
		for i := range pairs {
			var (
				people  []*playground.Person
				actions []*playground.Action
			)
			for j := range 2 {
				people = append(people, s.AddPerson(fmt.Sprint("eager", n, "x", i, "x", j), s.Home))
			}
			for _, p := range people {
				actions = append(actions, s.send(p.Slash(s.General.Channel, line, nil)))
			}
			for _, action := range actions {
				s.Await(action, nil).Public()
			}
			s.inStore(func(tx *records.Tx) {
				one, other := records.UserMatches(people[0].ID).Get(tx), records.UserMatches(people[1].ID).Get(tx)
				if len(one) != 1 || len(other) != 1 || one[0] != other[0] {
					t.Errorf("after /%s, two people have the matches %v and %v", line, one, other)
				}
			})
		}
	}
	const done = `parlor_interactions_total{kind="command",outcome="done"}`
	eventually(t, "each process has had one of each pair", func() bool { return metric(done, a) == 2*pairs && metric(done, b) == 2*pairs })
}
