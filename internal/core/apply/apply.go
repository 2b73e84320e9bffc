// Package apply says how an object reaches the API server, which decides some of what the server refuses.
package apply

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// Way is how objects are applied. The zero value is `kubectl apply`, which is assumed where nothing else is known.
type Way struct {
	Tool   Tool
	Method Method
}

// Tool is a program that applies objects.
type Tool uint8

// The tools.
const (
	Kubectl Tool = iota
	Helm
	Flux
	ArgoCD
	ResourceManager
)

// String names the tool for a message.
func (t Tool) String() string {
	return [...]string{"kubectl", "Helm 4", "Flux", "Argo CD", "Gardener's resource manager"}[t]
}

// Method is what a tool asks of the server.
type Method uint8

const (
	// ClientSide merges on the client, and keeps a copy of the object in an annotation for the next time.
	ClientSide Method = iota
	// ServerSide leaves the merging to the server, which refuses a list that repeats a key.
	ServerSide
	// Direct does neither: it creates, replaces or patches the object, or leaves it alone.
	Direct
)

const (
	argoOptions = "argocd.argoproj.io/sync-options"
	fluxPrefix  = "kustomize.toolkit.fluxcd.io/"
)

// WithArgoOptions returns the way after the sync options of an Application or of one object.
func (w Way) WithArgoOptions(options []string) Way {
	switch {
	case w.Method == Direct || slices.Contains(options, "Replace=true"):
		return Way{ArgoCD, Direct}
	case slices.Contains(options, "ServerSideApply=false"):
		return Way{ArgoCD, ClientSide}
	case slices.Contains(options, "ServerSideApply=true"):
		return Way{ArgoCD, ServerSide}
	default:
		return w
	}
}

// Of returns the way for one of the objects, whose metadata may ask for another.
func (w Way) Of(root *tree.Node) Way {
	metadata := root.Get("metadata")
	options := metadata.Get("annotations", argoOptions).Str()
	switch {
	case options != "" && (w.Tool == ArgoCD || w.Tool == Kubectl):
		return w.WithArgoOptions(argoOptionsOf(metadata))
	case w.Tool == Flux && isIgnoredByFlux(metadata):
		return Way{Flux, Direct}
	case w.Tool == Kubectl && metadata.Get("name") == nil:
		// Only `kubectl create` takes an object whose name is generated.
		return Way{Kubectl, Direct}
	default:
		return w
	}
}

func asksFlux(metadata *tree.Node, key, value string) bool {
	return strings.EqualFold(metadata.Get("annotations", fluxPrefix+key).Str(), value) ||
		strings.EqualFold(metadata.Get("labels", fluxPrefix+key).Str(), value)
}
