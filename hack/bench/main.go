//go:build unix

// Command bench times trellis, and the peers that are on PATH, on a folder of manifests and on inputs made from it.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/fleet"
)

const fleetCopies = 15

type bench struct {
	trellis, schemas, policy, repositories string
	// file is relative to corpus.
	corpus, file, scratch string
	rounds                int
}

func main() {
	log.SetFlags(0)
	// A child's peak memory starts at its parent's.
	debug.SetGCPercent(20)
	var b bench
	flag.StringVar(&b.trellis, "trellis", "trellis", "the binary to time")
	flag.StringVar(&b.schemas, "schemas", "", "folder of schemas for kubeconform, which is left out without one")
	flag.StringVar(&b.repositories, "repositories", "", "folder with clones of the public repositories")
	flag.StringVar(&b.policy, "policy", "", "folder with a conftest policy in conftest/")
	flag.StringVar(&b.file, "file", "", "the single file, from the folder (default: the first with a Deployment)")
	flag.IntVar(&b.rounds, "rounds", 9, "timed runs of each command")
	only := flag.String("tables", "peers,pipelines,changes,growth,commands,features", "the tables to print")
	flag.Parse()
	b.corpus = flag.Arg(0)
	if flag.NArg() != 1 {
		log.Fatal("usage: bench [flags] FOLDER")
	}
	if err := b.run(*only); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(only string) (err error) {
	// Some commands run in other folders.
	for _, path := range []*string{&b.trellis, &b.schemas, &b.repositories} {
		if _, err := os.Stat(*path); err == nil {
			*path, _ = filepath.Abs(*path) // It has been found from here.
		}
	}
	if b.scratch, err = os.MkdirTemp("", "trellis-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	for _, file := range manifests(b.corpus) {
		if text, _ := os.ReadFile(file); b.file == "" && strings.Contains(string(text), "\nkind: Deployment\n") {
			b.file, _ = filepath.Rel(b.corpus, file)
		}
	}
	if b.file == "" {
		return errors.New("the folder has no .yaml file with a Deployment")
	}
	if err := fleet.Write(b.corpus, b.path("fleet"), fleetCopies); err != nil {
		return err
	}
	fmt.Printf("Medians of %d runs on %d cores.\n", b.rounds, runtime.NumCPU())
	tables := map[string]func() error{
		"peers": b.peers, "pipelines": b.pipelines, "changes": b.changes,
		"growth": b.growth, "commands": b.commands, "features": b.features,
	}
	for _, name := range strings.Split(only, ",") {
		if tables[name] == nil {
			return fmt.Errorf("there is no table %q", name)
		}
		if err := tables[name](); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) path(parts ...string) string {
	return filepath.Join(append([]string{b.scratch}, parts...)...)
}

func manifests(root string) (files []string) {
	// A folder that cannot be read leaves no files, which run reports.
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".yaml") {
			files = append(files, path)
		}
		return err
	})
	return files
}

func (b *bench) command(name string, args ...string) *command {
	return &command{name: name, args: append([]string{b.trellis}, args...)}
}

func (b *bench) check(name string, args ...string) *command {
	return b.command(name, append([]string{"check", "--format", "concise"}, args...)...)
}

func (b *bench) kubeconform(args ...string) []string {
	return append([]string{
		"kubeconform", "-strict", "-n", strconv.Itoa(runtime.NumCPU()), "-ignore-missing-schemas",
		"-schema-location", filepath.Join(b.schemas, "{{.ResourceKind}}{{.KindSuffix}}.json"),
	}, args...)
}

// fewRounds is for the commands that take long.
func (b *bench) fewRounds() int {
	return (b.rounds + 2) / 3
}

func onPath(commands ...[]string) (found []*command) {
	for _, args := range commands {
		if _, err := exec.LookPath(args[0]); err == nil {
			found = append(found, &command{name: args[0], args: args})
		}
	}
	return found
}

func (b *bench) peers() error {
	fmt.Print("\n| Input | Program | Time | Memory | Time over trellis's |\n| --- | --- | --- | --- | --- |\n")
	for _, input := range []struct {
		name, path string
		rounds     int
	}{{"One file", filepath.Join(b.corpus, b.file), 5 * b.rounds}, {"Corpus", b.corpus, b.rounds},
		{"Fleet", b.path("fleet"), b.rounds}} {
		own := b.check("trellis", input.path)
		peers := onPath([]string{"kube-linter", "lint", input.path},
			append([]string{"kube-score", "score", "-o", "ci"}, manifests(input.path)...))
		if b.schemas != "" {
			peers = append(peers, onPath(b.kubeconform(input.path))...)
		}
		if err := measure(input.rounds, append(peers, own)...); err != nil {
			return err
		}
		slices.SortFunc(peers, func(a, b *command) int { return cmp.Compare(a.median(), b.median()) })
		for _, c := range append([]*command{own}, peers...) {
			fmt.Printf("| %s | %s | %s | %.2f |\n", input.name, c.name, c, c.over(own))
		}
	}
	return nil
}

// compare prints each command beside the one that it is judged by.
func compare(rounds int, base *command, others ...*command) error {
	if err := measure(rounds, append(others, base)...); err != nil {
		return err
	}
	for _, c := range others {
		fmt.Printf("| %s | %s | %.2f × %s |\n", c.name, c, c.over(base), base.name)
	}
	return nil
}

const comparisonHeading = "\n| Run | Time | Memory | Ratio |\n| --- | --- | --- | --- |\n"

func (b *bench) writeStreams() error {
	return errors.Join(
		fleet.WriteFile(b.path("500.yaml"), fleet.Stream(500)), fleet.WriteFile(b.path("5000.yaml"), fleet.Stream(5000)))
}

func (b *bench) growth() error {
	fmt.Print(comparisonHeading)
	if err := errors.Join(fleet.Write(b.corpus, b.path("large"), 10*fleetCopies), b.writeStreams()); err != nil {
		return err
	}
	return errors.Join(
		compare(b.rounds, b.check("the fleet", b.path("fleet")),
			b.check("Ten times the fleet", b.path("large")),
			b.check("The hook on one file of the fleet", "--context", b.path("fleet"), b.path("fleet", "team-0", b.file))),
		compare(b.rounds, b.check("500 workloads", b.path("500.yaml")),
			b.check("5,000 workloads in one stream", b.path("5000.yaml"))),
	)
}
