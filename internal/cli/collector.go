package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// memoryFloor is what the process may use before it collects garbage. Parsing makes ten times the garbage that a
// run keeps, so at the default pace a fifth of the time would go to collecting a small heap.
const memoryFloor = 120 << 20

// PaceCollector has the garbage collector run at the floor, or at twice what is live if that is more.
// GOGC or GOMEMLIMIT in the environment leave the pace to the runtime.
func PaceCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1)
		collectAt(memoryFloor)
	}
}

func collectAt(limit int64) {
	debug.SetMemoryLimit(limit)
	// An unreachable object is cleaned up after the next collection.
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		collectAt(max(memoryFloor, 2*int64(live[0].Value.Uint64())))
	}, struct{}{})
}
