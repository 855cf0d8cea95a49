package pages

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
)

// maxName is the UTF-16 units of a name in a list. It has room for a name with the
// username, which must not be cut off.
const maxName = 2*chat.MaxName + len(" ()")

// maxNameWeight is the emoji and escapes that a name may bring. A page of names
// with more would be cut off, so such a name is shown as code, which weighs one.
const maxNameWeight = 8

// named returns a name as markdown.
func named(p *message.Printer, name string) string { return listed(p, name, false) }

// listed is named, in bold on the viewer's own row. Code is never made bold:
// stars inside it would end the bold, and let the rest of the name out.
func listed(p *message.Printer, name string, own bool) string {
	name = markup.Clip(cmp.Or(markup.Plain(name), p.Sprintf("Someone")), maxName)
	escaped := markup.Escape(name)
	switch {
	case markup.Weight(escaped)+strings.Count(escaped, `\`) > maxNameWeight:
		return markup.Code(name)
	case own:
		return "**" + escaped + "**"
	}
	return escaped
}

// channelNamed is listed for a channel. A link would show nothing to those who
// cannot see the channel, and nothing at all once it is deleted.
func channelNamed(p *message.Printer, name string, own bool) string {
	if name == "" {
		return listed(p, p.Sprintf("a channel"), own)
	}
	return listed(p, "#"+name, own)
}

// channelRow is channelNamed, or a link if the channel's name is not known.
func channelRow(p *message.Printer, id, name string, own bool) string {
	if name == "" {
		return markup.Channel(id)
	}
	return channelNamed(p, name, own)
}

// medal starts a row. A bare "4." would start a list, which clients renumber.
func medal(rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return fmt.Sprintf("`%2d.`", rank)
}

// smallPrint is a line of labels, each of which stands alone.
func smallPrint(labels []string) string { return "-# " + strings.Join(labels, " · ") }

// rating prints a rating as ratings are written, with no thousands separator.
func rating(value int, provisional bool) string {
	if provisional {
		return strconv.Itoa(value) + "?"
	}
	return strconv.Itoa(value)
}

// mean prints hundredths with one decimal, or two where the second matters.
func mean(p *message.Printer, hundredths int64) string {
	if hundredths%10 == 0 {
		return p.Sprintf("%.1f", float64(hundredths)/100)
	}
	return p.Sprintf("%.2f", float64(hundredths)/100)
}

func points(p *message.Printer, halves int) string {
	switch {
	case halves == 1:
		return p.Sprintf("½ point")
	case halves%2 == 1:
		return p.Sprintf("%d½ points", halves/2)
	}
	return locale.Count(p, halves/2, "%d point", "%d points", halves/2)
}
