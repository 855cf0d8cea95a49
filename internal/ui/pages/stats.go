package pages

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/stats"
)

// A page has at most pageCards cards, and pageUnits of their tallies and of
// streaks. That leaves room for headings, ratings and ranks in any language.
const pageCards, pageUnits = 4, chat.MaxContent / 2

// Stats draws a page of a person's daily streaks and cards, with their record
// against the viewer. Who needs only an id.
func (ps *Pages) Stats(ctx context.Context, v Viewer, who chat.User, q Query) (chat.Message, error) {
	if err := v.mayView(who); err != nil {
		return chat.Message{}, err
	}
	q.Subject = who.ID
	return ps.draw(ctx, v, func(r reader) (chat.Message, error) {
		shown, picture := r.statsPage(who, q.scope(), q.Page)
		msg := chat.Message{Accent: chat.Info, Content: shown.text, Rows: r.turns(StatsVerb, q, shown)}
		if picture == nil {
			return msg, nil
		}
		var data bytes.Buffer
		if err := png.Encode(&data, picture.image); err != nil {
			return msg, fmt.Errorf("encode a rating's picture: %w", err)
		}
		msg.Files = []chat.File{{Name: "rating.png", ContentType: "image/png", Data: data.Bytes(), Alt: picture.alt}}
		return msg, nil
	})
}

// section is a ladder's card or, with no ladder, a streak.
type section struct {
	ladder stats.Ladder
	rating *stats.Rating
	text   string
}

func (s section) ratedMatches() int {
	if s.rating == nil {
		return 0
	}
	return s.rating.Latest().Matches()
}

// statsPage also draws the rating with the most matches on the page, where the bot
// may attach files. Other ratings get their trend as text.
func (r reader) statsPage(who chat.User, s stats.Scope, number int) (page, *ratingChart) {
	p := r.Printer
	all := paginate(append(r.streaks(who.ID, s), r.cards(who.ID, s)...))
	lines := []string{p.Sprintf("## 📊 %s's stats", named(p, r.names(who)[who.ID]))}
	if won := stats.CountTitles(r.tx, r.Guild, who.ID); won > 0 && s.Game == "" {
		lines = append(lines, locale.Count(p, won, "👑 %d title, in `/champions`", "👑 %d titles, in `/champions`", won))
	}
	if len(all) == 0 {
		return page{text: strings.Join(lines, "\n") + "\n" + p.Sprintf("No finished games here yet. Start one with `/%s`.", r.ladders(s)[0].Game)}, nil
	}
	if number >= len(all) {
		number = 0
	}
	var picture *ratingChart
	charted := slices.MaxFunc(all[number], func(a, b section) int { return a.ratedMatches() - b.ratedMatches() })
	if charted.rating != nil && r.Channel.App.Has(chat.AttachFiles) {
		picture = chartOf(p, r.title(charted.ladder), charted.rating)
	}
	for _, part := range all[number] {
		if l := part.ladder; l.Game != "" {
			lines = append(lines, "### "+r.info(l.Game).Emoji+" "+r.title(l))
			lines = append(lines, r.standings(who.ID, l, part.rating, picture == nil || part != charted)...)
		}
		lines = append(lines, part.text)
	}
	if picture != nil {
		lines = append(lines, picture.caption)
	}
	if len(all) > 1 {
		lines = append(lines, "", p.Sprintf("-# Page %d of %d", number+1, len(all)))
	}
	return page{text: strings.Join(lines, "\n"), number: number, more: number+1 < len(all)}, picture
}

func paginate(sections []section) (all [][]section) {
	room := 0
	for _, s := range sections {
		size := markup.Length(s.text)
		if s.ladder.Game != "" {
			size = max(size, pageUnits/pageCards)
		}
		if size > room {
			all, room = append(all, nil), pageUnits
		}
		all[len(all)-1], room = append(all[len(all)-1], s), room-size
	}
	return all
}

// streaks draws a person's daily streaks. A streak spans servers, so others see it
// only where its latest result has been shown.
func (r reader) streaks(user string, s stats.Scope) (sections []section) {
	const aDay = 24 * time.Hour
	p, next := r.Printer, markup.Relative(r.now.Truncate(aDay).Add(aDay))
	for _, g := range r.games {
		info := g.Info()
		if s.Game != "" && s.Game != info.ID {
			continue
		}
		streak := stats.StreakNow(r.tx, user, info.ID, r.now, r.Instant)
		if streak.Played == 0 || user != r.User.ID && !slices.Contains(streak.Guilds, r.Guild) {
			continue
		}
		hint := p.Sprintf("The next puzzle comes %s.", next)
		if user == r.User.ID && !streak.Today {
			hint = p.Sprintf("Play today's with `/daily`. The next puzzle comes %s.", next)
		}
		sections = append(sections, section{text: p.Sprintf("🔥 **Daily %s:** streak %d (best %d) · solved %d of %d",
			locale.Text(info.Name), streak.Current, streak.Best, streak.Solved, streak.Played) + "\n-# " + hint})
	}
	return sections
}

func (r reader) cards(user string, s stats.Scope) (sections []section) {
	cards, versus := stats.Cards(r.tx, r.Guild, user), stats.HeadToHead(r.tx, r.Guild, r.User.ID, user)
	for _, l := range r.ladders(s) {
		if card, played := cards[l]; played {
			sections = append(sections, section{ladder: l, rating: card.Rating, text: r.tallies(card, versus[l])})
		}
	}
	return sections
}

// standings tells a person's rating and all-time ranks on a ladder.
func (r reader) standings(user string, l stats.Ladder, rated *stats.Rating, trend bool) []string {
	p := r.Printer
	var lines []string
	if row, placed := r.leaderboard(l, stats.Solo, stats.AllTime).Find(r.tx, user); placed {
		lines = append(lines, p.Sprintf("Solo rank **#%d**", row.Rank))
	}
	row, placed := r.leaderboard(l, stats.Players, stats.AllTime).Find(r.tx, user)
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

// tallies draws what a card counts, and the viewer's record against its owner.
func (r reader) tallies(c stats.Card, versus stats.Tally) string {
	p := r.Printer
	var lines []string
	if solved := c.Solo.Solved; solved > 0 {
		average := mean(p, stats.Standing{Games: solved, Sum: c.Solo.Guesses}.Hundredths())
		lines = append(lines, locale.Count(p, solved,
			"**Solo:** %d game · average %s · best %d", "**Solo:** %d games · average %s · best %d", solved, average, c.Solo.Best))
		if c.Unsolved > 0 {
			lines = append(lines, p.Sprintf("-# And %d given up or unsolved", c.Unsolved))
		}
	} else if c.Unsolved > 0 {
		lines = append(lines, p.Sprintf("**Solo:** %d given up or unsolved", c.Unsolved))
	}
	add := func(label string, t stats.Tally) {
		if t.Played() == 0 {
			return
		}
		detail := p.Sprintf("-# %d played", t.Played())
		if t.BestStreak > 0 {
			detail = p.Sprintf("-# %d played · win streak %d · best streak %d", t.Played(), t.Streak, t.BestStreak)
		}
		lines = append(lines, p.Sprintf("**%s:** %d won · %d drawn · %d lost", label, t.Won, t.Drawn, t.Lost), detail)
	}
	add(p.Sprintf("People"), c.Peers)
	add(p.Sprintf("In a team"), c.Team)
	for _, level := range slices.SortedFunc(maps.Keys(c.Bot), byStrength) {
		add(p.Sprintf("Bot, %s", locale.Text(level)), c.Bot[level])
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
