package bot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/testing/dicegame"
	"github.com/parlor/parlor/internal/testing/texts"
	"github.com/parlor/parlor/internal/ui/control"
)

// tours are the parts of the playthrough in the pseudo-language. A feature adds
// its screens from a file of its own:
//
//	var _ = addTour("lobby", func(s *tour) { s.explore(s.Alex, s.Alex.Slash("lobby").Public()) })
//
// A tour need only make the screens appear. All that the bot sends is checked.
var tours = map[string]func(*tour){}

//nolint:unparam // the result lets a declaration call it
func addTour(name string, play func(*tour)) bool {
	tours[name] = play
	return true
}

// leastShown is the percentage of texts, other than refusals, that the tours must show.
const leastShown = 75

var extracted = sync.OnceValue(func() (x struct {
	all    []texts.Text
	faults []string
	err    error
}) {
	x.all, x.faults, x.err = texts.Extract("..", "../games/kit", "../internal/testing/dicegame")
	return x
})

func allTexts(t *testing.T) []texts.Text {
	t.Helper()
	if err := extracted().err; err != nil {
		t.Fatal(err)
	}
	return extracted().all
}

// installPseudo changes the catalogue of the process, so call it before t.Parallel.
func installPseudo(t *testing.T) []texts.Text {
	t.Helper()
	all := allTexts(t)
	texts.InstallPseudo(all)
	return all
}

func TestEveryFormatIsConstantAndFitsItsArguments(t *testing.T) {
	t.Logf("%d texts", len(allTexts(t)))
	for _, fault := range extracted().faults {
		t.Error(fault)
	}
}

// With -v, this lists the texts that no tour showed.
func TestEveryScreenInAPseudoLanguage(t *testing.T) {
	all := installPseudo(t)
	t.Parallel()
	var (
		mu       sync.Mutex
		screens  []string
		finished int
	)
	t.Cleanup(func() {
		if finished == len(tours) {
			wantEveryScreen(t, all, screens)
		}
	})
	for _, name := range slices.Sorted(maps.Keys(tours)) {
		t.Run(name, func(t *testing.T) {
			s := openTour(t, texts.PseudoLocale)
			tours[name](s)
			sent := s.sent()
			s.wantTranslated(sent)
			s.wantNoTextStored()
			mu.Lock()
			defer mu.Unlock()
			screens, finished = append(screens, sent...), finished+1
		})
	}
}

// The stand-in refuses any message, label or command that passes one of Discord's limits. Of each
// game only the first variant is played, since gametest draws them all in each language.
func TestEveryScreenInEachLanguage(t *testing.T) {
	if !exhaustive {
		t.Skip("set PARLOR_TEST_ALL to play every tour in each language")
	}
	t.Parallel()
	played := maps.Clone(tours)
	for _, game := range everyGame() {
		for _, variant := range game.Info().Variants[1:] {
			delete(played, game.Info().ID+" "+variant.ID)
		}
	}
	for _, l := range locale.Translated {
		t.Run(l.Code, func(t *testing.T) {
			for _, name := range slices.Sorted(maps.Keys(played)) {
				t.Run(name, func(t *testing.T) {
					s := openTour(t, discordLocale(l))
					played[name](s)
					for _, text := range s.sent() {
						if strings.Contains(text, "%!") {
							t.Errorf("a format is broken in %q", text)
						}
					}
				})
			}
		})
	}
}

// discordLocale is a locale of Discord's that a language serves.
func discordLocale(l *locale.Language) string {
	return cmp.Or(map[string]string{"en": "en-US", "es": "es-ES"}[l.Code], l.Code)
}

// wantEveryScreen requires a text of each file that draws for the host, and most
// texts of all. It logs those that were not shown.
func wantEveryScreen(t *testing.T, all []texts.Text, screens []string) {
	slices.Sort(screens)
	screens = slices.Compact(screens)
	var shown, wanted, refusals int
	visited := map[string]bool{}
	for _, text := range all {
		if text.Sense == locale.WordSense {
			continue
		}
		seen, file := text.ShownIn(screens), text.At.Filename
		if !seen {
			t.Logf("not shown: %s: %q (refusal: %t)", text.At, text.Key, text.Refusal)
		}
		if text.Refusal {
			if seen {
				refusals++
			}
			continue
		}
		wanted++
		if seen {
			shown++
		}
		if strings.Contains(filepath.ToSlash(file), "/internal/ui/") {
			visited[file] = visited[file] || seen
		}
	}
	t.Logf("shown: %d of %d refusals, and %d of %d other texts", refusals, len(all)-wanted, shown, wanted)
	for _, file := range slices.Sorted(maps.Keys(visited)) {
		source, err := os.ReadFile(file)
		must(t, err)
		// The words in a picture cannot be read back.
		if !visited[file] && !bytes.Contains(source, []byte(`/canvas"`)) {
			t.Errorf("no tour shows anything of %s: add its screens with addTour", file)
		}
	}
	if exhaustive && 100*shown < leastShown*wanted {
		t.Errorf("the tours show under %d%% of the texts: add the new screens with addTour", leastShown)
	}
}

