// Parlor is a Discord bot that hosts games.
package main

import (
	"github.com/parlor/parlor/bot"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/games/gobblet"
	"github.com/parlor/parlor/games/liarsdice"
	"github.com/parlor/parlor/games/mastermind"
	"github.com/parlor/parlor/games/mill"
	"github.com/parlor/parlor/games/needle"
	"github.com/parlor/parlor/games/pente"
	"github.com/parlor/parlor/games/quarto"
	"github.com/parlor/parlor/games/quiz"
	"github.com/parlor/parlor/games/tictactoe"
)

func main() { bot.Main(hosted()...) }

// hosted lists the games. The first is the default where a command has one, and a
// variant's bare name belongs to the first game that has it, so add new games last.
func hosted() []games.Game {
	return []games.Game{
		tictactoe.New(),
		mastermind.New(),
		needle.New(),
		connect4.New(),
		chess.New(),
		liarsdice.New(),
		mill.New(),
		pente.New(),
		quarto.New(),
		gobblet.New(),
		quiz.New(),
	}
}
