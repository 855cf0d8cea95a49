package quiz

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/quiz/internal/question"
	"github.com/parlor/parlor/internal/locale"
)

// table is a round under test.
type table struct {
	state
	t   *testing.T
	rng *rand.Rand
}

func start(t *testing.T, v variant, seed uint64) *table {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	return &table{rules{}.Start(games.Setup{Options: v.options()}, rng), t, rng}
}

// play makes a move for each character: a digit picks a cell, + answers rightly and - wrongly.
// Spaces are for the reader.
func (g *table) play(script string) *table {
	g.t.Helper()
	for _, r := range strings.ReplaceAll(script, " ", "") {
		move := games.Move(r)
		if q := g.current().Question; r == '+' || r == '-' {
			move = answers(q)[slices.IndexFunc(answers(q), func(m games.Move) bool { return (m == answerFor(q, q.Right)) == (r == '+') })]
		}
		g.apply(move)
	}
	return g
}

func (g *table) apply(move games.Move) {
	g.t.Helper()
	next, err := rules{}.Apply(g.state, g.toMove(), move, g.rng)
	if err != nil {
		g.t.Fatalf("%s is refused: %v", move, err)
	}
	g.state = next
}

func (g *table) marks() (marks string) {
	for _, c := range allCells.list() {
		marks += string(".XO"[g.board().owner(c)+1])
	}
	return marks
}

func viewer() games.Viewer {
	return games.Viewer{Printer: locale.Printer(""), Names: []string{"Ada", "Ben"}}
}

func (g *table) text() string {
	return rules{}.View(rules{}.Redact(g.state, games.NoSeat), viewer()).Text
}

func TestKnownRounds(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		variant      variant
		script, want string
		// outcome is seat 0's, and empty while the round goes on.
		outcome games.Outcome
		says    string
	}{
		"a wrong answer passes the turn":     {squares, "5- 5+", "....O....", "", "Cell 5 stays free."},
		"a line wins":                        {squares, "1+ 4+ 2+ 5- 3+", "XXXO.....", games.Win, "Winning line: ❌ **1, 2, 3**."},
		"five cells do not win in squares":   {squares, "1+ 9- 2+ 9- 6+ 9- 7+ 9- 8+", "XX...XXX.", "", "Pick a cell"},
		"a full board is a draw":             {squares, "1+ 2+ 3+ 5+ 8+ 7+ 4+ 6+ 9+", "XOXXOOOXX", games.Draw, "The board is full"},
		"the limit is announced":             {squares, strings.Repeat("5-", 29), ".........", "", "Questions left before a draw: 1."},
		"the limit is a draw":                {squares, strings.Repeat("5-", 30), ".........", games.Draw, "Nobody has won in 30 questions"},
		"the last question can win":          {squares, strings.Repeat("5-", 25) + "1+ 5- 2+ 5- 3+", "OOO......", games.Loss, "Winning line"},
		"misjudging gives the cell away":     {bluff, "5-", "....O....", "", "⭕ gets cell 5."},
		"a line is never given":              {bluff, "1- 2+ 3-", "OO.......", "", "A winning cell must be earned."},
		"a fifth cell is never given":        {bluff, "1- 2+ 6- 7+ 8-", "OO...OO..", "", "A winning cell must be earned."},
		"five cells win in bluff":            {bluff, "1- 2+ 6- 7+ 8- 8+", "OO...OOO.", games.Loss, "Five cells win: ⭕ **1, 2, 6, 7, 8**."},
		"bluff has the limit too":            {bluff, "1+ 2+ 3+ 5+ 8+ 7+ 4+ 6+" + strings.Repeat("9-", 22), "XOXXOOOX.", games.Draw, "Nobody has won"},
		"the teacher gives a move":           {teacher, "- +", ".........", "", "That earns a move."},
		"the teacher's line":                 {teacher, "+1 - +5 +2 +9", "XO..X...X", games.Win, "Winning line"},
		"the teacher has the limit too":      {teacher, strings.Repeat("-", 30), ".........", games.Draw, "Nobody has won"},
		"the last answer still earns a move": {teacher, strings.Repeat("-", 29) + "+5", "....O....", games.Draw, "Nobody has won"},
	} {
		g := start(t, c.variant, 1).play(c.script)
		var outcome games.Outcome
		if result := (rules{}).Status(g.state).Result; result != nil {
			outcome = result.Outcomes[0]
		}
		if g.marks() != c.want || outcome != c.outcome || !strings.Contains(g.text(), c.says) {
			t.Errorf("%s: got %s and the outcome %q, want %s, %q and %q in:\n%s", name, g.marks(), outcome, c.want, c.outcome, c.says, g.text())
		}
	}
}

func TestSecretX(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		script string
		hidden cell
		score  int
	}{
		{"1 +3 +9", 2, 3}, {"1 +3 +9", 5, 3}, {"1 +3 +9", 8, 0}, {"4 - +6", 5, 2}, {"7 +9 -", 8, 2}, {"1 - -", 2, 0},
		{"1 +4 +7", 5, 0}, // A line that misses the secret X does not win.
	} {
		g := start(t, secretX, 1)
		g.Hidden = c.hidden
		result := rules{}.Status(g.play(c.script).state).Result
		if result == nil || result.Scores[0] != c.score || (result.Outcomes[0] == games.Win) != (c.score > 0) || result.Void {
			t.Errorf("%s with the secret X in cell %d gives %+v, want a score of %d", c.script, c.hidden, result, c.score)
		}
	}
}

