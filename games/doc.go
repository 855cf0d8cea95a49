// Package games is the contract between a game and the host that runs it.
//
// A game is a pure state machine: it uses no clock, no I/O, no global
// randomness and nothing of Discord. Implement [Rules] over a state type that
// encoding/json can save, pass it to [New], and hand the result to bot.Main. The
// slash command, help, challenges, clocks, series, votes, stats and ladders all
// follow from what the game declares. Package kit implements much or all of
// Rules for you, and package gametest checks the contract.
//
// The words used throughout:
//
//   - A match runs from a challenge to its result, and has one or more rounds.
//   - A round is one playing of the game, and is all that a game sees.
//   - A seat is a role in a round. A game never learns whether a person, a
//     channel or the bot sits in it.
//
// Text for players is written as whole English sentences and printed through
// [Viewer.Printer], so that a language is one catalogue. Strings that a game
// declares without a printer, such as names, help and prompts, are catalogue
// keys which the host prints. A state never holds rendered text.
//
// The contract grows only by new struct fields and optional interfaces, so
// write struct literals with field names.
package games
