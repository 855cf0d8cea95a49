package playground_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

func TestOnlyLoopbackIsServed(t *testing.T) {
	if s, err := playground.Start(playground.Options{Addr: ":0"}); err == nil {
		s.Close()
		t.Error("it listens on every interface")
	}
	w := playtest.Start(t, playtest.Relaxed())
	for _, c := range []struct {
		path, host, origin string
		want               int
	}{
		{"/", "", "", 200},
		{"/web/app.js", "localhost:1", "http://localhost:1", 200},
		{"/", "example.com", "", 403},
		{"/watch", "", "http://example.com", 403},
		{"/api/v10/gateway", "", "null", 403},
		{"/web/missing.js", "", "", 404},
		{"/files/1/2/3/a.png", "", "", 404},
	} {
		req := must(http.NewRequest(http.MethodGet, w.URL()+c.path, nil))
		if c.host != "" {
			req.Host = c.host
		}
		req.Header.Set("Origin", c.origin)
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		equal(t, c.path+" "+c.host+" "+c.origin, resp.StatusCode, c.want)
	}
}

// TestWebClient is one visit, since starting a browser is the slow part.
func TestWebClient(t *testing.T) {
	w := playtest.Start(t, playtest.Relaxed())
	b := playtest.OpenBrowser(t, w.URL())
	b.WaitText("Waiting for the bot", "This is not Discord")
	bot := startBot(t, w)

	checkPicker(t, w, b)
	checkControls(t, w, b)
	checkMarkdown(t, w, b, bot)
	checkScrolling(b)
	checkMentionsAndMenus(t, w, b, bot)
	checkPlaces(t, w, b)
	checkFailures(t, b)
}

func checkPicker(t *testing.T, w *playtest.World, b *playtest.Browser) {
	line := func() string { return b.Eval(`pane.querySelector('.composer input').value`) }
	b.Type("/ec")
	b.Keys(kb.Enter + "pa" + kb.Tab + "day" + kb.Enter + "who:s" + kb.Enter + "word:so")
	b.Click("so indeed")
	equal(t, "completed line", line(), "/echo all pace:slow who:Sam word:so! ")
	b.Keys(kb.Enter)
	b.WaitText(`Got word="so!" who="` + w.Sam.ID + `" pace="slow"`)

	b.Send("/echo all count:9")
	b.WaitText("Count: it takes a number from 1 to 5")
	equal(t, "refused line", line(), "/echo all count:9")
	b.Send("/echo all who:Riley")
	b.WaitText(`who="` + w.Riley.ID)
}

func checkControls(t *testing.T, w *playtest.World, b *playtest.Browser) {
	b.Send("/panel")
	b.Click("More")
	b.Keys(kb.Enter) // the focus survives the redraw
	b.WaitText("Panel++")
	b.Pick("Fruit", "Apple", "Cherry")
	b.WaitText("Picked a,c")
	b.Pick("People", "Jordan")
	b.WaitText("Picked " + w.Jordan.ID)
	b.Click("Form")
	b.Submit("1134")
	b.WaitText("Code 1134")

	b.ClickAt(0, 1)
	b.WaitText("Only you can see this")
	b.As("Sam")
	equal(t, "Sam sees Alex's private reply", strings.Contains(b.Text(), "Only for you"), false)
	b.As("Alex")
	b.Click("Dismiss message")
	b.Eval(`!pane.innerText.includes('Only for you')`)

	release := make(chan struct{})
	w.SetFault(func(c playground.Call) playground.Fault {
		if c.Route == playground.RouteTokenEdit {
			select {
			case <-release:
			case <-t.Context().Done():
			}
		}
		return playground.Fault{}
	})
	b.Click("File")
	b.WaitText("Parlor is thinking")
	close(release)
	resp, err := http.Get(b.Eval(`pane.querySelector('a.file')?.href`))
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	equal(t, "download", string(must(io.ReadAll(resp.Body))), "hello")
	equal(t, "disposition", resp.Header.Get("Content-Disposition"), "attachment; filename=notes.txt")
}

