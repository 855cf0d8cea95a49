package commands

import (
	"strings"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/ui/panels"
)

// What settings_reset.go needs until it is removed.

const (
	maxItems  = chat.MaxItems
	resetPage = panels.ResetPage
)

var errOddPick, isSnowflake = people.ErrNotOffered, people.IsID

type panel struct {
	lines []string
	rows  []chat.Row
}

func (p panel) in(q *request, note string) reply {
	return aside(q, chat.Message{Content: strings.Join(append(p.lines, note), "\n"), Rows: p.rows})
}
func buttonRow(buttons ...chat.Button) chat.Row    { return chat.Row{Buttons: buttons} }
func settingsID(args ...string) string             { return "1:settings:" + strings.Join(args, ":") }
func (r *router) backButton() chat.Button          { return chat.Button{} }
func (r *router) gameItems(int) []chat.Item        { return nil }
func (r *router) question(_, _, _, _ string) panel { return panel{} }
func (q *request) pickedUser() (chat.User, error)  { return q.user(q.picked()) }
