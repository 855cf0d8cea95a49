package bottest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/bot/bottest"
	"github.com/parlor/parlor/games/mastermind"
	"github.com/parlor/parlor/games/tictactoe"
	"github.com/parlor/parlor/internal/testing/dicegame"
)

func TestMenusFormsAndNewPeople(t *testing.T) {
	b := bottest.Start(t, tictactoe.New(), mastermind.New())
	ines, kai := b.Person("Ines"), b.Person("Kai")
	board := kai.Click(ines.Slash("tictactoe variant:gomoku symbol:X opponent:Kai"), "Accept")
	if board.Private || !slices.Equal(board.Buttons, []string{"Resign"}) {
		t.Fatalf("the buttons %q are read from\n%s", board.Buttons, board)
	}
	ines.Pick(board, "Play near the centre", "h8")
	b.Wait("Last move: ❌ **h8**")
	if refusal := kai.Type("h8"); !refusal.Private || !strings.Contains(refusal.Text, "already taken") {
		t.Errorf("a taken cell gets\n%s", refusal)
	}
	b.Person("Kai").Type("a1")
	b.Wait("Last move: ⭕ **a1**")

	codes := ines.Click(ines.Slash("mastermind"), "Use typing")
	if refusal := ines.Click(codes, "Type a guess", "12"); !refusal.Private || !strings.Contains(refusal.Text, "takes 4 pegs") {
		t.Errorf("a short guess gets\n%s", refusal)
	}
}

func TestAPercentSignInHelpIsShownAsWritten(t *testing.T) {
	game := dicegame.New()
	alex := bottest.Start(t, game).Person("Alex")
	if help := alex.Pick(alex.Slash("help"), "", "Dice"); !strings.Contains(help.Text, game.Info().Help) {
		t.Errorf("the help is\n%s", help)
	}
}