// tour is a stage on which everyone uses one language.
type tour struct {
	*stage
	locale string
	// names may be shown as they are, and seen holds texts that are in no message.
	names, seen []string
	tried       map[string]bool
	// thorough gives reviews their usual time.
	thorough atomic.Bool
	disk     disk
}

func openTour(t *testing.T, language string) *tour {
	s := &tour{locale: language, tried: map[string]bool{}}
	s.stage = openOnMonday(t, on(&s.disk), hostingEveryGame(), alsoHosting(dicegame.New()), eachRun(func(bot *service) {
		for i, game := range bot.hosted {
			bot.hosted[i] = hastyGame{game, &s.thorough}
		}
	}))
	for _, p := range []playtest.Person{s.Alex, s.Sam, s.Riley, s.Jordan, s.Kai, s.Noor} {
		p.SetLocale(language)
		s.names = append(s.names, p.Name(), strings.ToLower(p.Name()))
	}
	s.names = append(s.names, "Parlor", "Game Night", "Puzzle Club", "general", "lobby", "red-team", "blue-team")
	for _, l := range locale.All() {
		s.names = append(s.names, strings.Fields(l.Name)...)
	}
	return s
}

// shownFields are the fields of Discord's requests whose values people read.
var shownFields = []string{"content", "label", "placeholder", "title", "description", "name", "text"}

