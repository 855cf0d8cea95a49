// Package tournament runs events that are made of matches.
package tournament

// Service is safe for concurrent use.
type Service struct{}
