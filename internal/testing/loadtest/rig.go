package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/parlor/parlor/internal/playground"
)

// rig is a stand-in, one bot with a store of its own, and the people who play.
type rig struct {
	*playground.Server
	contender
	dir, storeURL string
	plain         bool
	bot           *process

	pace   time.Duration
	guild  *playground.Guild
	tables int
	tally  tally
	// leave is closed to send the players home.
	leave   chan struct{}
	players sync.WaitGroup
}

// standIn is as strict as Discord, but remembers little.
func (b *bench) standIn() playground.Options {
	return playground.Options{Latency: b.Latency, AnswerWithin: b.answerWithin, NoCallLog: true, History: 4}
}

// with runs a measurement on a fresh rig, whose bot has yet to be started.
func (b *bench) with(ctx context.Context, who contender, opts playground.Options, measure func(*rig) error) (err error) {
	runtime.GC() // what the last rig left is not to be collected on this one's time
	r := &rig{contender: who, plain: b.Plain, pace: b.Pace, leave: make(chan struct{})}
	if r.dir, err = os.MkdirTemp(b.dir, "rig"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(r.dir)) }()
	if b.Postgres != "" && !who.bare {
		schema := "loadtest_" + strings.ToLower(rand.Text())
		if r.storeURL, err = createSchema(ctx, b.Postgres, schema); err != nil {
			return err
		}
		defer func() {
			err = errors.Join(err, execute(context.WithoutCancel(ctx), b.Postgres, "DROP SCHEMA "+schema+" CASCADE"))
		}()
	}
	if r.Server, err = playground.Start(opts); err != nil {
		return err
	}
	defer r.Close()
	for _, piece := range b.pieces {
		r.AddEmoji(piece.Name, piece.PNG)
	}
	err = measure(r)
	r.dismiss()
	return errors.Join(err, r.stop())
}

// createSchema returns the URL of a new schema on a PostgreSQL server.
func createSchema(ctx context.Context, server, schema string) (string, error) {
	u, err := url.Parse(server)
	if err != nil {
		return "", errors.New("--postgres must be a URL")
	}
	u.RawQuery = strings.TrimPrefix(u.RawQuery+"&search_path="+schema, "&")
	return u.String(), execute(ctx, server, "CREATE SCHEMA "+schema)
}

func execute(ctx context.Context, server, sql string) error {
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, sql)
	return errors.Join(err, conn.Close(ctx))
}

// start runs the bot, and waits until it is at rest.
func (r *rig) start(ctx context.Context) error {
	if err := r.connect(ctx); err != nil || r.plain || r.bare {
		return err
	}
	return r.settle(ctx)
}

// connect runs the bot, and waits until it can be played.
func (r *rig) connect(ctx context.Context) (err error) {
	style := "drawn"
	if r.plain {
		style = "plain"
	}
	if r.bare {
		r.bot, err = launch(r.dir, nil, append(r.command, r.APIURL(), playground.Token)...)
	} else {
		r.bot, err = launch(r.dir, []string{
			"PARLOR_DISCORD_API_URL=" + r.APIURL(), "DISCORD_TOKEN=" + playground.Token, "PARLOR_BOARDS_STYLE=" + style,
			"PARLOR_STORAGE_URL=" + r.storeURL, "PARLOR_HTTP_LISTEN=127.0.0.1:0",
		}, r.command...)
	}
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	go func(exited <-chan struct{}) {
		<-exited
		cancel()
	}(r.bot.exited)
	if err := r.WaitReady(ctx); err != nil {
		return fmt.Errorf("wait for the bot to connect: %w", err)
	}
	return nil
}

// stop ends the bot, if it runs.
func (r *rig) stop() error {
	bot := r.bot
	if r.bot = nil; bot == nil {
		return nil
	}
	defer r.DropGateway()
	return bot.stop()
}

// dismiss sends the players home once their clicks have been answered.
func (r *rig) dismiss() {
	close(r.leave)
	r.players.Wait()
	r.leave = make(chan struct{})
}

// wait lets time pass, and reports whether the players are still wanted.
func (r *rig) wait(d time.Duration) bool {
	select {
	case <-r.leave:
		return false
	default:
	}
	select {
	case <-r.leave:
		return false
	case <-time.After(d):
		return true
	}
}

// sleep lets the players play.
func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// window is what happened in a span of time.
type window struct {
	counts
	span time.Duration
	// cpu is the bot's time on the cores, and standIn this process's.
	cpu, standIn time.Duration
	// peak is the bot's most resident memory since its start, and private what
	// was no file's at the end. Both are in bytes.
	peak, private float64
}

func (w window) rate() float64             { return float64(w.moves) / w.span.Seconds() }
func (w window) cpuPerMove() time.Duration { return w.cpu / time.Duration(max(w.moves, 1)) }

// measure watches the play that is going on.
func (r *rig) measure(ctx context.Context, span time.Duration) (window, error) {
	return r.during(func() error { return sleep(ctx, span) })
}

// during is measure for as long as something else takes.
func (r *rig) during(something func() error) (w window, err error) {
	botBefore, ownBefore, err := r.cpu()
	if err != nil {
		return w, err
	}
	r.tally.take()
	began := time.Now()
	if err := something(); err != nil {
		return w, err
	}
	w.counts, w.span = r.tally.take(), time.Since(began)
	bot, own, err := r.cpu()
	if err != nil {
		return w, err
	}
	w.cpu, w.standIn = bot-botBefore, own-ownBefore
	w.peak, w.private, err = r.bot.memory()
	return w, err
}

func (r *rig) cpu() (bot, own time.Duration, err error) {
	bot, botErr := cpuTime(r.bot.cmd.Process.Pid)
	own, ownErr := cpuTime(os.Getpid())
	return bot, own, errors.Join(botErr, ownErr)
}
