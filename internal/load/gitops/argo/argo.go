// Package argo follows the Applications and ApplicationSets of Argo CD.
package argo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
)

const (
	group           = "argoproj.io"
	applicationKind = "Application"
	setKind         = "ApplicationSet"
)

// Tool implements [gitops.Tool].
type Tool struct{}

// Follows implements [gitops.Tool].
func (Tool) Follows(apiGroup, kind string) bool {
	return apiGroup == group && (kind == applicationKind || kind == setKind)
}

// Follow implements [gitops.Tool].
func (Tool) Follow(object gitops.Object, cluster gitops.Cluster) []gitops.Deployment {
	from := subject{Object: object, repository: cluster.Repository(), ownership: ownershipOf(object, cluster)}
	if object.Kind == setKind {
		return []gitops.Deployment{{Source: applicationSet{from}}}
	}
	app := application{from}
	return []gitops.Deployment{{Source: app, Destination: destinationOf(object.Root), IsCostly: app.hasRemoteChart()}}
}

func destinationOf(app *tree.Node) string {
	name := app.Get("spec", "destination", "name").Str()
	server := strings.TrimSuffix(strings.TrimSuffix(app.Get("spec", "destination", "server").Str(), "/"), ":443")
	if name == "in-cluster" || strings.TrimSuffix(server, ".cluster.local") == "https://kubernetes.default.svc" {
		return ""
	}
	return cmp.Or(name, remote.PublicURL(server))
}

// Review implements [gitops.Tool]. Projects are often made by hand, so only a near miss is reported, as a warning.
func (Tool) Review(objects []gitops.Object, cluster gitops.Cluster) map[int][]render.Problem {
	projects := []string{"default"}
	for _, project := range cluster.All(group, "AppProject") {
		projects = append(projects, project.Name)
	}
	problems := map[int][]render.Problem{}
	path := tree.Keys("spec", "project")
	for i, object := range objects {
		named := object.Root.At(path).Str()
		if object.Group != group || object.Kind != applicationKind || slices.Contains(projects, named) {
			continue
		}
		if at := slices.IndexFunc(projects, func(known string) bool { return kinds.IsSlip(named, known) }); at >= 0 {
			message := fmt.Sprintf("the cluster gets no AppProject %q; did you mean %q?", named, projects[at])
			problem := object.Locate(path).Problem(finding.Reference, message, "correct the name, or add the project")
			problem.Severity = finding.Warning
			problems[i] = append(problems[i], problem)
		}
	}
	return problems
}
