package stats

import (
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// WhyUnrated says why a match will not count towards ratings and leaderboards.
// It writes nothing. Of an invitation it judges the seats that are filled. For a
// result, call it once End and the outcomes are set, and before [Record].
func WhyUnrated(tx *records.Tx, m *records.Match, now time.Time) records.Unrated {
	switch bot := len(m.Seats(records.Bot)) > 0; {
	case m.Daily != "", m.Mode != games.Contest && m.Mode != games.Solo, m.End != nil && m.End.Void:
		return ""
	case walkover(m):
		return records.UnratedWalkover
	case m.Policy.Unrated && m.CrossServer() && len(m.Seats(records.Team)) == 0:
		return records.UnratedCrossServer
	case m.Policy.Unrated:
		return records.UnratedCasual
	case bot && !rankedAgainstBot(m):
		return records.UnratedBot
	case m.Variant == "":
		return records.UnratedCustom
	case m.Guild() == "" && (bot || m.Mode == games.Solo || !m.CrossServer()):
		return records.UnratedDM
	case bot || m.Mode == games.Solo:
		return ""
	}
	entrants := entrantsOf(m)
	all := pairs(tx, entrants, now)
	limited := slices.DeleteFunc(slices.Clone(all), func(p pair) bool { return p.unrated == "" })
	open := len(m.Seats(records.Vacant)) > 0
	switch {
	case len(limited) > 0 && (open || len(limited) < len(all)):
		return records.UnratedSomePairs
	case len(limited) > 0:
		return limited[0].unrated
	case len(all) > 0 || open:
		return ""
	case len(entrants) < 2:
		return records.UnratedOpponentGone
	case entrants[0].owner == entrants[1].owner:
		return records.UnratedSameChannel
	case samePool(entrants[0].owner, entrants[1].owner):
		return records.UnratedTogether
	}
	return records.UnratedCrossServer
}

func walkover(m *records.Match) bool { return m.End != nil && m.End.Walkover }
