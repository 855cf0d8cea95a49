package playtest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Browser is headless Chromium on the web client. It uses the mouse and the
// keyboard, in the active pane. Each method waits for its target to appear and
// for the bot's first answer to be drawn, and otherwise fails the test.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// OpenBrowser opens a playground's URL at desktop size. Without Chromium it
// skips the test, or fails it in CI. An error in the page's scripts fails it too.
func OpenBrowser(t testing.TB, url string) *Browser {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip("chromium is not installed")
	}
	flags := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.WSURLReadTimeout(2 * patience)}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		flags = append(flags, chromedp.Flag(name, true))
	}
	if os.Geteuid() == 0 {
		flags = append(flags, chromedp.NoSandbox)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), flags...)
	ctx, closeTab := chromedp.NewContext(allocator)
	var listening sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stop()
		listening.Wait()
	})
	// The first call starts the browser, which lives as long as that call's context.
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start chromium: %v", err)
	}
	console := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range console {
			if err == nil && message.IsException() {
				t.Errorf("in the page: %v", message)
			}
		}
	})
	b := &Browser{t, ctx}
	b.Resize(1280, 800, 1)
	b.Visit(url)
	return b
}

// Visit loads a playground's page, or reloads it.
func (b *Browser) Visit(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
	b.settle()
}

// Leave closes the page and forgets its seats, as closing its tab does.
func (b *Browser) Leave() {
	b.t.Helper()
	b.Eval(`(addEventListener('pagehide', () => sessionStorage.clear()), true)`)
	b.do(chromedp.Navigate("about:blank"))
}

func (b *Browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, chromedp.Steps(steps...))
}

func run[T any](b *Browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 2*patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("browser: %v", err)
	}
	return result
}

func call[P, R any](b *Browser, command cdp.Command[P, R], params P) {
	b.t.Helper()
	run(b, func(ctx context.Context, _ *chromedp.Target) (R, error) { return chromedp.Call(ctx, command, params) })
}

// prelude is in scope in every script. named gives the last visible, enabled
// element that reads as a name, so that the newest message wins.
const prelude = `
const pane = document.querySelector('.pane.active');
const named = (root, selector, name) => [...root?.querySelectorAll(selector) ?? []].findLast((e) =>
	!e.disabled && e.checkVisibility({visibilityProperty: true}) &&
	[e.textContent, e.title, e.ariaLabel, ...[...e.querySelectorAll('.label, .emoji, .command')].map((part) => part.textContent)].includes(name));
`

// Eval waits until a JavaScript expression is truthy, and returns it as text.
// It is tried at each frame that the page draws. In it, pane is the active pane's element.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	script := "(async () => {await new Promise(requestAnimationFrame);" + prelude + "return String((" + expression + ") || '')})()"
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if result := run(b, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise)); result != "" {
			return result
		}
	}
	b.t.Fatalf("browser: never true: %s\nThe page reads:\n%s", expression, run(b, chromedp.Evaluate[string]("document.body.innerText")))
	return ""
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

func (b *Browser) settle() {
	b.t.Helper()
	b.Eval(`pane && !document.querySelector('[aria-busy="true"]')`)
}

// press clicks the element that an expression gives, once nothing covers it and
// it has stopped moving.
func (b *Browser) press(element string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.locate(element)))
	b.settle()
}

func (b *Browser) locate(element string) (x, y float64) {
	b.t.Helper()
	place := b.Eval(`((e) => {
		if (!e || e.disabled) return;
		e.scrollIntoView({block: 'nearest', inline: 'nearest'});
		const box = e.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
		const before = e.lastPlace;
		e.lastPlace = x + ' ' + y;
		return before === e.lastPlace && e.contains(document.elementFromPoint(x, y)) && before;
	})(` + element + `)`)
	if _, err := fmt.Sscan(place, &x, &y); err != nil {
		b.t.Fatal(err)
	}
	return x, y
}

// Click presses the last button in the pane with this label or emoji: one of a
// message, a starter such as "/needle", "Dismiss message" or "Side by side". In
// an open menu or form, or the command picker, it presses what is there.
func (b *Browser) Click(label string) {
	b.t.Helper()
	b.press(`named(document.querySelector('dialog[open]') ?? pane, 'button, .option, .spoiler', ` + quote(label) + `)`)
}

