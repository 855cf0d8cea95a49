// Package season keeps seasons and their champions.
package season

// Service is safe for concurrent use.
type Service struct{}
