// Package stats counts results, rates people and channels, and keeps the
// leaderboards, histories and daily streaks. It holds numbers and ids only:
// package pages puts them into words. docs/stats.md has the rules and the keys.
//
// A person or channel has one [Card] for each [Ladder] in each server. A card
// knows its places on the leaderboards, which are keys that sort best first.
// Whatever moves or removes a place also writes the card, so the card guards it
// against a concurrent change. No key is shared by matches between different
// people.
//
// A person or channel also has a card on the ladder [Overall], which is always the
// sum of their others. A server's titles are kept here too, since they go with a
// person's stats.
//
// The host calls [Record] in the commit that finishes a match, and [Expire] in
// the one that deletes it.
//
// The functions that take a store commit in bounded batches. After a failure
// they can be called again to finish.
package stats