// DoubleClick presses the place of a button in the pane twice. The second press
// comes once the first has been answered, on whatever is there by then, but is
// stamped a tenth of a second after it.
func (b *Browser) DoubleClick(label string) {
	b.t.Helper()
	x, y := b.locate(`named(pane, 'button', ` + quote(label) + `)`)
	first := time.Now()
	for i := range 2 {
		at := input.TimeSinceEpoch(float64(first.Add(time.Duration(i)*100*time.Millisecond).UnixMilli()) / 1000)
		for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: int64(i + 1), Timestamp: at})
		}
		b.settle()
	}
}

// ClickAt presses a button, counted from 0, of the last message that has any.
func (b *Browser) ClickAt(row, column int) {
	b.t.Helper()
	b.press(fmt.Sprintf(`[...pane.querySelectorAll('.rows')].at(-1)?.children[%d]?.children[%d]`, row, column))
}

// Pick chooses from the last menu with this placeholder.
func (b *Browser) Pick(menu string, labels ...string) {
	b.t.Helper()
	b.Click(menu)
	many := b.Eval(`document.querySelector('dialog[open] [role="listbox"]')?.ariaMultiSelectable`) == "true"
	for _, label := range labels {
		b.Click(label)
	}
	if many {
		b.Click("Done")
	}
}

// Submit types into the open form's fields in order, and submits it.
func (b *Browser) Submit(values ...string) {
	b.t.Helper()
	for i, value := range values {
		b.replace(fmt.Sprintf(`document.querySelectorAll('dialog[open] :is(input, textarea)')[%d]`, i), value)
	}
	b.Click("Submit")
}

func (b *Browser) replace(field, text string) {
	b.t.Helper()
	b.Eval(`((e) => e && (e.focus(), e.select(), true))(` + field + `)`)
	// Key by key would take three round trips a character.
	call(b, input.InsertText, input.InsertTextParams{Text: text})
}

// Keys presses keys, such as those of chromedp's package kb.
func (b *Browser) Keys(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
	b.settle()
}

// Type puts text in the composer without sending it.
func (b *Browser) Type(text string) {
	b.t.Helper()
	b.Eval(`!pane.querySelector('.status').textContent`)
	b.replace(`pane.querySelector('.composer input')`, text)
}

// Send types a command or a message, and presses Enter.
func (b *Browser) Send(line string) {
	b.t.Helper()
	b.Type(line)
	b.Keys(kb.Enter)
}

// As switches the pane to another person.
func (b *Browser) As(name string) {
	b.t.Helper()
	b.press(`named(pane, '.person', ` + quote(name) + `)`)
}

// Go opens a server, or a channel of the present one, by name.
func (b *Browser) Go(name string) {
	b.t.Helper()
	if b.Eval(`String(pane.querySelector('.menu').checkVisibility() && !document.querySelector('.drawer-open'))`) == "true" {
		b.Click("Servers and channels")
	}
	b.press(`named(document, 'button.server, button.channel', ` + quote(name) + `)`)
}

// Pane makes the left (0) or right (1) pane the active one.
func (b *Browser) Pane(index int) {
	b.t.Helper()
	b.press(fmt.Sprintf(`document.querySelectorAll('.pane h1')[%d]`, index))
}

// WaitText waits until the pane shows all of these texts.
func (b *Browser) WaitText(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.Eval(`pane.innerText.includes(` + quote(text) + `)`)
	}
}

// Text returns the pane's messages as they read.
func (b *Browser) Text() string {
	b.t.Helper()
	return strings.TrimSpace(b.Eval(`pane.querySelector('.log').innerText + ' '`))
}

// Resize sets the window in CSS pixels, and the device pixels to each.
func (b *Browser) Resize(width, height int64, scale float64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(scale)))
}

// Prefer sets the system's colour scheme: "light" or "dark".
func (b *Browser) Prefer(scheme string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

// Screenshot returns the window as a PNG, once its pictures have loaded.
func (b *Browser) Screenshot() []byte {
	b.t.Helper()
	b.Eval(`[...document.images].every((image) => image.complete) && !document.getAnimations().some((a) => a instanceof CSSTransition)`)
	return run(b, chromedp.CaptureScreenshot())
}
