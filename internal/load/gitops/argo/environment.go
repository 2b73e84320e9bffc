package argo

import (
	"os"
	"slices"
)

// expand fills in the variables of Argo CD's build environment. Any other becomes empty.
func (r *rendering) expand(source located, text string) string {
	return os.Expand(text, func(name string) string {
		marker := "${" + name + "}"
		switch name {
		case "$":
			return name
		case "ARGOCD_APP_NAME":
			return r.Name
		case "ARGOCD_APP_NAMESPACE":
			return r.destinationNamespace()
		case "ARGOCD_APP_PROJECT_NAME":
			return r.root.Get("spec", "project").Str()
		case "ARGOCD_APP_SOURCE_REPO_URL":
			return source.spec.Get("repoURL").Str()
		case "ARGOCD_APP_SOURCE_PATH":
			return source.spec.Get("path").Str()
		case "ARGOCD_APP_SOURCE_TARGET_REVISION":
			return textOf(source.spec.Get("targetRevision"))
		case "ARGOCD_APP_REVISION", "ARGOCD_APP_REVISION_SHORT", "ARGOCD_APP_REVISION_SHORT_8":
			r.unit.Unknown = append(r.unit.Unknown, marker)
		}
		// A marker only looks like a variable.
		if slices.Contains(r.unit.Unknown, marker) {
			return marker
		}
		return ""
	})
}
