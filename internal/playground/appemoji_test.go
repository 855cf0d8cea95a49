package playground_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
)

func TestTheRulesOfApplicationEmoji(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	emojis, messages := "/applications/"+w.Bot.ID+"/emojis", "/channels/"+w.General.ID+"/messages"
	upload := func(name string, side, padding int) string {
		var data bytes.Buffer
		if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		data.Write(make([]byte, padding))
		return fmt.Sprintf(`{"name":%q,"image":"data:image/png;base64,%s"}`, name, base64.StdEncoding.EncodeToString(data.Bytes()))
	}
	text := func(content string) string { return fmt.Sprintf(`{"content":%q,%s}`, content, silent) }
	button := func(id, label string) string {
		return fmt.Sprintf(`{%s,"components":[{"type":1,"components":[{"type":2,"style":1,"custom_id":"a","label":%q,"emoji":{"name":"peg","id":%q}}]}]}`, silent, label, id)
	}
	post := func(path, body string, status, code int, violation string) {
		t.Helper()
		a.want(status, code, "POST", path, body)
		if got := fmt.Sprint(w.TakeViolations()); !strings.Contains(got, violation) || violation == "" && got != "[]" {
			t.Errorf("%.100s: the violations are %s, want %q", body, got, violation)
		}
	}
	id := a.want(200, 0, "POST", emojis, upload("peg", 128, 0)).ID
	peg := "<:peg:" + id + ">"
	post(emojis, upload("peg", 128, 0), 400, 50035, "")
	post(emojis, upload("p", 128, 0), 400, 50035, "2 to 32")
	post(emojis, upload("small", 64, 0), 400, 50035, "128 pixels")
	post(emojis, upload("heavy", 128, 256<<10), 400, 0, "256 KiB")
	post(messages, text(peg), 200, 0, "")
	post(messages, button(id, "Go"), 200, 0, "")
	post(messages, text("<:peg:123>"), 200, 0, "has no emoji")
	post(messages, text("<:pin:"+id+">"), 200, 0, "has no emoji")
	post(messages, button("123", "Go"), 400, 50035, "has no emoji")
	post(messages, text("`"+peg+"`"), 200, 0, "code or a label")
	post(messages, button(id, peg), 200, 0, "code or a label")

	w.DeleteEmoji("peg")
	post(messages, button(id, "Go"), 400, 50035, "")
	post(messages, text("gone "+peg), 200, 0, "")
	w.General.Wait(playtest.Has("gone :peg:"))
	if list := a.want(200, 0, "GET", emojis, "").raw; strings.Contains(list, id) {
		t.Errorf("a deleted emoji is listed: %s", list)
	}
}
