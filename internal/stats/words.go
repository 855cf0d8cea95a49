package stats

import (
	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/markup"
)

// pageRows is the rows on a page of a board.
const pageRows = 10

// maxName is the UTF-16 units of a name in a list. A chosen name comes with a
// username that must not be cut off, and escaping may double the two.
const maxName = 64

// named returns a name as markdown.
func named(p *message.Printer, name string) string {
	if name = markup.Plain(name); name == "" {
		return p.Sprintf("Someone")
	}
	return markup.Escape(markup.Clip(name, maxName))
}

// listed is named, in bold on the reader's own row.
func listed(p *message.Printer, name string, own bool) string {
	if own {
		return "**" + named(p, name) + "**"
	}
	return named(p, name)
}

// medal starts a row. A bare "4." would start a list, which clients renumber.
func medal(p *message.Printer, rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return p.Sprintf("`%2d.`", rank)
}

// count prints a number with the singular or the plural format.
func count(p *message.Printer, n int, one, many string) string {
	if n == 1 {
		return p.Sprintf(one, n)
	}
	return p.Sprintf(many, n)
}
