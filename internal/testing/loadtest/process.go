package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// process is a running bot.
type process struct {
	cmd *exec.Cmd
	// log is the file that has its output.
	log string
	// exited is closed once err is set.
	exited chan struct{}
	err    error
}

// launch starts a bot in a folder. Of this process's variables it gets only the
// Go runtime's, so that no token, setting or proxy leads it anywhere else.
func launch(dir string, env []string, command ...string) (*process, error) {
	log, err := os.CreateTemp(dir, "log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	for _, name := range []string{"GOGC", "GOMEMLIMIT", "GOMAXPROCS", "GODEBUG"} {
		cmd.Env = append(cmd.Env, name+"="+os.Getenv(name))
	}
	cmd.Env = append(cmd.Env, env...)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, log: log.Name(), exited: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

// stop asks the bot to end, and waits. The error tells of a bot that failed,
// now or earlier.
func (p *process) stop() error {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
	defer time.AfterFunc(time.Minute, func() { _ = p.cmd.Process.Kill() }).Stop()
	if <-p.exited; p.err == nil {
		return nil
	}
	output, err := os.ReadFile(p.log)
	return errors.Join(err, fmt.Errorf("the bot failed (%w), and its log ends:\n%s", p.err, output[max(0, len(output)-2000):]))
}

// cpuTime is how long all the threads of a process have run, in the kernel too.
func cpuTime(pid int) (time.Duration, error) {
	const tick = 10 * time.Millisecond // the unit of /proc
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, err
	}
	// The fields after the name, which may hold spaces.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	user, userErr := strconv.Atoi(fields[11])
	system, systemErr := strconv.Atoi(fields[12])
	return time.Duration(user+system) * tick, errors.Join(userErr, systemErr)
}

// memory reads the most bytes that have been resident, which includes the mapped
// pages of the binary and the store, and those resident now that are no file's.
func (p *process) memory() (peak, private float64, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		return 0, 0, err
	}
	peak, peakErr := valueOf(string(status), "VmHWM:")
	private, privateErr := valueOf(string(status), "RssAnon:")
	return peak * 1024, private * 1024, errors.Join(peakErr, privateErr)
}

var servingAt = regexp.MustCompile(`serving HTTP" address=(127\.0\.0\.1:\d+)`)

// metrics fetches Parlor's /metrics, from the port that its log names.
func (p *process) metrics(ctx context.Context) (string, error) {
	output, err := os.ReadFile(p.log)
	if err != nil {
		return "", err
	}
	address := servingAt.FindSubmatch(output)
	if address == nil {
		return "", errors.New("the bot has not logged the address of its metrics")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+string(address[1])+"/metrics", nil)
	if err != nil {
		return "", err
	}
	// Compressing the answer would take more heap than the bot has otherwise.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return string(text), err
}

// footprint is what a Go process holds. The heap includes garbage.
type footprint struct{ heap, goroutines, collections float64 }

// lowest samples a bot until it is done. The least heap is from just after a
// collection, and so is about what the bot really holds.
func (p *process) lowest(ctx context.Context, every time.Duration, done func(first, now footprint) bool) (footprint, error) {
	first, err := p.footprint(ctx)
	least := first
	for now := first; err == nil && !done(first, now); {
		if err = sleep(ctx, every); err == nil {
			now, err = p.footprint(ctx)
			least.heap, least.goroutines = min(least.heap, now.heap), min(least.goroutines, now.goroutines)
		}
	}
	return least, err
}

func (p *process) footprint(ctx context.Context) (footprint, error) {
	text, err := p.metrics(ctx)
	if err != nil {
		return footprint{}, err
	}
	heap, heapErr := valueOf(text, "go_memstats_heap_alloc_bytes")
	goroutines, goroutinesErr := valueOf(text, "go_goroutines")
	collections, collectionsErr := valueOf(text, "go_gc_duration_seconds_count")
	return footprint{heap, goroutines, collections}, errors.Join(heapErr, goroutinesErr, collectionsErr)
}

// valueOf reads the number that follows the first word of a line.
func valueOf(text, name string) (float64, error) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == name {
			return strconv.ParseFloat(words[1], 64)
		}
	}
	return 0, fmt.Errorf("%s is not reported", name)
}
