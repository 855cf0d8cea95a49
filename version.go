package main

import "github.com/parlor/parlor/internal/ops/operate"

// version is set in a release, with -ldflags "-X main.version=…".
var version string

func init() { operate.Release = version }
