// Command caller checks paths as a program that imports trellis does: with Go's own pacing, and no profile.
package main

import (
	"context"
	"log"
	"os"

	"github.com/trellis/trellis/check"
)

func main() {
	if err := run(); err != nil {
		log.Print(err)
		os.Exit(2)
	}
}

func run() error {
	checker, err := check.New(check.Options{Dir: "."})
	if err == nil {
		_, err = checker.Check(context.Background(), check.Paths(os.Args[1:]...))
	}
	return err
}
