// Package kit has the parts that most games share.
//
// [TwoPlayer] is a whole game, given a [Position] that can list its moves. It adds
// three levels of bot, forgiving input, controls, resigning and a review.
//
// A game that implements [games.Rules] itself can take the parts singly:
//
//   - [Grid] names, reads, walks and draws the cells of a board;
//   - [Picker], [Taps], [Rows] and [Paragraph] lay out a view, and [MatchMove] reads a move;
//   - [Disc], [Stone], [Square], [On] and [Highlight] are pieces that need no drawing;
//   - [MonteCarlo] is a bot for chance, secrets and any number of seats;
//   - [Coach] reviews a finished round;
//   - [Forfeits], [Won] and [Ranked] end one.
//
// The kit grows only by new names and new struct fields, so write struct literals
// with field names.
package kit
