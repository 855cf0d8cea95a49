package bot

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/wiring"
)

// metrics are what /metrics serves. Every label has a few fixed values.
type metrics struct {
	registry                     *prometheus.Registry
	interactions, calls, matches *prometheus.CounterVec
	answerTime, callTime         prometheus.Histogram
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	in := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return in.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help string) prometheus.Histogram {
		return in.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: []float64{.01, .025, .05, .1, .2, .5, 1, 2, 3, 10}})
	}
	return &metrics{
		registry:     registry,
		interactions: counter("parlor_interactions_total", "Interactions, by kind and how they went.", "kind", "outcome"),
		calls:        counter("parlor_discord_calls_total", "Calls to Discord, by route and HTTP status (0 for no answer).", "route", "status"),
		matches:      counter("parlor_matches_finished_total", "Matches and invitations that have ended, by game and cause.", "game", "cause"),
		answerTime:   histogram("parlor_answer_seconds", "Time from receiving an interaction until its answer was delivered."),
		callTime:     histogram("parlor_discord_call_seconds", "Round trips to Discord."),
	}
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

func (m *metrics) interaction(kind chat.Kind, outcome wiring.Outcome, took time.Duration) {
	m.interactions.WithLabelValues(string(kind), string(outcome)).Inc()
	m.answerTime.Observe(took.Seconds())
}

func (m *metrics) call(route string, status int, took time.Duration) {
	m.calls.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.callTime.Observe(took.Seconds())
}

func (m *metrics) finished(match *records.Match) {
	m.matches.WithLabelValues(match.Game, string(match.End.Cause)).Inc()
}
