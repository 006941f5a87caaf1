//go:build unix

package storage

import (
	"os"
	"syscall"
)

// handOver gives what root has made in another user's folder to that user, so
// that the bot can still start after `sudo quickening restore`.
func handOver(folder string, names ...string) {
	var owner syscall.Stat_t
	if os.Geteuid() != 0 || syscall.Stat(folder, &owner) != nil || owner.Uid == 0 {
		return
	}
	for _, name := range names {
		_ = os.Lchown(name, int(owner.Uid), int(owner.Gid)) // doctor reports any that is left
	}
}
