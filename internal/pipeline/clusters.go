package pipeline

import (
	"cmp"
	"slices"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/find"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/settings"
)

// optionsOf lets a flag choose the namespace, except where a tool has.
func (r *run) optionsOf(source render.Description) *settings.Options {
	if source.Owner != "" && source.Namespace != "" {
		return r.profiles.For(source.Folder, source.Namespace)
	}
	return r.profiles.For(source.Folder, cmp.Or(r.Settings.Flags.Namespace, source.Namespace))
}

func (r *run) targetOf(source render.Description) render.Target {
	return r.targetFor(r.optionsOf(source))
}

func (r *run) targetFor(options *settings.Options) render.Target {
	return render.Target{
		Files: r.Files, Namespace: options.Namespace, Helm: r.Helm, Remote: r.Remote, APIs: r.Settings.APIVersions,
		KubernetesMinor: options.KubernetesMinor, KubernetesPatch: options.KubernetesPatch,
		Parsed:      r.parsed,
		IsGenerated: func(path string) bool { return find.IsIgnored(r.Files, path) },
	}
}

// loadClusters returns a scope for each, and one for each part of a member that could only be built alone.
func (r *run) loadClusters(clusters []load.Cluster) (scopes []*scope) {
	var sources, more []load.Source
	for _, cluster := range clusters {
		sources = append(sources, cluster.Sources...)
	}
	units := r.loadAll(sources, func(int, int) {})
	for _, u := range units {
		more = append(more, u.furtherSources()...)
	}
	for _, cluster := range clusters {
		count := len(cluster.Sources)
		s := r.withBundles(units[:count:count])
		s.cluster, s.landscape, s.isLeftOut = cluster.Name, cluster.Landscape, cluster.IsLeftOut
		scopes = append(scopes, s)
		units = units[count:]
	}
	return append(scopes, r.loadScopes(more, nil, func(int, int) {})[1:]...)
}

// acceptedBeforeFollowing checks the sources that clusters have replaced, for a baseline that was written of those.
func (r *run) acceptedBeforeFollowing(inputs *loaded, ledger account.Run) account.Accepted {
	replaced := inputs.Replaced
	if len(r.Baseline) == 0 || len(replaced.Apart)+len(replaced.Plain) == 0 || !ledger.HasUnacceptedDeployed() {
		return nil
	}
	alone := &loaded{scopes: r.loadScopes(replaced.Apart, replaced.Plain, func(int, int) {})}
	alone.definers = slices.Concat(alone.scopes, inputs.scopes)
	return r.finish(alone, r.link(alone), r.evaluateTogether(alone)).Accepted()
}
