package mastermind

import (
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

const help = "Break a hidden code of coloured pegs in 18 guesses. Each guess earns marks:\n" +
	"- **black** (`B`) for each peg of the right colour in the right place;\n" +
	"- **white** (`W`) for each other peg whose colour is in the code. No peg counts twice.\n" +
	"Against the code 🔴🟠🟡🔴 `1231`, the guess 🔴🔴🟡🟢 `1134` earns 2 black, 1 white.\n\n" +
	"Pick the colours, or type `/guess 1134` or `/guess red red yellow green`. " +
	"The colours are 🔴1 🟠2 🟡3 🟢4 🔵5 🟣6 🟤7 🌸8 💎9 ⭐0.\n\n" +
	"**Ways to play**\n" +
	"- `role:codemaker`: think of a code, and mark the bot's guesses, as in `/move 2 1`.\n" +
	"- `role:watch` or `role:demo`: watch the bot play one game, or many.\n" +
	"- `opponent` or `open`: a duel. The first to break the other's code wins.\n\n" +
	"**Settings** (only the presets are ranked)\n" +
	"- `length:3-5` is five slots, of which up to two are blank (`b`). A blank never scores.\n" +
	"- `order:fixed` and `repeats` bind the code, never your guesses.\n" +
	"- `start:middle` begins with some guesses already made.\n" +
	"- `hints:lying` may give you one or two false hints."

func (rules) Info() games.Info {
	variants := presets()
	var ids []string
	for i, v := range variants {
		ids = append(ids, v.ID)
		variants[i].Options = games.Options{"preset": v.ID}
	}
	return games.Info{
		ID:      "mastermind",
		Name:    "Mastermind",
		Emoji:   "🧠",
		Summary: "Break a code of coloured pegs, set one, or duel",
		Help:    help,
		Version: 1,
		Words:   typedWords,
		Options: []games.Option{
			{Name: "role", Description: "Break the bot's code (default), have it break yours, or watch it play",
				Choices: []string{string(codebreaker), string(codemaker), string(watch), demo}},
			{Name: "preset", Description: "A ranked setting (default classic). Other options override it", Choices: ids},
			{Name: "colors", Description: "How many colours there are", Min: 5, Max: code.MaxColors},
			{Name: "length", Description: "Pegs in the code. 3-5 is five slots, of which up to two are blank",
				Choices: []string{"3", "4", "5", "6", "7", "8", "3-4", "3-5", "3-6", "3-7", "3-8"}},
			{Name: "order", Description: "With fixed, the code's colours never go backwards in panel order", Choices: []string{"any", "fixed"}},
			{Name: "repeats", Description: "How often a colour may occur in the code",
				Choices: []string{"none", "2", "3", "4", "5", "6", "7", "any"}},
			{Name: "start", Description: "With middle, the first guesses are already made", Choices: []string{"beginning", "middle"}},
			{Name: "hints", Description: "With lying, a hint or two may be false, and you must call the error", Choices: []string{"honest", "lying"}},
		},
		Variants:  variants,
		Pieces:    pieces.all,
		PoorScore: maxGuesses + 1,
	}
}

// presets returns the variants, each with the options in which it differs from
// the defaults.
func presets() []games.Variant {
	return []games.Variant{
		{ID: "classic", Name: "Classic", Help: "4 pegs and 6 colours, which may repeat, as in `1134`: 1,296 codes."},
		{ID: "super", Name: "Super", Help: "5 pegs and 8 colours, which may repeat, as in `11348`: 32,768 codes.",
			Options: games.Options{"length": "5", "colors": "8"}},
		{ID: "bulls-and-cows", Name: "Bulls and Cows",
			Help:    "4 different digits out of 10, as in `4270`: 5,040 codes. A black mark is a bull, and a white one a cow.",
			Options: games.Options{"colors": "10", "repeats": "none"}},
		{ID: "grand", Name: "Grand", Help: "8 pegs and 10 colours, which may repeat, as in `11345890`: 100 million codes.",
			Options: games.Options{"length": "8", "colors": "10"}},
		{ID: "liar", Name: "Liar",
			Help: "Classic, but two games in three have one or two false hints among the first three. " +
				"Press **Error**, or type `/guess error`, as soon as no code fits all the hints, and they are corrected. " +
				"Call it too early or too late and you lose. A right guess always wins.",
			Options: games.Options{"hints": "lying"}},
	}
}

// Puzzle starts the week with the classic game and grows harder.
func (rules) Puzzle(day time.Weekday) games.Options {
	return [...]games.Options{
		time.Monday:    {"preset": "classic"},
		time.Tuesday:   {"colors": "8"},
		time.Wednesday: {"preset": "bulls-and-cows"},
		time.Thursday:  {"length": "3-5"},
		time.Friday:    {"colors": "8", "length": "5", "repeats": "none"},
		time.Saturday:  {"preset": "super"},
		time.Sunday:    {"colors": "9", "length": "6"},
	}[day]
}
