// Package pace decides when garbage is collected.
//
// Parsing makes ten times the garbage that a run keeps. The runtime collects beside the work to keep pauses short,
// which with all cores busy slows that work for half of the run. A batch job is done sooner if it pauses.
package pace

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

const (
	// The heap is collected at floor bytes, or towards growth times what was live if that is more.
	floor  = 80 << 20
	growth = 3
	// It stays at plateau bytes, which a small CI runner has, until that leaves too little room for garbage.
	plateau = 340 << 20
	// Reading the heap's size takes a lock, so only every so many calls do.
	stride = 8
)

var (
	threshold, calls atomic.Int64
	gate             sync.RWMutex
)

// Start takes the pace over for the rest of the process, unless GOGC or GOMEMLIMIT sets it.
func Start() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1)
		follow(struct{}{})
	}
}

// follow runs after each collection, which is when an unreachable object is cleaned up.
func follow(struct{}) {
	adjust()
	runtime.AddCleanup(new([64]byte), follow, struct{}{})
}

func adjust() {
	live := read("/gc/heap/live:bytes")
	threshold.Store(max(floor, min(growth*live-floor/2, plateau), growth*live-plateau))
	// The runtime steps in for work that does not come by Yield in time.
	debug.SetMemoryLimit(threshold.Load() + max(threshold.Load()/4, floor))
}

func read(metric string) int64 {
	sample := [1]metrics.Sample{{Name: metric}}
	metrics.Read(sample[:])
	return int64(sample[0].Value.Uint64())
}

func due() bool {
	return read("/memory/classes/heap/objects:bytes") > threshold.Load()
}

// Yield is called between pieces of work. It waits while garbage is collected, and collects it when it is due.
func Yield() {
	if threshold.Load() == 0 {
		return
	}
	gate.RLock()
	collect := calls.Add(1)%stride == 0 && due()
	gate.RUnlock()
	if collect {
		gate.Lock()
		defer gate.Unlock()
		if due() {
			runtime.GC()
			adjust()
		}
	}
}
