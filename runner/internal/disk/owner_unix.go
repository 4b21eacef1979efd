//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a new file the group and the owner of the old one, as far as this user may.
func keepOwner(file *os.File, old fs.FileInfo) {
	const unchanged = -1
	if status, known := old.Sys().(*syscall.Stat_t); known {
		_ = file.Chown(unchanged, int(status.Gid))
		_ = file.Chown(int(status.Uid), unchanged)
	}
}
