// Command trellis checks Kubernetes manifests and Gardener component configurations.
package main

import (
	"os"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/pace"
)

func main() {
	pace.Start()
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
