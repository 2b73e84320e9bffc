// Package location judges custom resources by the JSON Schemas that kubeconform's users point at: files in a folder,
// or those that `trellis fetch` has stored of a URL.
package location

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/trellis/trellis/internal/load/workspace"
)

const (
	catalogueLayout   = "/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"
	kubeconformLayout = "/{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/" +
		"{{.ResourceKind}}{{.KindSuffix}}.json"

	publicCatalogue = "https://raw.githubusercontent.com/datreeio/CRDs-catalog/main" + catalogueLayout
	// builtIn is kubeconform's word for the schemas of the built-in kinds, which need no location here.
	builtIn = "default"
)

// Location is one place that may have schemas.
type Location struct {
	// name is what messages call it. It has no credential.
	name      string
	isURL     bool
	templates []*template.Template
}

// IsPath reports whether a location, as it is written, is a path.
func IsPath(written string) bool {
	return written != builtIn && !strings.Contains(written, "://")
}

// ParseAll reads the locations of a run, which are by default the public catalogue.
func ParseAll(files *workspace.Workspace, written []string) (all []Location, err error) {
	if len(written) == 0 {
		written = []string{publicCatalogue}
	}
	for _, text := range written {
		if text == builtIn {
			continue
		}
		location, err := parse(files, text)
		if err != nil {
			return nil, fmt.Errorf("schema location %s: %w", location.name, err)
		}
		all = append(all, location)
	}
	return all, nil
}

func parse(files *workspace.Workspace, text string) (Location, error) {
	layouts := []string{text}
	root, _, isTemplate := strings.Cut(text, "{{")
	if isTemplate || strings.HasSuffix(text, ".json") && !isFolder(files, text) {
		root = root[:strings.LastIndex(root, "/")+1]
	} else {
		folder := strings.TrimSuffix(text, "/")
		layouts = []string{folder + catalogueLayout, folder + kubeconformLayout}
	}
	l := Location{name: filepath.Clean(root), isURL: !IsPath(text)}
	if l.isURL {
		address, err := url.Parse(root)
		if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
			return Location{name: "that is a URL"}, errors.New("it must start with https:// and a host")
		}
		l.name = address.Host + strings.TrimSuffix(address.Path, "/")
	} else if text == "" || !isFolder(files, l.name) {
		return l, errors.New("there is no such folder")
	}
	for _, layout := range layouts {
		parsed, err := template.New("").Parse(layout)
		if err == nil {
			err = parsed.Execute(&strings.Builder{}, variables{})
		}
		if err != nil {
			return l, errors.New("its template is broken; it may use .Group, .ResourceKind, .ResourceAPIVersion, " +
				".KindSuffix, .NormalizedKubernetesVersion and .StrictSuffix")
		}
		l.templates = append(l.templates, parsed)
	}
	return l, nil
}

func isFolder(files *workspace.Workspace, name string) bool {
	info, err := files.Stat(name)
	return err == nil && info.IsDir()
}

// variables are those of kubeconform's templates.
type variables struct {
	Group, ResourceKind, ResourceAPIVersion, KindSuffix string
	NormalizedKubernetesVersion, StrictSuffix           string
}

// Type is what a schema is sought for.
type Type struct {
	Group, Version, Kind string
	// Minor and Patch are those of the run's Kubernetes version.
	Minor, Patch int
}

var plainName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[A-Za-z0-9]+([.-]+[A-Za-z0-9]+)*$`)
})

// isPlain keeps a manifest from leading the search out of its location.
func (t Type) isPlain() bool {
	const longest = 253
	return !slices.ContainsFunc([]string{t.Group, t.Version, t.Kind}, func(name string) bool {
		return len(name) > longest || !plainName().MatchString(name)
	})
}

// addresses returns the paths or URLs at which the type's schema may be, the likeliest first.
func (l Location) addresses(t Type) (all []string) {
	shortGroup, _, _ := strings.Cut(t.Group, ".")
	v := variables{
		Group: t.Group, ResourceKind: strings.ToLower(t.Kind), ResourceAPIVersion: t.Version,
		KindSuffix: strings.ToLower("-" + shortGroup + "-" + t.Version),
	}
	for _, layout := range l.templates {
		for _, v.NormalizedKubernetesVersion = range []string{fmt.Sprintf("v1.%d.%d", t.Minor, t.Patch), "master"} {
			for _, v.StrictSuffix = range []string{"-strict", ""} {
				var address strings.Builder
				if layout.Execute(&address, v) == nil && !slices.Contains(all, address.String()) {
					all = append(all, address.String())
				}
			}
		}
	}
	return all
}
