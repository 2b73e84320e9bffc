// Command trellis checks Kubernetes manifests and Gardener component configurations.
//
// This is the only package that changes anything about the process.
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"github.com/trellis/trellis/cmd/trellis/internal/pace"
	"github.com/trellis/trellis/internal/cli"
)

func main() {
	process := cli.Process{
		Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv,
		Pause: pace.Pause, CatchInterrupts: catchInterrupts,
	}
	process.CacheDir, _ = os.UserCacheDir() // Only fetch needs one, and says so.
	// Kustomize has no setting for its warnings, which it writes to these two.
	os.Stderr = nil
	log.SetOutput(io.Discard)
	// Nothing that Kustomize is given can name an address. This holds even if a later version finds a new way.
	http.DefaultTransport = offline{}
	os.Exit(cli.Main(process))
}

func catchInterrupts(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

type offline struct{}

func (offline) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("only trellis fetch downloads anything")
}
