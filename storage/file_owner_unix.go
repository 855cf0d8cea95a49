//go:build unix

package storage

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner keeps a file that root has compacted usable by the bot's own user.
func copyOwner(path string, from fs.FileInfo) error {
	stat, ok := from.Sys().(*syscall.Stat_t)
	if !ok || os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(path, int(stat.Uid), int(stat.Gid))
}
