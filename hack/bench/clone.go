//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/fleet"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

// The Deployments that the hook is timed on. The second is also part of the overlay that has most of Kubeflow.
const (
	fileOfOneApplication = "applications/training-operator/upstream/base/deployment.yaml"
	fileOfLargestOverlay = "applications/jupyter/notebook-controller/upstream/manager/manager.yaml"
)

func git(args ...string) error {
	options := []string{"-c", "user.name=bench", "-c", "user.email=bench@example.com"}
	if output, err := exec.Command("git", append(options, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("git: %w: %s", err, output)
	}
	return nil
}

// prepareClone makes one that needs no network, and in which a commit is about to change one Deployment.
func prepareClone(from, to, hookFile string) error {
	if err := git("clone", "--quiet", "--shared", from, to); err != nil {
		return err
	}
	for _, file := range manifests(to) {
		if filepath.Base(file) == "kustomization.yaml" {
			if err := dropRemoteResources(file); err != nil {
				return err
			}
		}
	}
	text, err := os.ReadFile(filepath.Join(to, hookFile))
	changed := strings.Replace(string(text), "initialDelaySeconds: ", "initialDelaySeconds: 1", 1)
	if err != nil || changed == string(text) {
		return fmt.Errorf("%s has no probe to change", hookFile)
	}
	return errors.Join(
		git("-C", to, "commit", "--quiet", "--all", "--allow-empty", "--message", "Drop remote resources"),
		fleet.WriteFile(filepath.Join(to, hookFile), changed),
		git("-C", to, "add", hookFile),
	)
}

// dropRemoteResources also drops the patches beside them, which would find nothing to change.
func dropRemoteResources(file string) error {
	doc, err := readDocument(file)
	if err != nil {
		return err
	}
	isRemote := func(entry tree.Node) bool { return kustomization.LooksRemote(entry.Text) }
	resources := doc.Root.Get("resources")
	if !slices.ContainsFunc(resources.Items(), isRemote) {
		return nil
	}
	resources.Children = slices.DeleteFunc(resources.Children, isRemote)
	return fleet.WriteFile(file, string(doc.Root.Without("patches").JSON()))
}

// readDocument leaves the tree empty if the file does not parse.
func readDocument(file string) (*tree.Document, error) {
	text, err := os.ReadFile(file)
	doc := &tree.Document{Text: text, Line: 1}
	_ = doc.Parse()
	return doc, err
}
