package stats

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// A page has at most pageCards cards, and pageUnits of their tallies, which
// leaves room for the heading, the ratings and the ranks.
const pageCards, pageUnits = 4, 1200

// Subject is whose stats or history a page shows. The name is as typed.
type Subject struct{ ID, Name string }

// Stats draws a page of a person's cards, with their record against the reader.
// If pictures are allowed it also draws the rating with the most matches on the
// page, if there is one. Other ratings get their trend as text.
func (r Reader) Stats(tx *records.Tx, who Subject, s Scope, number int, pictures bool) (Page, image.Image) {
	p := r.Printer
	cards, versus := Cards(tx, r.Guild, who.ID), HeadToHead(tx, r.Guild, r.User, who.ID)
	tallies := map[Ladder]string{}
	var pages [][]Ladder
	room := 0
	for _, l := range r.ladders(s) {
		card, played := cards[l]
		if !played {
			continue
		}
		tallies[l] = r.tallies(card, versus[l])
		size := max(markup.Length(tallies[l]), pageUnits/pageCards)
		if size > room {
			pages, room = append(pages, nil), pageUnits
		}
		pages[len(pages)-1], room = append(pages[len(pages)-1], l), room-size
	}
	lines := []string{p.Sprintf("## 📊 %s's stats", named(p, who.Name))}
	if len(pages) == 0 {
		return Page{Text: lines[0] + "\n" + p.Sprintf("No finished games here yet.") + " " + r.invitation(s)}, nil
	}
	if number >= len(pages) {
		number = 0
	}
	var picture image.Image
	charted := slices.MaxFunc(pages[number], func(a, b Ladder) int { return cards[a].ratedMatches() - cards[b].ratedMatches() })
	if rating := cards[charted].Rating; pictures && rating != nil {
		picture = chart(p, r.title(charted), rating)
	}
	for _, l := range pages[number] {
		lines = append(lines, "### "+r.Emoji(l)+" "+r.title(l))
		lines = append(lines, r.standings(tx, who.ID, l, cards[l].Rating, picture == nil || l != charted)...)
		lines = append(lines, tallies[l])
	}
	if len(pages) > 1 {
		lines = append(lines, "", p.Sprintf("-# Page %d of %d", number+1, len(pages)))
	}
	return Page{Text: strings.Join(lines, "\n"), Number: number, More: number+1 < len(pages)}, picture
}

func (c Card) ratedMatches() int {
	if c.Rating == nil {
		return 0
	}
	return c.Rating.Latest().Matches()
}

// standings tells a person's rating and all-time ranks on a ladder.
func (r Reader) standings(tx *records.Tx, user string, l Ladder, rated *Rating, trend bool) []string {
	p := r.Printer
	var lines []string
	if row, placed := r.Board(l, Solo, AllTime).Find(tx, user); placed {
		lines = append(lines, p.Sprintf("Solo rank **#%d**", row.Rank))
	}
	row, placed := r.Board(l, Players, AllTime).Find(tx, user)
	switch {
	case placed && rated != nil:
		lines = append(lines, p.Sprintf("Rating **%s** · rank **#%d** · peak %s",
			rating(rated.Shown(), rated.Provisional()), row.Rank, rating(rated.Peak, false)))
		if trend {
			lines = append(lines, rating(rated.Trend[0].Value(), false)+" `"+sparkline(rated.Trend)+"` "+rating(rated.Shown(), false))
		}
	case placed:
		lines = append(lines, p.Sprintf("Rank **#%d** by wins", row.Rank))
	}
	return lines
}

// tallies draws what a card counts, and the reader's record against its owner.
func (r Reader) tallies(c Card, versus Tally) string {
	p := r.Printer
	var lines []string
	if c.Solo.Solved > 0 {
		average := Standing{Games: c.Solo.Solved, Sum: c.Solo.Guesses}.Hundredths()
		lines = append(lines, p.Sprintf("**Solo:** %s · average %s · best %d", count(p, c.Solo.Solved, "%d game", "%d games"), mean(p, average), c.Solo.Best))
		if c.Unsolved > 0 {
			lines = append(lines, p.Sprintf("-# And %d given up or unsolved", c.Unsolved))
		}
	} else if c.Unsolved > 0 {
		lines = append(lines, p.Sprintf("**Solo:** %d given up or unsolved", c.Unsolved))
	}
	add := func(label string, t Tally) {
		if t.Played() == 0 {
			return
		}
		detail := p.Sprintf("-# %d played", t.Played())
		if t.BestStreak > 0 {
			detail += p.Sprintf(" · win streak %d · best streak %d", t.Streak, t.BestStreak)
		}
		lines = append(lines, p.Sprintf("**%s:** %d won · %d drawn · %d lost", label, t.Won, t.Drawn, t.Lost), detail)
	}
	add(p.Sprintf("People"), c.Peers)
	add(p.Sprintf("In a team"), c.Team)
	for _, level := range slices.SortedFunc(maps.Keys(c.Bot), byStrength) {
		add(p.Sprintf("Bot, %s", p.Sprintf(string(level))), c.Bot[level])
	}
	if versus.Played() > 0 {
		lines = append(lines, p.Sprintf("**Head-to-head:** you won %d, drew %d and lost %d", versus.Won, versus.Drawn, versus.Lost))
	}
	return strings.Join(lines, "\n")
}

// byStrength puts the usual levels first, weakest to strongest.
func byStrength(a, b games.Level) int {
	strongestFirst := []games.Level{games.Expert, games.Medium, games.Easy}
	return cmp.Or(slices.Index(strongestFirst, b)-slices.Index(strongestFirst, a), cmp.Compare(a, b))
}
