package chess

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/games"
)

const (
	// A game is adjudicated once Stockfish's own score has been at least hopeless
	// hundredths of a pawn, for the same side, on hopelessMoves moves in a row.
	hopeless, hopelessMoves = 1000, 3
	gamesAtOnce             = 2
)

// stockfishMatch is a match between one of the bot's levels and a weakened Stockfish.
type stockfishMatch struct {
	level      games.Level
	elo, games int
	moveTime   time.Duration
	// The bot is to score from least to most of the points.
	least, most float64
}

func BenchmarkStockfish(b *testing.B) {
	path, err := exec.LookPath("stockfish")
	if err != nil {
		if path, err = exec.LookPath("/usr/games/stockfish"); err != nil {
			b.Skip("stockfish is not installed")
		}
	}
	for _, m := range []stockfishMatch{
		{level: games.Expert, elo: 2000, games: 40, moveTime: time.Second, least: 0.5, most: 1},
		// 1350 is the lowest setting.
		{level: games.Medium, elo: 1350, games: 40, moveTime: 50 * time.Millisecond, least: 0.25, most: 1},
		{level: games.Easy, elo: 1350, games: 40, moveTime: 50 * time.Millisecond, least: 0, most: 0.1},
	} {
		b.Run(fmt.Sprintf("%s-%d", m.level, m.elo), func(b *testing.B) {
			for b.Loop() {
				m.run(b, path)
			}
		})
	}
}

// gameRecord is how a game went for the bot.
type gameRecord struct {
	points float64
	// moves is the bot's, and nodes the positions that it and Stockfish searched.
	moves, nodes, theirNodes int
	adjudicated              bool
}

func (m stockfishMatch) run(b *testing.B, path string) {
	b.Helper()
	var (
		group errgroup.Group
		mu    sync.Mutex
		total gameRecord
		tally = map[float64]float64{}
	)
	group.SetLimit(gamesAtOnce)
	for n := range m.games {
		group.Go(func() error {
			r, err := m.play(b.Context(), path, n)
			mu.Lock()
			defer mu.Unlock()
			tally[r.points]++
			total = gameRecord{points: total.points + r.points, moves: total.moves + r.moves, nodes: total.nodes + r.nodes, theirNodes: total.theirNodes + r.theirNodes}
			// A benchmark's own log would show only at its end.
			fmt.Printf("game %d: %+v\n", n+1, r)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(tally[1], "won")
	b.ReportMetric(tally[0.5], "drawn")
	b.ReportMetric(tally[0], "lost")
	b.ReportMetric(float64(total.nodes/total.moves), "nodes/move")
	b.ReportMetric(float64(total.theirNodes/total.moves), "their-nodes/move")
	if share := total.points / float64(m.games); share < m.least || share > m.most {
		b.Errorf("%s scored %.2f, outside %.2f to %.2f", m.level, share, m.least, m.most)
	}
}

// play plays the nth game. The bot has seat 0, and White in every other game.
func (m stockfishMatch) play(ctx context.Context, path string, n int) (r gameRecord, err error) {
	fish, err := startStockfish(ctx, path, m.elo)
	if err != nil {
		return r, err
	}
	defer fish.stop()
	var (
		bot     = rules{work: expertWork}
		rng     = rand.New(rand.NewPCG(uint64(n), 0))
		s       = newState(games.Seat(n%2), false)
		played  []string
		verdict int // the moves in a row on which Stockfish was winning or, below 0, losing
	)
	for !s.over() {
		seat, coordinates := s.seat(s.actor()), ""
		if seat == 0 {
			timed, cancel := context.WithTimeout(ctx, m.moveTime)
			found := s.search(timed, bot.limits(s, m.level), rng)
			cancel()
			coordinates, r.moves, r.nodes = found.Move, r.moves+1, r.nodes+found.Nodes
		} else {
			answer, err := fish.think(played, m.moveTime)
			if err != nil {
				return r, err
			}
			coordinates, r.theirNodes = answer.move, r.theirNodes+answer.nodes
			switch {
			case answer.score >= hopeless:
				verdict = max(verdict, 0) + 1
			case answer.score <= -hopeless:
				verdict = min(verdict, 0) - 1
			default:
				verdict = 0
			}
		}
		name, err := s.Position.read(coordinates)
		if err == nil {
			s, err = bot.Apply(s, seat, name, nil)
		}
		if err != nil {
			return r, err
		}
		played = append(played, coordinates)
		if !s.over() && max(verdict, -verdict) == hopelessMoves {
			r.adjudicated, s.Left = true, new(games.Seat(0))
			if verdict < 0 {
				*s.Left = 1
			}
		}
	}
	_, winner := s.ending()
	r.points = map[games.Seat]float64{0: 1, games.NoSeat: 0.5}[winner]
	return r, nil
}

// stockfish is a running engine, which speaks the Universal Chess Interface.
type stockfish struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Scanner
}

func startStockfish(ctx context.Context, path string, elo int) (*stockfish, error) {
	process := exec.CommandContext(ctx, path)
	in, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	_, err = fmt.Fprintf(in, "uci\nsetoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value %d\nucinewgame\n", elo)
	return &stockfish{process, in, bufio.NewScanner(out)}, err
}

func (f *stockfish) stop() {
	f.in.Close()
	_ = f.process.Wait() // Its games are over, however it exits.
}

// stockfishAnswer is a move, with the score of the best line for the mover.
type stockfishAnswer struct {
	move         string
	score, nodes int
}

var bestLine = regexp.MustCompile(` multipv 1 score (cp|mate) (-?\d+) .*?nodes (\d+)`)

func (f *stockfish) think(played []string, moveTime time.Duration) (answer stockfishAnswer, err error) {
	if _, err := fmt.Fprintf(f.in, "position startpos moves %s\ngo movetime %d\n", strings.Join(played, " "), moveTime.Milliseconds()); err != nil {
		return answer, err
	}
	for f.out.Scan() {
		if rest, ok := strings.CutPrefix(f.out.Text(), "bestmove "); ok {
			answer.move, _, _ = strings.Cut(rest, " ")
			return answer, nil
		}
		if match := bestLine.FindStringSubmatch(f.out.Text()); match != nil {
			answer.score, _ = strconv.Atoi(match[2])
			answer.nodes, _ = strconv.Atoi(match[3])
			if match[1] == "mate" {
				answer.score *= hopeless
			}
		}
	}
	return answer, io.ErrUnexpectedEOF
}
