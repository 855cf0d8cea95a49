// Package stats counts results, rates people and channels, and keeps the
// leaderboards, histories and daily puzzle boards. docs/stats.md has the rules
// and the stored keys.
//
// A person or channel has one [Card] for each [Ladder] in each server. A card
// knows its places on the leaderboards, which are keys that sort best first, so
// whatever moves or removes a place also writes the card, and the card guards
// it. No key is shared by matches between different people.
//
// The host calls [Record] in the commit that finishes a match, and [Expire] in
// the one that deletes it.
//
// A [Reader] draws the pages of /stats, /leaderboard and /history.
//
// For the daily puzzle:
//
//   - [DailyStreak] gives a person's streak.
//   - [EnterDaily] lists their result in a further server. Record lists it only
//     where it was played.
//   - [DailyBoard] draws a server's board for a day.
//
// For admins and privacy. These commit in bounded batches, and after a failure
// can be called again to finish:
//
//   - [ResetPlayer] removes a person's stats in one server.
//   - [ResetBoards] starts a server's leaderboards afresh.
//   - [Export] returns what is kept about a person outside [records.UserPrefix].
//   - [Forget] removes a person's stats everywhere. Call it once their live
//     matches have ended, and before deleting their prefix.
//   - [Depart] removes what points at a server from outside
//     [records.GuildPrefix]. Call it before deleting that prefix.
package stats
