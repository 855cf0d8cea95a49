package playground_test

import (
	"testing"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

const commandForUsers = `[{"name":"go","description":"Go","integration_types":[0,1],"contexts":[0,1,2]}]`

func TestAUsersInstallGivesTokensAlone(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	places := w.AddElsewhere()
	if _, err := w.Server.Alex.Slash(places.Pair, "go", nil); err == nil {
		t.Error("a command for servers is offered between two people")
	}
	a.want(200, 0, "PUT", "/applications/"+w.Bot.ID+"/commands", commandForUsers)
	for _, place := range []*playground.Channel{places.Pair, places.Group, places.Hall} {
		action := must(w.Server.Alex.Slash(place, "go", nil))
		a.want(204, 0, "POST", callback(action), `{"type":4,"data":`+hello+`}`)
		for range 5 {
			a.want(200, 0, "POST", a.webhook(action), hello)
		}
		a.want(400, 40094, "POST", a.webhook(action), hello)
		a.violated("5 follow-ups")
		a.want(403, 50001, "POST", messages(place.ID), hello)
		a.violated("tokens alone")
	}
}

func TestAServerCanKeepAGuestsRepliesPrivate(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	a.want(200, 0, "PUT", "/applications/"+w.Bot.ID+"/commands", commandForUsers)
	hall := w.AddElsewhere().Hall
	hall.Deny(w.Server.Riley, playground.UseExternalApps)
	for person, private := range map[*playground.Person]bool{w.Server.Alex: false, w.Server.Riley: true} {
		action := must(person.Slash(hall, "go", nil))
		a.want(204, 0, "POST", callback(action), `{"type":4,"data":`+hello+`}`)
		equal(t, "the reply is private", must(action.Outcome(t.Context())).Private, private)
	}
}

func TestCommandsForUsersNeedThePortalsConsent(t *testing.T) {
	opts := playtest.Relaxed()
	opts.NoUserInstalls = true
	a, w := startAPI(t, opts)
	a.want(400, 50035, "PUT", "/applications/"+w.Bot.ID+"/commands", commandForUsers)
	a.violated("cannot be installed by users")
}
