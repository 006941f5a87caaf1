package archive

import (
	"runtime/debug"
	"sync"
)

var leanness struct {
	sync.Mutex
	users, usual int
}

// lean has garbage collected sooner until done is called. An export or import
// holds tens of megabytes, which the heap would otherwise grow to twice; they
// are plain bytes, so that collecting is cheap.
func lean() (done func()) {
	const growth = 30 // percent
	leanness.Lock()
	defer leanness.Unlock()
	if leanness.users++; leanness.users == 1 {
		leanness.usual = debug.SetGCPercent(growth)
	}
	return func() {
		debug.FreeOSMemory() // before the file is copied for sending
		leanness.Lock()
		defer leanness.Unlock()
		if leanness.users--; leanness.users == 0 {
			debug.SetGCPercent(leanness.usual)
		}
	}
}
