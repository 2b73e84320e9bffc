package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// largestScratch bounds what git or helm may put on the disk for one source.
	largestScratch = 2 << 30
	largestOutput  = 64 << 20
	longestQuote   = 400
)

// program is git or helm, set up for one transfer.
type program struct {
	name, path string
	// dir is where it runs, and all that it writes to.
	dir string
	env []string
}

// environment returns that of the process without some variables.
func environment(without ...string) []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(without, name)
	})
}

// output runs the program, and returns what it prints.
func (p program) output(ctx context.Context, args ...string) (string, error) {
	var text []byte
	err := p.run(ctx, nil, args, func(stdout io.Reader) (err error) {
		if text, err = io.ReadAll(io.LimitReader(stdout, largestOutput+1)); len(text) > largestOutput {
			return tooLarge("the answer of "+p.name, largestOutput)
		}
		return err
	})
	return strings.TrimSuffix(string(text), "\n"), err
}

// run stops the program if read fails.
func (p program) run(ctx context.Context, stdin io.Reader, args []string, read func(stdout io.Reader) error) error {
	if p.path == "" {
		return fmt.Errorf("it needs %s, and the options name none", p.name)
	}
	path, err := exec.LookPath(p.path)
	if err != nil {
		return fmt.Errorf("it needs %s, which is not on the PATH", p.name)
	}
	// It starts in another folder.
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var stderr lastWords
	command := exec.CommandContext(ctx, path, args...)
	command.Dir, command.Env, command.Stdin, command.Stderr = p.dir, p.env, stdin, &stderr
	command.WaitDelay = time.Second
	detach(command)
	stdout, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	go watchSize(ctx, p.dir, stop)
	if err := read(stdout); err != nil {
		stop(err)
	}
	// A connection that ssh keeps open for later may hold on to standard error.
	if err = command.Wait(); err == nil || errors.Is(err, exec.ErrWaitDelay) || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	words := strings.Join(strings.Fields(strings.ReplaceAll(string(stderr), p.dir, ".")), " ")
	return fmt.Errorf("%s: %s", p.name, cmp.Or(words, err.Error()))
}

// lastWords keeps the last lines of what is written. It cuts no line, since half a URL could not be cleaned.
type lastWords []byte

func (w *lastWords) Write(text []byte) (int, error) {
	*w = append(*w, text...)
	for len(*w) > longestQuote {
		_, rest, _ := bytes.Cut(*w, []byte("\n"))
		if len(bytes.TrimSpace(rest)) == 0 {
			break
		}
		*w = rest
	}
	return len(text), nil
}

func watchSize(ctx context.Context, folder string, stop context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		var size int64
		// Files come and go while they are counted.
		_ = filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
			if err == nil {
				size += info.Size()
			}
			return nil
		})
		if size > largestScratch {
			stop(tooLarge("the download", largestScratch))
		}
	}
}
