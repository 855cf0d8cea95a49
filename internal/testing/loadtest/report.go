package main

import (
	"fmt"
	"strconv"
	"time"
)

func (b *bench) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(b.out, format, args...) // there is nowhere else to say so
}

// row prints a line of a table as soon as it is known, so its columns are fixed.
func (b *bench) row(name string, cells ...string) {
	b.printf("  %-20s", name)
	for _, cell := range cells {
		b.printf(" %11s", cell)
	}
	b.printf("\n")
}

// target prints whether a target holds.
func (b *bench) target(met bool, format string, args ...any) {
	verdict := "MISSED"
	if met {
		verdict = "met"
	}
	b.printf("  %-6s  %s\n", verdict, fmt.Sprintf(format, args...))
}

func (b *bench) loadHeader() {
	b.row("", "moves/s", "median", "99th", "CPU/move", "late/lost", "busy", "refused", "own memory", "bot+stand-in")
}

func (b *bench) loadRow(name string, w window) {
	b.row(name, fmt.Sprintf("%.0f", w.rate()), millis(w.boards.percentile(50)), millis(w.boards.percentile(99)), micros(w.cpuPerMove()),
		strconv.Itoa(w.unanswered), strconv.Itoa(len(w.busy)), strconv.Itoa(w.refused), mebibytes(w.private),
		fmt.Sprintf("%.1f+%.1f cores", ratio(w.cpu, w.span), ratio(w.standIn, w.span)))
}

func millis(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1e3) }
func micros(d time.Duration) string { return fmt.Sprintf("%d µs", d.Microseconds()) }

const mebibyte = 1 << 20

func mebibytes(bytes float64) string { return fmt.Sprintf("%.1f MiB", bytes/mebibyte) }

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }
