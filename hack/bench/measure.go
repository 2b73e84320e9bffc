//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// command is one program on one input.
type command struct {
	name string
	args []string
	// dir and input may be empty, and env is added to that of the benchmark.
	dir, input string
	env        []string
	// times are sorted, and memory is the peak in MiB.
	times  []time.Duration
	memory float64
}

func (c *command) in(dir string) *command {
	c.dir = dir
	return c
}

func (c *command) median() time.Duration {
	return c.times[len(c.times)/2]
}

func (c *command) over(other *command) float64 {
	return float64(c.median()) / float64(other.median())
}

func (c *command) String() string {
	return fmt.Sprintf("%s | %.0f MiB", c.median().Round(100*time.Microsecond), c.memory)
}

// measure runs the commands in turn, round after round, so that the machine's moods hit them all alike.
// The first round only warms the file cache.
func measure(rounds int, commands ...*command) error {
	for round := range rounds + 1 {
		for _, c := range commands {
			process := exec.Command(c.args[0], c.args[1:]...)
			process.Dir, process.Env = c.dir, append(os.Environ(), c.env...)
			if c.input != "" {
				process.Stdin = strings.NewReader(c.input)
			}
			start := time.Now()
			err := process.Run()
			elapsed := time.Since(start)
			if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1) {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			peak := float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
			if runtime.GOOS == "darwin" {
				peak /= 1024
			}
			if round > 0 {
				c.times, c.memory = append(c.times, elapsed), max(c.memory, peak)
				slices.Sort(c.times)
			}
		}
	}
	return nil
}
