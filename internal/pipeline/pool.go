package pipeline

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// job is a piece of work that may share parts of itself.
type job func(share func(part func()))

// each calls work for 0 to n on all cores. A part that is shared runs on a core that has no work of its own left,
// or else at once, so that one long stream uses all cores and many small files pay nothing for it.
func (r *run) each(n int, work func(i int, share func(part func()))) {
	var (
		next, idle atomic.Int64
		busy, all  sync.WaitGroup
	)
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
	busy.Add(workers)
	for range workers {
		all.Go(func() {
			for i := next.Add(1); i <= int64(n) && r.ctx.Err() == nil; i = next.Add(1) {
				work(int(i-1), share)
			}
			idle.Add(1)
			busy.Done()
			for part := range parts {
				part()
			}
		})
	}
	busy.Wait()
	close(parts)
	all.Wait()
}

func inline(part func()) { part() }
