// Package queue pairs people who wait for an opponent.
package queue

// Service is safe for concurrent use.
type Service struct{}
