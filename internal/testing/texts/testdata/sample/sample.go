// Package sample marks texts in every way, and makes every mistake.
package sample

import (
	"cmp"
	"fmt"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/locale"
)

type card struct{ id, title string }

const long locale.Text = "In two " + "parts, 100%"

func outer(p *message.Printer, format string, args ...any) { inner(p, format, args...) }
func inner(p *message.Printer, format string, args ...any) { p.Sprintf(format, args...) }

func titled(title string) card { return card{"not shown", cmp.Or(title, untitled())} }

func untitled() string { return "Untitled" }

func right(p *message.Printer, n int) {
	outer(p, "Wrapped %[2]d %[1]s", long, n)
	locale.Count(p, n, "%[1]s has a peg", "%s has %d pegs", "Ada", n)
	for _, c := range []card{{id: "hidden", title: "Keyed"}, titled("Passed")} {
		locale.Text(c.title).In(p)
	}
	_ = fmt.Sprintf("For the log %d", n)
}

func wrong(p *message.Printer, s string, n int) {
	outer(p, s)
	p.Sprintf("Type %d", s)
	p.Sprintf("Few %s %s", s)
	p.Sprintf("Many %s", s, s)
	p.Sprintf("Bare 5%")
	locale.Count(p, n, "A thing", "Things")
	p.Sprintf(" and ")
}
