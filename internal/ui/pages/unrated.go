package pages

import (
	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// Unrated says why a match does not count, in a sentence that suits both its
// invitation and its result. It is empty if there is no reason.
func Unrated(p *message.Printer, reason records.Unrated) string {
	switch reason {
	case "":
		return ""
	case records.UnratedCustom:
		return p.Sprintf("Unrated: custom settings have no leaderboard.")
	case records.UnratedBot:
		return p.Sprintf("Unrated: matches against the bot are not ranked.")
	case records.UnratedDM:
		return p.Sprintf("Unrated: only servers that have added me have leaderboards.")
	case records.UnratedCrossServer:
		return p.Sprintf("Unrated: people are ranked only within one server.")
	case records.UnratedSameChannel:
		return p.Sprintf("Unrated: a thread counts as the channel that it is in.")
	case records.UnratedOpponentGone:
		return p.Sprintf("Unrated: the opponent's data is deleted.")
	case records.UnratedTogether:
		return p.Sprintf("Unrated: everyone won or lost together.")
	case records.UnratedDailyLimit:
		return p.Sprintf("Unrated: only the first %d matches of a day between the same opponents count.", stats.DailyPairLimit)
	case records.UnratedErased:
		return p.Sprintf("Unrated for up to %d days: results between these players were deleted more than once.", stats.ErasedDays)
	case records.UnratedCasual:
		return p.Sprintf("Unrated: this one is just for fun.")
	case records.UnratedWalkover:
		return p.Sprintf("Unrated: a walkover does not count.")
	case records.UnratedSomePairs:
		return p.Sprintf("Partly unrated: some of these players have reached their limit of matches against each other.")
	}
	return p.Sprintf("This match is unrated.")
}
