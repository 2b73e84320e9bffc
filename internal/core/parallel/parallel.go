// Package parallel spreads work over all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Share runs a part of some work on a core that has no work of its own left, or else at once. So one long stream uses
// all cores, and many small files pay nothing for that.
type Share func(part func())

// Inline is the Share that runs each part at once.
func Inline(part func()) { part() }

// Map returns the results of the work on each item. Once the context has ended, the rest are left zero.
func Map[T, R any](ctx context.Context, items []T, work func(item T, share Share) R) []R {
	var (
		next, idle atomic.Int64
		others     sync.WaitGroup
	)
	results := make([]R, len(items))
	workers := runtime.GOMAXPROCS(0)
	parts := make(chan func(), 4*workers)
	share := func(part func()) {
		if idle.Load() > 0 {
			select {
			case parts <- part:
				return
			default:
			}
		}
		part()
	}
	worker := func() {
		for i := next.Add(1); i <= int64(len(items)) && ctx.Err() == nil; i = next.Add(1) {
			results[i-1] = work(items[i-1], share)
		}
		if idle.Add(1) == int64(workers) {
			close(parts)
		}
		for part := range parts {
			part()
		}
	}
	for range workers - 1 {
		others.Go(worker)
	}
	// The caller works too, which spares a short run the wait for a thread to wake.
	worker()
	others.Wait()
	return results
}