// sent returns each text that the bot has sent, once.
func (s *tour) sent() []string {
	found := slices.Clone(s.seen)
	var walk func(field string, value any)
	walk = func(field string, value any) {
		switch value := value.(type) {
		case string:
			if slices.Contains(shownFields, field) {
				found = append(found, value)
			}
		case []any:
			for _, element := range value {
				walk(field, element)
			}
		case map[string]any:
			for field, element := range value {
				walk(field, element)
			}
		}
	}
	for _, call := range s.Calls() {
		if len(call.Body) == 0 || call.Route == playground.RouteCommands {
			continue
		}
		var body any
		if err := json.Unmarshal(call.Body, &body); err != nil {
			s.t.Fatal(err)
		}
		walk("", body)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// untranslated matches all that may be in Latin letters, other than a tour's names.
var untranslated = regexp.MustCompile(strings.Join([]string{
	"`[^`\n]+`",                      // what is typed: commands, option values, moves and codes
	`</[a-z -]+:\d+>`,                // a command's mention
	`\b[0-9a-f]{16}\b`,               // a seal
	`\B/[a-z-]+`,                     // a command's name
	`<t:\d+(:\w)?>`,                  // a time, which the client prints
	`https?://\S+`,                   // an address
	`\b([a-z]\d+)+\b`,                // cells, such as b2
	`\b\d+b[\db]*\b`,                 // a code with blank pegs
	`\b[PASR]\w*…`,                   // a name, clipped
	`\b[KQRBN]?[a-h]?\d?x?[a-h]\d\b`, // a move in chess or morris
	`\b([QRBNPqrbnp][²³⁴⁵⁶⁷⁸⁹]?)+(\s|$)`, // the chessmen taken, on a plain board
	`\b[BS][DL][RQ][HF]\b`,               // a piece of Quarto
	`\b[XOxo][₀-₉\d]*\b`,                 // the two symbols
	` \([a-z0-9-]+\)$`,                   // the value of a choice
}, "|"))

// exported matches a person's data and a game of chess, which are JSON and PGN in any language.
var exported = regexp.MustCompile("(?s)```(json|pgn)\n.*?```")

var latinWord = regexp.MustCompile(`[A-Za-z]{2,}`)

func (s *tour) wantTranslated(sent []string) {
	quoted := make([]string, len(s.names))
	for i, name := range s.names {
		quoted[i] = regexp.QuoteMeta(name)
	}
	names, reported := regexp.MustCompile(`\b(`+strings.Join(quoted, "|")+`)\b`), map[string]bool{}
	for _, text := range sent {
		// The stand-in refuses what passes a limit, but the bot may have clipped it first.
		// A suggested move is meant to lose the end of its hint, which follows the arrow.
		if kept, _, _ := strings.Cut(text, "←"); strings.Count(kept, "‹") > strings.Count(kept, "›") && !s.isGist(text) {
			s.t.Errorf("a text is cut short, so shorten its English: %q", text)
		}
		for line := range strings.Lines(exported.ReplaceAllString(text, "")) {
			words := latinWord.FindAllString(names.ReplaceAllString(untranslated.ReplaceAllString(line, " "), " "), -1)
			if key := fmt.Sprint(words); strings.Contains(line, "%!") {
				s.t.Errorf("a format is broken in %q", line)
			} else if len(words) > 0 && !reported[key] {
				reported[key] = true
				s.t.Errorf("%q is not translated in %q", words, line)
			}
		}
	}
}

// isGist says whether a text ends in the opening of a variant's help, as the hub's pages do.
func (s *tour) isGist(text string) bool {
	plain := strings.NewReplacer("**", "", "`", "")
	opening := strings.TrimSuffix(plain.Replace(text[strings.LastIndex(text, "\n")+1:]), "…")
	return slices.ContainsFunc(s.bot.hosted, func(game games.Game) bool {
		return slices.ContainsFunc(game.Info().Variants, func(v games.Variant) bool {
			return strings.HasPrefix(plain.Replace(s.text(v.Help)), opening)
		})
	})
}

// wantNoTextStored looks for printed text in the store, where it would outlast a change of language.
func (s *tour) wantNoTextStored() {
	for entry, err := range s.bot.store.Snapshot(s.t.Context()) {
		must(s.t, err)
		if bytes.ContainsRune(entry.Value, '‹') {
			s.t.Errorf("%s holds printed text: %s", entry.Key, entry.Value)
		}
	}
}

// text is the label of a control, or a text without arguments, as the tour sees it.
func (s *tour) text(english string) string { return locale.Text(english).In(locale.Printer(s.locale)) }

// explore uses each control of a private or unchanging message, and of each message
// that this leads to. Controls that differ only in a number are used once a tour,
// and those with a verb to avoid never.
func (s *tour) explore(p playtest.Person, m Message, avoid ...string) {
	s.t.Helper()
	for _, c := range m.Controls() {
		id, ok := control.Parse(c.CustomID)
		kind := p.ID + number.ReplaceAllString(c.CustomID, "") + c.Label
		if !ok || c.Disabled || s.tried[kind] || slices.Contains(avoid, id.Verb) {
			continue
		}
		s.tried[kind] = true
		for _, values := range s.picks(c) {
			s.explore(p, s.use(p, m, c, values...).Message, avoid...)
		}
	}
}

var number = regexp.MustCompile(`\b[[:alnum:]]*\d[[:alnum:]]*\b`)

// picks lists the ways to use a control.
func (s *tour) picks(c playground.Control) (all [][]string) {
	switch c.Type {
	case playground.StringMenu:
		// Any other pick would take the tour out of its language.
		if strings.Contains(c.CustomID, "language") {
			return [][]string{{people.Automatic}}
		}
		for _, item := range c.Items {
			all = append(all, []string{item.Value})
		}
		return all
	case playground.UserMenu:
		return [][]string{{s.Sam.ID}}
	case playground.ChannelMenu:
		return [][]string{{s.General.ID}}
	case playground.RoleMenu:
		return [][]string{{s.Home.AddRole("Παίκτες", s.Alex.Person, s.Sam.Person).ID}}
	default:
		return [][]string{nil}
	}
}

// use presses a control as it was drawn, and fills in any form with its example or a name.
func (s *tour) use(p playtest.Person, m Message, c playground.Control, values ...string) playtest.Answer {
	s.t.Helper()
	s.skip(time.Second / 4) // for the limit on actions
	answer := p.ClickStale(m, c.CustomID, values...)
	if len(answer.Form.Rows) == 0 {
		return answer
	}
	typed := "Ψηφίδα"
	if id, _ := control.Parse(answer.Form.CustomID); id.Verb == control.Submit {
		typed = answer.Form.Rows[0].Controls[0].Placeholder
	}
	return p.Submit(answer, typed)
}
