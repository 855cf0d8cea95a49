// Makebook writes the opening book of four in a row.
//
// It follows the bot's own choice against every reply. A position goes into the
// book if the bot's search would not settle it in a small share of its usual
// work; where it would, the line ends. The lines of the first player are
// followed to their ends, and those of the second to a fixed depth.
//
// Every answer is added to a journal as it is found, so a run that is stopped
// goes on from there.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games/connect4/internal/solver"
)

func main() {
	out := flag.String("out", "book.txt", "the file to write")
	megabytes := flag.Int("memory", 1024, "the megabytes of the solver's table, a power of two")
	depth := flag.Int("depth", 9, "the most discs in a position of the second player")
	flag.Parse()
	m := maker{prover: solver.New(*megabytes), easyWork: 250_000, secondDepth: *depth}
	if err := m.write(*out, "", "1", "2", "3", "4"); err != nil {
		log.Fatal(err)
	}
}

type maker struct {
	// prover keeps its table throughout, and tester starts afresh like the bot.
	prover, tester *solver.Solver
	easyWork       int64
	secondDepth    int

	// hard and easy are the journal's answers: in the book, and left out of it.
	hard, easy solver.Book
	journal    io.Writer
	seen       map[uint64]bool
	lines      []string
}

// easyMark starts a journal line that stays out of the book.
const easyMark = "-"

// write makes the book of the lines that start from the roots.
func (m *maker) write(path string, roots ...string) error {
	journalPath := path + ".journal"
	if err := m.resume(journalPath); err != nil {
		return fmt.Errorf("read %s: %w", journalPath, err)
	}
	journal, err := os.OpenFile(journalPath, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	m.tester, m.journal, m.seen, m.lines = solver.New(solver.BotMegabytes), journal, map[uint64]bool{}, nil
	for _, root := range roots {
		if err = m.follow(root); err != nil {
			break
		}
		log.Printf("after %q: %d lines, %d positions searched", root, len(m.lines), m.prover.Searched())
	}
	if err := errors.Join(err, journal.Close()); err != nil {
		return err
	}
	slices.Sort(m.lines)
	if err := os.WriteFile(path, []byte(strings.Join(m.lines, "\n")+"\n"), 0o644); err != nil {
		return err
	}
	return os.Remove(journalPath)
}

func (m *maker) resume(path string) error {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var hard, easy []string
	for line := range strings.FieldsSeq(string(text)) {
		if rest, isEasy := strings.CutPrefix(line, easyMark); isEasy {
			easy = append(easy, rest)
		} else {
			hard = append(hard, line)
		}
	}
	if m.hard, err = solver.ReadBook(strings.Join(hard, " ")); err != nil {
		return err
	}
	m.easy, err = solver.ReadBook(strings.Join(easy, " "))
	return err
}

// follow covers the position after the moves, in which the bot is to move.
func (m *maker) follow(moves string) error {
	p, err := solver.Parse(moves)
	if err != nil || p.Over() || m.seen[p.Key()] || p.Discs()%2 == 1 && p.Discs() > m.secondDepth {
		return err
	}
	m.seen[p.Key()] = true
	choice, hard, err := m.answer(moves, p)
	if err != nil || !hard {
		return err
	}
	m.lines = append(m.lines, solver.BookLine(moves, choice))
	for _, reply := range p.Play(choice.Column).Open() {
		if err := m.follow(moves + strconv.Itoa(choice.Column+1) + strconv.Itoa(reply+1)); err != nil {
			return err
		}
	}
	return nil
}

func (m *maker) answer(moves string, p solver.Position) (choice solver.Choice, hard bool, err error) {
	if choice, found := m.hard.Find(p); found {
		return choice, true, nil
	}
	if choice, found := m.easy.Find(p); found {
		return choice, false, nil
	}
	const depth, unlimited = 8, 1 << 60
	preferred := solver.Order(solver.Rate(p, depth))
	m.tester.Reset()
	choice, mark := m.tester.Choose(context.Background(), p, preferred, m.easyWork), easyMark
	if hard = !choice.Proven; hard {
		choice, mark = m.prover.Choose(context.Background(), p, preferred, unlimited), ""
	}
	_, err = fmt.Fprintln(m.journal, mark+solver.BookLine(moves, choice))
	return choice, hard, err
}
