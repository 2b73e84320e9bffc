package cli

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trellis/trellis/check"
)

// progress counts the inputs on a terminal once a run has taken a second.
type progress struct {
	done, total atomic.Int64
	// stop clears the line. It may be called again.
	stop func()
}

func (p *Process) showProgress(options *check.Options) *progress {
	shown := &progress{stop: func() {}}
	if !p.isTerminal(p.Stderr) {
		return shown
	}
	options.Progress = func(done, total int) {
		shown.done.Store(int64(done))
		shown.total.Store(int64(total))
	}
	quit := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		const clearLine = "\r\x1b[K"
		for wait, last := time.Second, ""; ; wait, last = 100*time.Millisecond, clearLine {
			select {
			case <-quit:
				_, _ = fmt.Fprint(p.Stderr, last)
				return
			case <-time.After(wait):
				_, _ = fmt.Fprintf(p.Stderr, "%schecking: %d of %d", clearLine, shown.done.Load(), shown.total.Load())
			}
		}
	})
	shown.stop = sync.OnceFunc(func() {
		close(quit)
		drawing.Wait()
	})
	return shown
}
