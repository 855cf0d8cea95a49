// Loadtest plays many matches at once through the stand-in for Discord, against
// the real binary with every move synced to disk, and against a baseline that
// does the least a bot can. It prints what it measured, and which targets hold.
//
// Each bot is a process of its own, and gets a fresh stand-in and the same
// clicks. The stand-in and the players run in this process, on the same cores.
// It reads /proc, so it needs Linux. docs/performance.md has the figures.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/parlor/parlor/internal/playground"
)

const module = "github.com/parlor/parlor"

type options struct {
	Run []string `enum:"steady,leisurely,disk,ramp,experts,tournament,votes,export,idle,soak,swiss" default:"steady,leisurely,disk,ramp,experts,tournament,votes,export,idle,soak" help:"The scenarios."`

	Matches      int           `default:"1000" help:"Simultaneous matches in the steady load. Ramp starts there."`
	MostMatches  int           `default:"20000" help:"Where ramp stops at the latest."`
	Pace         time.Duration `default:"1s" help:"The time between two moves of a match."`
	Span         time.Duration `default:"30s" help:"How long steady, experts and idle measure. A step of ramp takes a third."`
	Latency      time.Duration `default:"50ms" help:"Added to each call's round trip."`
	Experts      int           `default:"20" help:"Bots that think at once in experts."`
	Voters       int           `default:"200" help:"The smallest crowd in votes."`
	IdleMatches  int           `default:"100000" help:"Slow matches in idle."`
	Megabytes    int           `default:"110" help:"The larger store in export."`
	Interactions int           `default:"1000000" help:"Interactions in soak."`
	Entrants     int           `default:"256" help:"People in tournament and in swiss, which takes 20 minutes for 256."`
	Ponder       time.Duration `default:"13s" help:"How much of a clock of 15s a first move takes in swiss."`

	Dir      string `default:"/var/tmp" type:"existingdir" help:"Where the store goes. On a disk in memory, a sync costs nothing."`
	Postgres string `placeholder:"URL" help:"Keep the store in a schema of its own on this server, and drop it afterwards."`
	Plain    bool   `help:"Give Parlor's boards no drawn pieces."`
	Pooled   bool   `default:"true" negatable:"" help:"Let the baseline keep its connections. The stand-in has no HTTP/2, over which one would do."`
	Binary   string `type:"existingfile" placeholder:"FILE" help:"A Parlor to measure, in place of one built from this tree."`
}

// bench is one run of the benchmark.
type bench struct {
	options
	out io.Writer
	// dir holds the binaries, stores and logs.
	dir              string
	parlor, baseline contender
	// pieces are the emoji that Parlor uploads.
	pieces []playground.AppEmoji
	// answerWithin replaces Discord's 3 s, if it is set.
	answerWithin time.Duration
}

// contender is a bot that is measured. A bare one is the baseline.
type contender struct {
	name string
	// command is the binary and its first arguments.
	command []string
	bare    bool
}

func main() {
	b := &bench{out: os.Stdout}
	parsed := kong.Parse(&b.options, kong.Name("loadtest"), kong.Description("Measures Parlor under load, against a stand-in for Discord on loopback."))
	// The less this process collects, the more of the cores is the bot's.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := b.run(ctx)
	stop()
	parsed.FatalIfErrorf(err)
}

func (b *bench) run(ctx context.Context) (err error) {
	if runtime.GOOS != "linux" {
		return errors.New("CPU time and memory are read from /proc, which takes Linux")
	}
	if min(b.Matches, b.Entrants, b.Experts, b.Voters, b.IdleMatches, b.Interactions, b.Megabytes, int(b.Pace), int(b.Span)) <= 0 {
		return errors.New("every count, the pace and the span must be more than 0")
	}
	if b.dir, err = os.MkdirTemp(b.Dir, "parlor-loadtest-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if err := b.build(ctx); err != nil {
		return err
	}
	if !b.Plain {
		if err := b.fetchPieces(ctx); err != nil {
			return fmt.Errorf("upload the pieces: %w", err)
		}
	}
	sync, err := syncTime(b.dir)
	if err != nil {
		return err
	}
	b.printf("%d cores, %s, %s for a sync in %s, %v added to each call\n", runtime.NumCPU(), runtime.Version(), millis(sync), b.Dir, b.Latency)
	for _, name := range b.Run {
		if err := b.scenarios()[name](ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *bench) scenarios() map[string]func(context.Context) error {
	return map[string]func(context.Context) error{
		"steady": b.steady, "leisurely": b.leisurely, "disk": b.disk, "ramp": b.ramp, "experts": b.experts, "tournament": b.tournament,
		"votes": b.votes, "export": b.export, "idle": b.idle, "soak": b.soak, "swiss": b.swiss,
	}
}

// build compiles the two bots as a release would.
func (b *bench) build(ctx context.Context) error {
	b.parlor = contender{name: "Parlor", command: []string{cmp.Or(b.Binary, filepath.Join(b.dir, "parlor")), "serve"}}
	b.baseline = contender{name: "baseline", command: []string{filepath.Join(b.dir, "baseline"), fmt.Sprint("-pooled=", b.Pooled)}, bare: true}
	args := []string{"build", "-race=false", "-o", b.dir, module + "/internal/testing/loadtest/baseline"}
	if b.Binary == "" {
		args = append(args, module)
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("build the bots, which takes Parlor's source as the current folder: %w\n%s", err, output)
	}
	return nil
}

// syncTime is the median time to rewrite a page of a file and sync it.
func syncTime(dir string) (time.Duration, error) {
	file, err := os.Create(filepath.Join(dir, "sync"))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	var took waits
	for range 21 {
		began := time.Now()
		if _, err := file.WriteAt(make([]byte, 4096), 0); err != nil {
			return 0, err
		}
		if err := file.Sync(); err != nil {
			return 0, err
		}
		took = append(took, time.Since(began))
	}
	return took.percentile(50), nil
}