func checkMarkdown(t *testing.T, w *playtest.World, b *playtest.Browser, bot *discordgo.Session) {
	// The shape of a message is its tags and text, without attributes.
	const shape = `pane.querySelector('.message:last-child .body > .markdown').innerHTML.replace(/<(\w+) [^>]*>/g, '<$1>')`
	inAnHour := strconv.FormatInt(time.Now().Add(time.Hour+time.Minute).Unix(), 10)
	for i, c := range [][2]string{
		{"**a *b* c** __d__ ~~e~~ ***f*** g_h_i", "<strong>a <em>b</em> c</strong> <u>d</u> <s>e</s> <strong><em>f</em></strong> g_h_i"},
		{"## Title\n-# small\n> one\n> two\nrest", "<h4>Title</h4><small>small</small><blockquote>one\ntwo\n</blockquote>rest"},
		{"- a\n  - b\n- c\n\n3. d", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>\n<ol><li>d</li></ol>"},
		{"`**a**` ``b`c`` ```go\n<b>\n```", "<code>**a**</code> <code>b`c</code> <pre>&lt;b&gt;</pre>"},
		{`\# \*a\* **b\*\*** 1\. \<@1>`, "# *a* <strong>b**</strong> 1. &lt;@1&gt;"},
		{"<img src=x onerror=f()> [a](javascript:f())", "&lt;img src=x onerror=f()&gt; [a](javascript:f())"},
		{"||a|| " + w.Sam.Mention() + " <#" + w.Games.ID + "> </echo all:1>", "<span><span>a</span></span> <span><bdi>@Sam</bdi></span> <button>#games</button> <button>/echo all</button>"},
		{"<t:" + inAnHour + ":R> 1️⃣♟️ ★", "<span><time>in 1 hour</time></span> <span>1️⃣</span><span>♟️</span> ★"},
	} {
		m := must(w.Alex.Say(w.Server.General, c[0]))
		b.Eval(`pane.querySelector('.message:last-child header time').dateTime === new Date(` + strconv.FormatInt(m.Created.UnixMilli(), 10) + `).toISOString()`)
		equal(t, "markdown "+strconv.Itoa(i), b.Eval(shape), c[1])
	}

	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 30, 20))); err != nil {
		t.Fatal(err)
	}
	must(bot.ChannelMessageSendComplex(w.General.ID, &discordgo.MessageSend{
		Content: "🎲 🎲", AllowedMentions: noPings(), Files: []*discordgo.File{{Name: "a.png", Reader: &picture}},
		Embeds: []*discordgo.MessageEmbed{{Title: "A card", Image: &discordgo.MessageEmbedImage{URL: "attachment://a.png"}}},
	}))
	b.Eval(`pane.querySelector('.jumbo') && pane.querySelector('.embed img')?.naturalWidth === 30`)
	equal(t, "pictures", b.Eval(`pane.querySelectorAll('.picture').length`), "1")
}

// checkScrolling has a message lose its height for one frame, as it does while a
// new picture loads. The view must not take that for scrolling up.
func checkScrolling(b *playtest.Browser) {
	const (
		last  = `pane.querySelector('.message:last-child')`
		atEnd = `((e) => e.scrollTop > 0 && e.scrollHeight - e.scrollTop - e.clientHeight < 2)(pane.querySelector('.scroller'))`
	)
	b.Eval(last + `.style.paddingBottom = '900px'`)
	b.Eval(atEnd)
	b.Eval(`((s) => requestAnimationFrame(() => requestAnimationFrame(() => {
		s.paddingBottom = '600px';
		setTimeout(() => { s.paddingBottom = '901px'; });
	})))(` + last + `.style)`)
	b.Eval(last + `.style.paddingBottom === '901px' && ` + atEnd)
}

