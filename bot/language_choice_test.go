package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/panels"
)

// in is the translation of a text, which must differ from the English.
func (s *stage) in(language string, text locale.Text) string {
	s.t.Helper()
	translated := text.In(locale.Printer(language))
	if translated == string(text) {
		s.t.Fatalf("%q is no different in %s", text, language)
	}
	return translated
}

func chooseServerLanguage(admin playtest.Person, pick string) playtest.Answer {
	page := admin.Click(admin.Slash("settings").Privately(), control.Spell(panels.SettingsVerb, panels.LanguagePage)).Privately()
	return admin.Pick(page, "", pick)
}

const profileTitle = "### 👤 Your profile"

func TestAPersonIsAnsweredInTheirClientsLanguageOrTheirChoice(t *testing.T) {
	s := open(t)
	for client, language := range map[string]string{"es-419": "es", "es-ES": "es", "ja": "ja"} {
		s.Sam.SetLocale(client)
		s.Sam.Slash("profile").Privately(s.in(language, profileTitle))
	}
	s.Sam.SetLocale("it")
	page := s.Sam.Slash("profile").Privately(profileTitle)
	menu := control.Spell(panels.ProfileVerb, "language")
	s.Sam.Forge(page, menu+":xx").Refused("not one of the choices")
	s.Sam.Pick(page, menu, "de").Privately(s.in("de", profileTitle))

	s.restart()
	s.Sam.SetLocale("ja")
	s.Sam.InDM().Slash("profile").Privately(s.in("de", profileTitle))
	s.Sam.Slash("profile language:en").Privately(profileTitle)
	s.Sam.Slash("profile language:auto").Privately(s.in("ja", profileTitle))
	s.read(func(tx *records.Tx) {
		if records.ProfileKey(s.Sam.ID).Exists(tx) {
			t.Error("a profile with no choices is still stored")
		}
	})
}

func TestAChosenLanguageIsExportedAndErased(t *testing.T) {
	s := open(t)
	s.Sam.Slash("profile language:en")
	s.Sam.SetLocale("de")
	page := s.Sam.Slash("privacy").Privately()
	if file := s.Sam.Click(page, "Export my data").Privately().Files[0]; !strings.Contains(string(file.Data), `"language": "en"`) {
		t.Errorf("the export lacks the language:\n%s", file.Data)
	}
	s.Sam.Click(s.Sam.Click(s.Sam.Slash("privacy").Privately(), "Delete my data").Privately(), "Delete everything")
	s.eventually("the profile is gone", func() (gone bool) {
		s.read(func(tx *records.Tx) { gone = !records.ProfileKey(s.Sam.ID).Exists(tx) })
		return gone
	})
	s.Sam.Slash("profile").Privately(s.in("de", profileTitle))
}

func TestABoardFollowsItsServerAndOtherwiseWhoeverStartedIt(t *testing.T) {
	s := open(t)
	s.Home.SetLocale("ja")
	s.Riley.SetLocale("es-ES")
	title := func(language string) func(Message) bool { return has(s.in(language, "Four in a row")) }
	invitation := s.Riley.Slash("connect4 opponent:Sam").Public(s.in("es", "Four in a row"))
	board := s.Sam.Click(invitation, s.in("es", "Accept")).Public(s.in("es", "Four in a row"))
	s.Jordan.ClickAt(board, 0, 0).Refused("someone else's match")

	chooseServerLanguage(s.Alex, "de").Privately("Saved")
	s.General.WaitOn(board, title("de"))
	s.Jordan.Slash("connect4").Public(s.in("de", "Four in a row"))
	s.Alex.Slash("settings").Privately("Deutsch")

	s.Riley.Slash("profile language:ja")
	chooseServerLanguage(s.Alex, "auto").Privately("Saved")
	s.General.WaitOn(board, title("es"))
}

func TestAGameAgainstTheBotFollowsItsPlayersChoice(t *testing.T) {
	s := open(t)
	board := s.Sam.Slash("connect4").Public("Four in a row")
	s.Sam.Slash("profile language:ja")
	s.General.WaitOn(board, has(s.in("ja", "Four in a row")))
}

func TestEachServersBoardHasItsOwnLanguage(t *testing.T) {
	s := open(t)
	chooseServerLanguage(s.Alex, "de")
	invitation := s.Alex.Slash("versus invite game:connect4").Message
	s.Kai.SetLocale("ja")
	s.Kai.Slash("versus join", Args{"code": codeIn(invitation)}).Public(s.in("ja", "Four in a row"))
	s.General.Wait(func(m Message) bool { return m.Has(s.in("de", "Four in a row")) && m.Has("Puzzle Club") })
}

