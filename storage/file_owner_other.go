//go:build !unix

package storage

import "io/fs"

func copyOwner(string, fs.FileInfo) error { return nil }
