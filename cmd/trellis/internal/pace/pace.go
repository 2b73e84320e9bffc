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
	// The heap is collected at floor bytes, or at half of that over growth times what was live if that is more.
	floor  = 80 << 20
	growth = 3
	// It passes ceiling bytes, which fit a container of 512 MiB, only for an input of that size over perInputByte,
	// or when it must.
	ceiling, perInputByte = 340 << 20, 12
	// Reading the heap's size takes a lock, so only every so many calls do.
	stride = 8
)

var (
	threshold, limit, calls, input atomic.Int64
	gate                           sync.RWMutex
)

// The pace is taken over for the whole process, unless GOGC or GOMEMLIMIT sets it. That cannot wait for main: the
// libraries make enough garbage as they start to set off two collections, a sixth of a run on one file.
func init() {
	// A library links the profiler, which then samples allocations for nobody.
	runtime.MemProfileRate = 0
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
	most := max(ceiling, perInputByte*input.Load(), live+live/2)
	next := max(floor, min(growth*live+floor/2, most))
	threshold.Store(next)
	// The runtime steps in for work that does not pause in time. It starts well below its limit, and would then collect
	// just before a pause does.
	// The limit never falls, or the runtime would hand memory back to the system just before the process ends.
	limit.Store(max(limit.Load(), next+next/4, min(2*next, ceiling)))
	debug.SetMemoryLimit(limit.Load())
}

func read(metric string) int64 {
	sample := [1]metrics.Sample{{Name: metric}}
	metrics.Read(sample[:])
	return int64(sample[0].Value.Uint64())
}

// Pause is called before a piece of work. It waits while garbage is collected, and collects it if that is due or would
// be after the work. It does nothing if the user sets the pace.
func Pause(inputBytes, outputBytes int) {
	if threshold.Load() == 0 {
		return
	}
	input.Add(int64(inputBytes))
	due := func() bool { return read("/memory/classes/heap/objects:bytes")+int64(outputBytes) > threshold.Load() }
	gate.RLock()
	// The output is the last work, and a small one does not repay a collection.
	collect := (outputBytes == 0 && calls.Add(1)%stride == 0 || outputBytes > floor/2) && due()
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
