//go:build unix

package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/fleet"
)

const (
	customResources = 10_000
	mostKinds       = 30
)

// writeCustomResources takes those of a stream that have a schema in the catalogue, and writes copies of them: a file
// for each namespace, with one resource of each kind. Flux's Kustomizations are left out, since trellis follows them.
func writeCustomResources(stream []byte, catalogue, to string) (kinds int, err error) {
	docs, err := tree.ParseAll(stream)
	if err != nil {
		return 0, err
	}
	byKind := map[string][]*tree.Document{}
	for _, doc := range docs {
		kind := strings.ToLower(doc.Root.Get("kind").Str())
		group, version, _ := strings.Cut(doc.Root.Get("apiVersion").Str(), "/")
		schema := filepath.Join(catalogue, group, kind+"_"+version+".json")
		if _, err := os.Stat(schema); err == nil && !strings.HasSuffix(group, "fluxcd.io") {
			byKind[schema] = append(byKind[schema], doc)
		}
	}
	chosen := slices.Sorted(maps.Keys(byKind))
	if chosen = chosen[:min(len(chosen), mostKinds)]; len(chosen) == 0 {
		return 0, errors.New("the catalogue has no schema for any of the resources")
	}
	// References are renamed too, so that the copies differ in more than their metadata.
	name := regexp.MustCompile(`(?m)^(\s+(?:- )?name(?:space)?: [a-z][a-z0-9-]*)$`)
	for team, written := 0, 0; written < customResources && err == nil; team++ {
		var text strings.Builder
		for _, kind := range chosen[:min(len(chosen), customResources-written)] {
			doc := byKind[kind][team%len(byKind[kind])]
			text.WriteString("---\n")
			text.WriteString(name.ReplaceAllString(strings.TrimPrefix(string(doc.Text), "---\n"), fmt.Sprintf("${1}-t%d", team)))
			written++
		}
		err = fleet.WriteFile(filepath.Join(to, fmt.Sprintf("team-%d.yaml", team)), text.String())
	}
	return len(chosen), err
}
