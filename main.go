// Parlor is a Discord bot that hosts games.
package main

import (
	"github.com/parlor/parlor/bot"
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/games/mastermind"
	"github.com/parlor/parlor/games/needle"
	"github.com/parlor/parlor/games/tictactoe"
)

func main() { bot.Main(hosted()...) }

// hosted lists the games. The first is the default where a command has one.
func hosted() []games.Game {
	return []games.Game{
		tictactoe.New(),
		mastermind.New(),
		needle.New(),
		connect4.New(),
	}
}
