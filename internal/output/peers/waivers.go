// Package peers honours the annotations with which kube-linter and kube-score are told to leave an object alone.
package peers

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

const (
	linterIgnore    = "ignore-check.kube-linter.io/"
	linterIgnoreAll = "kube-linter.io/ignore-all"
	scoreIgnore     = "kube-score/ignore"
	scoreEnable     = "kube-score/enable"
)

// Waivers are the checks that an object's annotations turn off.
type Waivers struct {
	root *tree.Node
	// pod is the pod's spec, if the object has one.
	pod    *tree.Node
	checks map[string]Check
	// writable is set with the first check.
	writable func() map[string]bool
}

// WaiversOf reads the annotations where their tools do. A name that is not known is no fault, since both tools can
// have checks of their users' own.
func WaiversOf(root *tree.Node) Waivers {
	group, _ := path.Split(root.Get("apiVersion").Str())
	w := Waivers{root: root}
	var template *tree.Node
	traits := kinds.TraitsOf(strings.TrimSuffix(group, "/"), root.Get("kind").Str())
	if traits != nil && traits.Pods != nil {
		template = root.At(traits.Pods.Template)
	}
	w.pod = template.Get("spec")
	for _, entry := range root.Get("metadata", "annotations").Entries() {
		if name, isCheck := strings.CutPrefix(entry.Key, linterIgnore); isCheck {
			w.add(name, KubeLinter[name])
		} else if entry.Key == linterIgnoreAll {
			for name, check := range KubeLinter {
				w.add(name, check)
			}
		}
	}
	// What the template enables outweighs what the object ignores.
	enabled := scoreNames(template, scoreEnable)
	for name := range scoreNames(root, scoreIgnore) {
		if template == root || !KubeScore[name].OnPods || !enabled[name] {
			w.add(name, KubeScore[name])
		}
	}
	for name := range scoreNames(template, scoreIgnore) {
		if KubeScore[name].OnPods {
			w.add(name, KubeScore[name])
		}
	}
	return w
}

func (w *Waivers) add(name string, check Check) {
	if !slices.Contains(check.Kinds, w.root.Get("kind").Str()) {
		return
	}
	if w.checks == nil {
		pod := w.pod
		w.checks = map[string]Check{}
		w.writable = sync.OnceValue(func() map[string]bool { return writableMounts(pod) })
	}
	w.checks[name] = check
}

// scoreNames returns the checks that an annotation of kube-score lists.
func scoreNames(holder *tree.Node, key string) map[string]bool {
	list := holder.Get("metadata", "annotations", key).Str()
	if list == "" {
		return nil
	}
	names := map[string]bool{}
	for name := range strings.SplitSeq(list, ",") {
		names[strings.TrimSpace(name)] = true
	}
	if names["container-resources"] {
		names["container-ephemeral-storage-request-and-limit"] = true
	}
	return names
}

// Cover reports whether the waivers accept a finding as its rule gave it. A rule makes one finding an error where it
// knows that the cluster refuses the object, which no other tool's annotation speaks of.
func (w Waivers) Cover(f finding.Finding) bool {
	if f.Severity == finding.Error {
		return false
	}
	for _, check := range w.checks {
		for _, cover := range check.Covers {
			if cover.Rule == f.Rule && (cover.When == nil || cover.When(w, f)) {
				return true
			}
		}
	}
	return false
}
