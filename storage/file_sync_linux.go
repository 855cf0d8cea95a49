package storage

import (
	"os"
	"syscall"
)

// syncData syncs a file's contents, but not the time at which they changed.
func syncData(file *os.File) error { return syscall.Fdatasync(int(file.Fd())) }
