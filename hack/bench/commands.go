//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/fleet"
)

const smallWorkloads = 500

// commands times each on a repository and on one ten times its size. In both, every workload has a new image.
func (b *bench) commands() error {
	fmt.Print("\n| Command | 500 workloads | Memory | 5,000 | Memory | Ratio |\n| --- | --- | --- | --- | --- | --- |\n")
	small, large := b.path("small"), b.path("tenfold")
	if err := errors.Join(writeChange(small, smallWorkloads), writeChange(large, 10*smallWorkloads)); err != nil {
		return err
	}
	caller := b.path("caller")
	if output, err := exec.Command("go", "build", "-o", caller, "./hack/bench/caller").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w: %s", err, output)
	}
	server := httptest.NewServer(http.HandlerFunc(serveWorkloads))
	defer server.Close()
	err := errors.Join(writeRemote(small, server.URL, smallWorkloads), writeRemote(large, server.URL, 10*smallWorkloads))
	if err != nil {
		return err
	}
	var commands []command
	for _, line := range []string{
		"check apps", "check --since HEAD apps", "diff HEAD apps", "diff --format markdown HEAD apps", "render apps",
		"upgrade kubernetes 1.31 1.36 apps", "survive apps", "survive --format html apps", "fetch apps",
		"check list.yaml", "fix --diff --unsafe list.yaml",
	} {
		commands = append(commands, *b.command("`"+line+"`", strings.Fields(line)...))
	}
	const fetchAnew = `rm -rf store .trellis.lock && TRELLIS_CACHE=store "$0" fetch remote && rm .trellis.lock || exit 2`
	commands = append(commands,
		command{name: "`fetch`, of one file for ten workloads", args: []string{"sh", "-c", fetchAnew, b.trellis}},
		command{name: "`Check` from Go", args: []string{caller, "apps"}})
	for _, c := range commands {
		few, many := new(c).in(small), new(c).in(large)
		if err := measure(b.fewRounds(), few, many); err != nil {
			return err
		}
		fmt.Printf("| %s | %s | %s | %.1f |\n", c.name, few, many, many.over(few))
	}
	return nil
}

const workloadsPerDownload = 10

func serveWorkloads(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, fleet.Stream(workloadsPerDownload)) // The client reports a broken download.
}

// writeRemote makes overlays that each have one resource from the server.
func writeRemote(dir, server string, workloads int) (err error) {
	for i := range workloads / workloadsPerDownload {
		file := filepath.Join(dir, "remote", strconv.Itoa(i), "kustomization.yaml")
		err = errors.Join(err, fleet.WriteFile(file, fmt.Sprintf("resources: [%s/%d.yaml]\n", server, i)))
	}
	return err
}

// writeChange commits the workloads, as a stream and as a List, and then changes the stream.
func writeChange(dir string, workloads int) error {
	stream := fleet.Stream(workloads)
	items := strings.NewReplacer("---\n", "- ", "\n---\n", "\n- ", "\n", "\n  ").Replace(strings.TrimSpace(stream))
	file := filepath.Join(dir, "apps", "shop.yaml")
	return errors.Join(
		fleet.WriteFile(file, stream),
		fleet.WriteFile(filepath.Join(dir, "list.yaml"), "apiVersion: v1\nkind: List\nitems:\n"+items+"\n"),
		git("init", "--quiet", dir), git("-C", dir, "add", "."), git("-C", dir, "commit", "--quiet", "--message", "First"),
		fleet.WriteFile(file, strings.ReplaceAll(stream, ":1.4.2", ":1.5.0")),
	)
}