func TestGivingUpSecretX(t *testing.T) {
	t.Parallel()
	for script, void := range map[string]bool{"": true, "1": false, "1 +3": false} {
		g := start(t, secretX, 1)
		g.Hidden = 2
		g.play(script).apply(games.Resign)
		if result := g.result(); result.Void != void || result.Outcomes[0] != games.Loss {
			t.Errorf("giving up after %q gives %+v", script, result)
		}
	}
}

func TestSecretXIsPlayedAlone(t *testing.T) {
	t.Parallel()
	if _, err := New().Plan(games.Request{Options: secretX.options(), Contest: true}); err == nil || !strings.Contains(err.Error(), "played alone") {
		t.Errorf("a contest gets %v", err)
	}
}

func TestCellsKeepTheirKindsForAPairOfTurns(t *testing.T) {
	t.Parallel()
	g := start(t, squares, 1)
	first := g.Kinds
	if !slices.Equal(slices.Sorted(slices.Values(first)), slices.Sorted(slices.Values(question.Kinds()))) {
		t.Errorf("the board does not have each kind once: %v", first)
	}
	if asked := g.play("4").current().Question.Kind; asked != first[3] {
		t.Errorf("cell 4 shows %s, and asks %s", first[3], asked)
	}
	if !slices.Equal(g.play("-").Kinds, first) {
		t.Error("the kinds moved after one turn")
	}
	if slices.Equal(g.play("4-").Kinds, first) {
		t.Error("the kinds stayed after two turns")
	}
}

func TestTheTeacherVariesTheKinds(t *testing.T) {
	t.Parallel()
	turns := start(t, teacher, 1).play(strings.Repeat("-", maxQuestions)).Turns
	for n, now := range turns {
		if slices.ContainsFunc(turns[max(0, n-freshKinds):n], func(old turn) bool { return old.Question.Kind == now.Question.Kind }) {
			t.Errorf("question %d repeats the kind %s", n, now.Question.Kind)
		}
	}
}

func TestAnOpenQuestionHidesItsAnswer(t *testing.T) {
	t.Parallel()
	for v, script := range map[variant]string{squares: "1+ 5", bluff: "1+ 5", teacher: "+1", secretX: "1 +3"} {
		g := start(t, v, 1).play(script)
		for _, seat := range []games.Seat{games.NoSeat, 0, 1} {
			seen := rules{}.Redact(g.state, seat)
			if q := seen.current().Question; q.Right != 0 || seen.Hidden != 0 || q.Solve() != g.current().Question.Right {
				t.Errorf("in %s, seat %d sees %+v and the secret X in cell %d", v, seat, q, seen.Hidden)
			}
		}
	}
}

// asked puts a question with the choices 85, 86, 95 and 96 to the seat to move.
func (g *table) asked() *table {
	g.Turns[len(g.Turns)-1].Question = &question.Question{Kind: question.Sum, Terms: []int{47, 58, -19}, Choices: []int{85, 86, 95, 96}, Right: 86}
	return g
}

func TestTypedMoves(t *testing.T) {
	t.Parallel()
	for g, forms := range map[*table]map[string]games.Move{
		start(t, squares, 1):                   {"5": "5", "cell 7": "7", "b2": "5", "3a": "7", "#9": "9", "give up": games.Resign},
		start(t, squares, 1).play("5").asked(): {"b": "b", "c)": "c", "(d)": "d", "answer a": "a", "86": "b", "= 96": "d", "resign": games.Resign},
		start(t, bluff, 1).play("5"):           {"yes": agree, "true": agree, "👍": agree, "no": disagree, "bluff": disagree, "d": disagree},
	} {
		for text, want := range forms {
			if got, err := (rules{}).Parse(g.state, 0, text); got != want {
				t.Errorf("%q is read as %q (%v), want %q", text, got, err, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		g           *table
		seat        games.Seat
		typed, want string
	}{
		{start(t, squares, 1), 0, "b", "`b` is not a cell"},
		{start(t, squares, 1), 0, "10", "`10` is not a cell"},
		{start(t, squares, 1), 1, "5", "not your turn"},
		{start(t, squares, 1).play("5+"), 1, "5", "Cell 5 is taken"},
		{start(t, squares, 1).play("5").asked(), 0, "87", "A) 85, B) 86, C) 95, D) 96."},
		{start(t, squares, 1).play("5").asked(), 0, "agree", "not one of the answers"},
		{start(t, bluff, 1).play("5"), 0, "b", "Type `agree` or `disagree`"},
		{start(t, secretX, 1), 0, "5", "The middle column"},
		{start(t, secretX, 1).play("1"), 0, "c", "not one of the answers"},
		{start(t, secretX, 1).play("1--"), 0, "3", "This game is over"},
	} {
		move, err := rules{}.Parse(c.g.state, c.seat, c.typed)
		if err == nil {
			_, err = rules{}.Apply(c.g.state, c.seat, move, c.g.rng)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gets %v, want %q", c.typed, err, c.want)
		}
	}
}