func TestCardsAndTheirMatchesUseTheStoredLanguage(t *testing.T) {
	s := open(t)
	s.Riley.SetLocale("ja")
	ticket := s.Riley.Slash("queue game:connect4").Public(s.in("ja", "Four in a row"))
	s.skip(10 * time.Minute)
	if card := s.General.WaitOn(ticket, offers(s.in("ja", "Queue again"))); !card.Has(s.in("ja", "Four in a row")) {
		t.Errorf("the card has lost its language:\n%s", card)
	}

	s.Alex.Slash("tournament create game:connect4 format:knockout").Public("Four in a row")
	chooseServerLanguage(s.Alex, "de")
	s.Sam.Slash("tournament join")
	s.Jordan.Slash("tournament join")
	s.Alex.Click(s.Alex.Slash("tournament start").Privately(), "Start now")
	for _, verb := range []string{control.Table, control.Game} {
		s.General.Wait(func(m Message) bool {
			return m.Has(s.in("de", "Four in a row")) && slices.ContainsFunc(m.Controls(), func(c playground.Control) bool {
				id, _ := control.Parse(c.CustomID)
				return id.Verb == verb
			})
		})
	}
}

func TestTypedWordsAreReadInThePlayersLanguageAndInEnglish(t *testing.T) {
	s := open(t)
	s.Sam.SetLocale("es-419")
	board := s.Sam.Slash("mastermind preset:super").Public()
	guesses := func(language, text, want string) {
		t.Helper()
		s.Sam.SetLocale(language)
		s.Sam.Slash("guess", Args{"text": text})
		if state := string(s.stored(board).State.Data); !strings.Contains(state, want) {
			t.Errorf("%q was not played as %s: %s", text, want, state)
		}
	}
	guesses("es-419", "Rojo rojo azul verde rojo", "11541")
	guesses("es-419", "red red red blue blue", "11155")
	guesses("ja", "赤赤青緑緑", "11544")
	guesses("en-US", "verde verde verde verde rojo", "44441") // the board is in Spanish
	s.Sam.Slash("guess text:rojo rojo").Refused("you gave 2")

	s.Riley.SetLocale("de")
	s.Jordan.SetLocale("es-ES")
	invitation := s.Riley.Slash("connect4 opponent:Jordan").Public()
	s.Jordan.Slash("move text:¡Aceptar!")
	if phase := s.stored(invitation).Phase; phase != records.Live {
		t.Fatalf("the challenge is %v", phase)
	}
	question := s.Riley.Slash("move text:aufgeben").Privately()
	s.Riley.ClickAt(question, 0, 0)
	if phase := s.stored(invitation).Phase; phase != records.Over {
		t.Errorf("the match is %v after\n%s", phase, question)
	}
}

func TestOptionsAreReadInThePersonsLanguage(t *testing.T) {
	s := open(t)
	s.Sam.SetLocale("es-ES")
	s.Sam.Slash("help", Args{"game": s.in("es", "Four in a row")}).Privately("/move 4")
	board := s.Sam.Slash("connect4 opponent:Riley clock:2 horas").Public()
	if got := s.stored(board).Clock.Duration(); got != 2*time.Hour {
		t.Errorf("the clock is %v", got)
	}
	want := fmt.Sprintf("%s (%s)", s.in("es", "easy"), games.Easy)
	for _, client := range []string{"es-ES", "es-419"} {
		if !slices.Contains(s.CommandTexts(client), want) {
			t.Errorf("no choice is called %q in %s", want, client)
		}
	}
}

func TestThePlaygroundSwitchesAPersonsLanguage(t *testing.T) {
	s := open(t)
	b := playtest.OpenBrowser(t, s.URL())
	b.As("Sam")
	b.Eval(`(() => { const list = pane.querySelector('.language select'); list.value = 'ja'; return list.dispatchEvent(new Event('change')); })()`)
	b.Eval(`pane.querySelector('.log').lang === 'ja'`)
	b.Send("/connect4")
	b.WaitText(s.in("ja", "Four in a row"))
	b.Type("/connect4 difficulty:")
	b.WaitText(s.in("ja", "easy") + " (easy)")
	s.Alex.Slash("profile").Privately(profileTitle)
}
