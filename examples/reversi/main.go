// Reversi is a bot with one game, written with package kit and nothing but
// Parlor's public packages. To play it in a browser:
//
//	go run ./examples/reversi playground
package main

import (
	"github.com/parlor/parlor/bot"
	"github.com/parlor/parlor/games"
)

func main() { bot.Main(games.New(rules)) }
