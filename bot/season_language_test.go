package bot

import (
	"time"

	"github.com/parlor/parlor/internal/records"
)

var _ = addTour("seasons", func(s *tour) {
	s.editHome(func(_ *records.Tx, home *records.Settings) {
		home.ResultsChannel, home.ChampionRole, home.Locale = s.Games.ID, s.Champion.ID, s.locale
	})
	s.Champion.Delete()
	s.Sam.Slash("champions")
	s.Sam.Slash("leaderboard period:season")
	s.Alex.Slash("season end")
	s.Alex.Slash("season start length:1")
	s.explore(s.Sam, s.Alex.Slash("season start length:2h").Message)
	s.Alex.Slash("season start")
	alternate(s.Sam, s.Riley, s.duel(s.Sam, s.Riley), firstWins...)
	s.explore(s.Alex, s.Alex.Slash("season end").Message)
	s.skip(time.Minute)
	s.explore(s.Sam, s.Games.Wait(has("👑")))

	s.Alex.Slash("season start name:2026")
	s.awardCup("1", records.Champion{Channel: s.Red.ID})
	s.awardCup("2", records.Champion{})
	s.Sam.Slash("champions")
	s.Sam.Slash("stats")
	s.Sam.Slash("leaderboard game:overall period:last-week")
	s.Sam.Slash("leaderboard of:together game:connect4")
})
