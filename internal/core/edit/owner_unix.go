//go:build unix

package edit

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner stops a run as root, as in a container, from taking a user's file away.
func keepOwner(file *os.File, like fs.FileInfo) {
	if stat, known := like.Sys().(*syscall.Stat_t); known {
		_ = file.Chown(int(stat.Uid), int(stat.Gid)) // Others than root may not give a file away.
	}
}
