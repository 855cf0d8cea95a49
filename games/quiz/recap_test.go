package quiz

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/quiz/internal/question"
	"github.com/parlor/parlor/internal/chat/markup"
)

func solved(t turn) []string {
	return t.Question.Lines("**" + t.Question.Spell(t.Question.Right) + "**")
}

// tells says whether a text has a turn's whole question, with its right answer.
func tells(text string, t turn) bool {
	return strings.Contains(text, strings.Join(solved(t), "\n> -# "))
}

// A quick bot's turn has no screen of its own, so the person in seat 0 sees only their own.
func TestAPersonIsShownEveryAnswer(t *testing.T) {
	t.Parallel()
	for _, v := range []variant{squares, bluff, teacher, secretX} {
		for seed := range uint64(20) {
			g, shown := start(t, v, seed), ""
			for !g.over() {
				g.apply(g.think(games.Easy))
				if g.toMove() == 0 || g.over() {
					shown += g.text()
				}
			}
			for n, played := range g.Turns {
				if !played.answered() {
					continue
				}
				// Their own question they have seen, so its last line will do.
				lines := solved(played)
				if !tells(shown, played) && (g.mover(n) == 1 || !strings.Contains(shown, lines[len(lines)-1])) {
					t.Errorf("in %s with the seed %d, no screen tells of turn %d", v, seed, n)
				}
			}
		}
	}
}

func TestVerdictsOnAClaim(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		claim  int
		answer games.Move
		want   string
	}{
		{86, agree, "✅ Ada rightly agreed with **86**. ❌ gets cell 5."},
		{96, agree, "⛔ Ada fell for the bluff **96**. ⭕ gets cell 5."},
		{96, disagree, "✅ Ada saw through the bluff **96**. ❌ gets cell 5."},
		{86, disagree, "⛔ Ada wrongly doubted **86**. ⭕ gets cell 5."},
	} {
		g := start(t, bluff, 1).play("5").asked()
		g.current().Question.Choices = []int{c.claim}
		g.apply(c.answer)
		if text := g.text(); !strings.Contains(text, c.want) || !strings.Contains(text, "47 + 58 − 19 = **86**") {
			t.Errorf("want %q and the right answer in:\n%s", c.want, text)
		}
	}
}

func TestTheReviewListsEveryQuestion(t *testing.T) {
	t.Parallel()
	g := start(t, squares, 1).play("1+ 4- 2+ 5+ 3")
	g.apply(games.Timeout)
	first, pages := rules{}.Review(t.Context(), g.state, 0, viewer())
	second, _ := rules{}.Review(t.Context(), g.state, 1, viewer())
	text := first.Text + second.Text
	for n, played := range g.Turns {
		if !tells(text, played) {
			t.Errorf("turn %d is missing", n)
		}
	}
	for _, want := range []string{"by Ada: 2 of 2.", "by Ben: 1 of 2.", "Ben wrongly said", "Ada gave no answer."} {
		if pages != 2 || !strings.Contains(text, want) {
			t.Errorf("want 2 pages, not %d, and %q in:\n%s", pages, want, text)
		}
	}
}

func TestAPageOfTheLongestQuestionsFits(t *testing.T) {
	t.Parallel()
	g := start(t, squares, 1)
	for range questionsPerPage {
		g.Kinds[4] = question.Count
		g.play("5-")
	}
	g.apply(games.Resign)
	view, _ := rules{}.Review(t.Context(), g.state, 0, viewer())
	if weight := markup.Weight(view.Text); weight > 160 {
		t.Errorf("the page has %d emoji, spans and line breaks", weight)
	}
}
