package bot

import "time"

var _ = addTour("hub", func(s *tour) {
	s.Sam.Slash("connect4 open:true").Public()
	s.explore(s.Alex, s.Alex.Slash("play").Privately(), "help", "daily")
	s.skip(time.Minute) // for the limit on actions
	s.Riley.Slash("queue game:needle pace:slow").Public()
	s.Alex.Slash("tournament create game:needle format:knockout").Public()
	s.Sam.Slash("tictactoe opponent:Jordan").Public()
	s.Jordan.Slash("needle private:true").Privately()
	home := s.Jordan.Slash("play").Privately()
	for _, topic := range []string{"turns", "puzzles", "open"} {
		s.Jordan.Forge(home, "1:hub-list:"+topic+":0").Privately()
	}
	page := s.Jordan.ClickAt(s.Jordan.UseOn(s.Sam, "Challenge").Privately(), 0, 0).Privately()
	s.Jordan.ClickAt(s.Jordan.Click(page, s.text("Pace: live")).Privately(), 1, 0).FollowUp()
})
