package gametest

import (
	"os"
	"sync"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
)

// checkLanguages draws one round of each setting in every other language. For a game without
// translations of its own that takes PARLOR_TEST_ALL, since it adds much to the time.
func checkLanguages(t *testing.T, game games.Game, settings []setting) {
	t.Helper()
	if info := game.Info(); info.Translations != nil {
		if err := locale.Add(info.ID, info.Translations); err != nil {
			t.Fatalf("Info.Translations: %v", err)
		}
	} else if os.Getenv("PARLOR_TEST_ALL") == "" {
		return
	}
	played := sync.OnceValue(func() (all []playout) {
		for _, s := range settings {
			p := s.playout(s.setups()[0], 1, nil, new(hiddenMoves))
			// The checks in English report whatever stops a round.
			if attempt(p.play) == nil {
				all = append(all, p)
			}
		}
		return all
	})
	t.Run("languages", func(t *testing.T) {
		for _, l := range locale.Translated {
			t.Run(l.Code, func(t *testing.T) {
				t.Parallel()
				if err := attempt(func() { checkTranslation(game.Info(), played(), l) }); err != nil {
					t.Error(err)
				}
			})
		}
	})
}

func checkTranslation(info games.Info, played []playout, l *locale.Language) {
	fits := func(what, english string, limit int) {
		if english != "" {
			text := locale.Text(english).In(l.Printer())
			checkText(what, text)
			checkLength(what, text, limit)
		}
	}
	fits("Info.Name", info.Name, chat.MaxButtonLabel)
	fits("Info.Summary", info.Summary, chat.MaxDescription)
	fits("Info.Help", info.Help, chat.MaxContent)
	for _, o := range info.Options {
		fits("the description of the option "+o.Name, o.Description, chat.MaxDescription)
	}
	for _, v := range info.Variants {
		fits("the name of the variant "+v.ID, v.Name, chat.MaxItemText)
		fits("the help of the variant "+v.ID, v.Help, chat.MaxContent)
	}
	for _, p := range played {
		p.language, p.rng = l, seeded(p.seed, -1)
		for n, s := range p.steps {
			for _, turn := range s.round.Status().Turns {
				fits("Turn.Prompt", turn.Prompt, chat.MaxFormLabel)
			}
			if n < closeSteps || n%stride == 0 || n == len(p.steps)-1 {
				p.checkViews(s.round, false)
			}
		}
	}
}
