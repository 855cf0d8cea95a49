package playground_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

const oneGallery = `{"type":12,"items":[{"media":{"url":"attachment://a.png"},"description":"A board"}]}`

func textDisplay(text string) string { return fmt.Sprintf(`{"type":10,"content":%q}`, text) }

func container(parts ...string) string {
	return `{"type":17,"accent_color":255,"components":[` + strings.Join(parts, ",") + `]}`
}

func framed(parts ...string) string {
	return `"flags":32768,"components":[` + strings.Join(parts, ",") + `]`
}

func body(fields string) string { return "{" + fields + "," + silent + "}" }

func TestInvalidLayoutsAreRefused(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	hi, half := textDisplay("hi"), textDisplay(strings.Repeat("x", 2000))
	section := func(beside string) string {
		return `{"type":9,"components":[` + hi + `],"accessory":` + beside + `}`
	}
	for _, c := range []struct{ fields, fault string }{
		{`"content":"a",` + framed(hi), "has no content"},
		{`"embeds":[{"title":"a"}],` + framed(hi), "has no embeds"},
		{`"components":[` + hi + `]`, "Expected a row"},
		{framed(container(strings.Repeat(hi+",", 39) + hi)), "40 components, not 41"},
		{framed(half, container(half, textDisplay("x"))), "4000 characters, not 4001"},
		{framed(container(container(hi))), "Type 17 cannot stand here"},
		{framed(container()), "between 1 and 40"},
		{framed(textDisplay(" ")), "between 1 and 4000"},
		{framed(`{"type":11,"media":{"url":"https://example.com/a.png"},"description":"A"}`), "Type 11 cannot stand here"},
		{framed(section(hi)), "Type 10 cannot stand here"},
		{framed(section(`{"type":2,"style":1,"custom_id":"go","label":"Go"}`), oneButton), "used twice"},
		{framed(oneGallery), `No file is named "a.png"`},
		{framed(`{"type":14,"spacing":3}`), "between 1 and 2"},
	} {
		a.want(400, 50035, "POST", messages(w.General.ID), body(c.fields))
		a.violated(c.fault)
	}
	a.send(w.General.ID, framed(container(half, half, strings.Repeat(`{"type":14},`, 34)+oneButton)))

	hidden := a.want(200, 0, "POST", messages(w.General.ID), body(framed(oneGallery)), "a.png", "b.png")
	a.violated(`"b.png", so it is hidden`)
	shown, _ := w.General.Message(hidden.ID)
	equal(t, "files shown", len(shown.Files), 1)
	a.want(200, 0, "POST", messages(w.General.ID), body(framed(strings.Replace(oneGallery, "A board", "", 1))), "a.png")
	a.violated("no alt text")
}

func TestAMessageIsFramedForGood(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	old := a.want(200, 0, "POST", messages(w.General.ID), hello, "old.png")
	path, layout := messages(w.General.ID)+"/"+old.ID, framed(container(textDisplay("one"), oneButton, textDisplay("two")))
	a.want(400, 50035, "PATCH", path, body(`"attachments":[],`+layout))
	a.violated("has no content")
	a.want(400, 50035, "PATCH", path, body(`"content":null,`+layout))
	a.violated("must be cleared")
	a.want(200, 0, "PATCH", path, body(`"content":null,"embeds":[],"attachments":[],`+layout))
	m, _ := w.General.Message(old.ID)
	equal(t, "the message", m.String(), "one\ntwo\n[Go]")
	equal(t, "its accent", m.Accent(), 255)

	a.want(400, 50035, "PATCH", path, hello)
	a.violated("has no content")
	a.want(400, 50035, "PATCH", path, body(`"flags":4,"components":[`+oneButton+`]`))
	a.violated("cannot be taken off")

	// A deferral takes no such flag, and the edit that fills it in does.
	command := a.command()
	a.want(400, 50035, "POST", callback(command), `{"type":5,"data":{"flags":32768}}`)
	a.violated("Flags 32768")
	a.want(204, 0, "POST", callback(command), `{"type":5}`)
	a.want(200, 0, "PATCH", a.webhook(command)+"/messages/@original", body(layout))
}

func TestATextDisplayPingsWhomItMay(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	fields := framed(container(textDisplay("hi"), textDisplay(w.Sam.Mention())))
	sent := a.want(200, 0, "POST", messages(w.General.ID), `{`+fields+`,"allowed_mentions":{"users":["`+w.Sam.ID+`"]}}`)
	m, _ := w.General.Message(sent.ID)
	equal(t, "pinged", strings.Join(m.Pinged, " "), w.Sam.ID)
	equal(t, "pinged unasked", len(a.send(w.General.ID, fields).Pinged), 0)
	a.violated(string(playground.UnknownUser))
}

func TestALabelHoldsOneInput(t *testing.T) {
	a, _ := startAPI(t, playtest.Relaxed())
	command := a.command()
	form := func(label string) string {
		return `{"type":9,"data":{"custom_id":"f","title":"T","components":[{"type":18,` + label + `}]}}`
	}
	const input = `"component":{"type":4,"style":1,"custom_id":"a"}`
	a.want(400, 50035, "POST", callback(command), form(`"label":"`+strings.Repeat("x", 46)+`",`+input))
	a.violated("between 1 and 45")
	a.want(400, 50035, "POST", callback(command), form(`"label":"A"`))
	a.violated("one enabled text input")
	a.want(204, 0, "POST", callback(command), form(`"label":"A","description":"B",`+input))
}