func checkMentionsAndMenus(t *testing.T, w *playtest.World, b *playtest.Browser, bot *discordgo.Session) {
	allowed := noPings()
	allowed.Users = []string{w.Sam.ID}
	m := must(bot.ChannelMessageSendComplex(w.General.ID, &discordgo.MessageSend{
		Content: w.Sam.Mention() + " or " + w.Jordan.Mention() + " or " + w.Alex.Mention(), AllowedMentions: allowed,
		Components: components{row(discordgo.SelectMenu{CustomID: "refused", Placeholder: "Nuts", Options: []discordgo.SelectMenuOption{{Label: "Pecan", Value: "p"}}})},
	}))
	b.WaitText("@Sam or @unknown-user or @Alex")
	w.Tolerate(playground.UnknownUser)

	// The bot answers this menu in private, and leaves its message as it is.
	const shown = `[...pane.querySelectorAll('.menu-button')].at(-1).innerText`
	before := w.Stats().Interactions
	b.Pick("Nuts", "Pecan")
	b.WaitText("Only for you: refused")
	equal(t, "the menu after a refused pick", b.Eval(shown), "Pecan")
	b.Pick("Nuts", "Pecan")
	equal(t, "picks sent", w.Stats().Interactions-before, 1)
	must(bot.ChannelMessageEditComplex(&discordgo.MessageEdit{Channel: m.ChannelID, ID: m.ID, Content: new("Again"), AllowedMentions: noPings()}))
	b.Eval(shown + ` === 'Nuts'`)
	b.Pick("Nuts", "Pecan")
	equal(t, "picks sent after an edit", w.Stats().Interactions-before, 2)
}

func checkPlaces(t *testing.T, w *playtest.World, b *playtest.Browser) {
	must(w.Sam.Say(w.Server.Games, "over here"))
	b.Eval(`named(document, '.channel.fresh', 'games')`)
	b.Go("games")
	b.Eval(`!document.querySelector('.fresh')`)
	b.Send("/say " + w.Riley.Mention())
	equal(t, "Riley's badge", b.Eval(`named(pane, '.person', 'Riley').querySelector('.badge')?.textContent`), "1")
	b.As("Riley")
	b.Eval(`pane.querySelector('.mentioned') && !named(pane, '.person', 'Riley').querySelector('.badge')`)

	b.Click("Side by side")
	b.Go("Puzzle Club")
	b.As("Kai")
	b.Send("hi")
	equal(t, "who spoke in the second pane", w.Lobby.Wait(playtest.Has("hi")).AuthorID, w.Kai.ID)
	b.Visit(w.URL())
	equal(t, "the second pane after a reload", b.Eval(`pane.nextElementSibling?.ariaLabel`), "#lobby, as Kai")
	b.Pane(1)
	b.Pane(0)
	equal(t, "the first pane", b.Eval(`pane.ariaLabel`), "#games, as Riley")

	b.Resize(360, 740, 1)
	b.Go("Puzzle Club")
	b.WaitText("Riley is not in Puzzle Club, so here you are Alex.")
	b.Go("Game Night")
	b.WaitText("You are Riley again.")
	equal(t, "back in the first server", b.Eval(`pane.ariaLabel`), "#general, as Riley")
	b.Go("general")
	b.WaitText("Code 1134")
	equal(t, "overflow on a phone", b.Eval(`String([...pane.querySelectorAll('.body *')].some((e) => e.getBoundingClientRect().right > 360))`), "false")
	w.Home.Remove(w.Bot)
	b.Click("More")
	b.WaitText("The bot has left this server")
}

func checkFailures(t *testing.T, b *playtest.Browser) {
	w := playtest.Start(t, playground.Options{AnswerWithin: time.Millisecond})
	w.Tolerate(playground.Unanswered)
	a := api{t, w}
	a.want(200, 0, "PUT", "/applications/"+w.Bot.ID+"/commands", `[{"name":"go","description":"Go"}]`)
	a.send(w.General.ID, `"components":[`+oneButton+`]`)
	dial(t, w).login(1)

	b.Visit(w.URL())
	b.Send("/go")
	b.WaitText("The application did not respond")
	b.Click("Go")
	b.WaitText("This interaction failed")
}
