package pipeline

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/render"
)

// renderings holds those that several runs over the same files can share. It is safe for concurrent use.
type renderings struct {
	// sameKubernetes says that the runs are for one release, so that charts can be shared too.
	sameKubernetes bool
	// units maps a source and its target to a render.Unit.
	units sync.Map
}

// render does a job once for all runs, if it can be.
func (s *renderings) render(ctx context.Context, job render.Job) render.Unit {
	if unit, isKnown := s.units.Load(job.Key()); isKnown {
		return unit.(render.Unit)
	}
	unit := job.Source.Render(ctx, job.Target)
	if s.sameKubernetes || !unit.SeesKubernetes {
		s.units.Store(job.Key(), unit)
	}
	return unit
}

// longestReplay bounds a stream that is held in memory for several runs.
const longestReplay = 128 << 20

// recordStreams reads what can be read only once, and would be empty for a second run: standard input, which it
// returns, and named pipes, which it lays over the request's files.
func recordStreams(request *Request, contextPaths []string) (stdin []byte, err error) {
	pipes := map[string][]byte{}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(request.Paths, contextPaths)))) {
		if path == load.Stdin && request.Stdin != nil {
			stdin, err = record(path, request.Stdin)
		} else if info, missing := request.Files.Stat(path); missing == nil && !info.IsDir() && !info.Mode().IsRegular() {
			pipes[path], err = recordPipe(request, path)
		}
		if err != nil {
			return nil, err
		}
	}
	request.Files = request.Files.With(pipes)
	return stdin, nil
}

func recordPipe(request *Request, path string) ([]byte, error) {
	pipe, err := request.Files.Open(path)
	if err != nil {
		return nil, err
	}
	defer pipe.Close()
	return record(path, pipe)
}

func record(name string, stream io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(stream, longestReplay+1))
	if len(text) > longestReplay {
		return nil, fmt.Errorf("%s: a stream may have %d MiB here; save it to a file", name, longestReplay>>20)
	}
	return text, err
}
