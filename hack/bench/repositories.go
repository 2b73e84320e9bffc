//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/workspace"
)

// The clones that -repositories holds, by the names that git gives them.
const (
	overlayRepository = "manifests"
	fluxRepository    = "home-ops"
	chartRepository   = "helm-charts"
	catalogue         = "CRDs-catalog"
)

// pipelines times trellis on public repositories against what their users run instead.
func (b *bench) pipelines() error {
	if b.repositories == "" {
		return nil
	}
	if b.schemas == "" {
		return errors.New("-repositories needs -schemas")
	}
	fmt.Print("\n| Run | Time | Memory | Against | Time | Memory | Time over trellis's |\n")
	fmt.Print("| --- | --- | --- | --- | --- | --- | --- |\n")
	return errors.Join(b.overlays(), b.flux(), b.charts())
}

func (b *bench) clone(name string) string {
	return filepath.Join(b.repositories, name)
}

// against prints each of trellis's runs beside the pipeline.
func against(rounds int, pipeline *command, own ...*command) error {
	if err := measure(rounds, append(own, pipeline)...); err != nil {
		return err
	}
	for _, c := range own {
		fmt.Printf("| %s | %s | %s | %s | %.2f |\n", c.name, c, pipeline.name, pipeline, pipeline.over(c))
	}
	return nil
}

// intoKubeconform runs some commands, one on each core. One that fails leaves kubeconform nothing to do.
func (b *bench) intoKubeconform(name string, commands [][]string, flags ...string) (*command, error) {
	var script strings.Builder
	for _, args := range commands {
		if _, err := exec.LookPath(args[0]); err != nil {
			return nil, err
		}
		fmt.Fprintf(&script, "%s | %s || true\x00", shellWords(args), shellWords(b.kubeconform(flags...)))
	}
	return &command{
		name: name + " into kubeconform", input: script.String(),
		args: []string{"xargs", "-0", "-n", "1", "-P", strconv.Itoa(runtime.NumCPU()), "sh", "-c"},
	}, nil
}

func shellWords(args []string) string {
	var words []string
	for _, arg := range args {
		words = append(words, "'"+strings.ReplaceAll(arg, "'", `'\''`)+"'")
	}
	return strings.Join(words, " ")
}

// topOverlays returns the kustomizations that no other includes.
func topOverlays(dir string) (folders []string, _ error) {
	files, err := workspace.Disk(dir)
	if err != nil {
		return nil, err
	}
	isIncluded := map[string]bool{}
	for _, file := range manifests(files.RealPath(".")) {
		if filepath.Base(file) != "kustomization.yaml" {
			continue
		}
		doc, err := readDocument(file)
		if err != nil {
			return nil, err
		}
		for _, use := range kustomization.Uses(files, filepath.Dir(file), doc.Root) {
			isIncluded[use.Path] = true
		}
		if doc.Root.Get("kind").Str() != "Component" {
			folders = append(folders, filepath.Dir(file))
		}
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return isIncluded[folder] }), nil
}

func (b *bench) overlays() error {
	from, dir, second := b.clone(overlayRepository), b.path("first"), b.path("second")
	err := errors.Join(prepareClone(from, dir, fileOfOneApplication), prepareClone(from, second, fileOfLargestOverlay))
	if err != nil {
		return err
	}
	found, err := topOverlays(dir)
	if err != nil {
		return err
	}
	var builds [][]string
	for _, overlay := range found {
		builds = append(builds, []string{"kustomize", "build", overlay})
	}
	pipeline, err := b.intoKubeconform(fmt.Sprintf("kustomize build of %d overlays", len(builds)), builds)
	if err != nil {
		return err
	}
	return against(b.fewRounds(), pipeline.in(dir), b.check("kubeflow/manifests").in(dir),
		b.check("The hook on one file there", "--hook", "--context", ".", fileOfOneApplication).in(dir),
		b.check("The hook on one of the largest overlay", "--hook", "--context", ".", fileOfLargestOverlay).in(second))
}

func (b *bench) flux() error {
	dir := b.clone(fluxRepository)
	build := []string{
		"flux", "build", "kustomization", "cluster-apps", "--dry-run", "--recursive", "--path", "kubernetes/apps",
		"--kustomization-file", "kubernetes/flux/cluster/ks.yaml",
		"--local-sources", "GitRepository/flux-system/flux-system=.",
	}
	schemas := []string{
		"-schema-location", filepath.Join(b.clone(catalogue), "{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"),
	}
	pipeline, err := b.intoKubeconform("flux build", [][]string{build}, schemas...)
	if err != nil {
		return err
	}
	pipeline.env = []string{"KUBECONFIG=" + os.DevNull}
	own := b.check("onedr0p/home-ops with the catalogue", "--schema-location", b.clone(catalogue))
	if err := against(b.rounds, pipeline.in(dir), own.in(dir)); err != nil {
		return err
	}
	flux := exec.Command(build[0], build[1:]...)
	flux.Dir, flux.Env = dir, append(os.Environ(), pipeline.env...)
	built, err := flux.Output()
	if err != nil {
		return fmt.Errorf("flux build: %w", err)
	}
	kinds, err := writeCustomResources(built, b.clone(catalogue), b.path("custom"))
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%d custom resources of %d kinds", customResources, kinds)
	return against(b.rounds, &command{name: "kubeconform", args: b.kubeconform(append(schemas, b.path("custom"))...)},
		b.check(name, "--schema-location", b.clone(catalogue), b.path("custom")))
}

func (b *bench) charts() error {
	dir := b.clone(chartRepository)
	charts, _ := filepath.Glob(filepath.Join(dir, "charts", "*")) // These patterns are well formed.
	var templates [][]string
	for _, chart := range charts {
		// To enforce a schema, helm might download what that refers to.
		args := []string{"helm", "template", "--include-crds", "--skip-schema-validation", chart}
		templates = append(templates, args)
		forTests, _ := filepath.Glob(filepath.Join(chart, "ci", "*-values.yaml"))
		for _, values := range forTests {
			templates = append(templates, append(slices.Clip(args), "--values", values))
		}
	}
	pipeline, err := b.intoKubeconform(fmt.Sprintf("helm template of %d releases", len(templates)), templates)
	if err != nil {
		return err
	}
	pipeline.env = []string{"KUBECONFIG=" + os.DevNull}
	return against(b.fewRounds(), pipeline.in(dir), b.check("prometheus-community/helm-charts").in(dir))
}
