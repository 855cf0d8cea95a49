//go:build !linux

package tuning

func lowerPriority() {}

func relaxTimers() {}
