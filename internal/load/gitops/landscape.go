package gitops

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/render"
)

// mattersToRun reports whether the run checks anything of the landscape, and so needs its charts.
func (f *follower) mattersToRun() bool {
	isChecked := func(name string) bool { return f.IsChecked(f.Files.RealPath(name)) }
	return slices.ContainsFunc(f.company(), func(input *Input) bool {
		return f.IsChecked(input.Key) || slices.ContainsFunc(input.Mentions, f.IsChecked)
	}) || slices.ContainsFunc(f.last.visits, func(v *visit) bool {
		return slices.ContainsFunc(f.filesOf(v), f.IsChecked) || isChecked(v.Source.Describe().Folder) ||
			v.unit == nil && slices.ContainsFunc(v.step.steering(), isChecked)
	})
}

// showDefinitionsToCharts renders again the charts that ask their cluster for an API whose CRD it gets.
func (f *follower) showDefinitionsToCharts(ctx context.Context) {
	stale := map[*part]bool{}
	for _, v := range f.last.visits {
		if v.unit == nil || len(v.unit.AsksFor) == 0 {
			continue
		}
		cluster := f.viewOf(f.last.index, v.destination())
		for _, crd := range cluster.All("apiextensions.k8s.io", "CustomResourceDefinition") {
			spec := crd.Root.Get("spec")
			for _, version := range spec.Get("versions").Items() {
				if group := spec.Get("group").Str(); version.Get("served").True() && slices.Contains(v.unit.AsksFor, group) {
					api := group + "/" + version.Get("name").Str()
					v.target.APIs = append(slices.Clip(v.target.APIs), api, api+"/"+spec.Get("names", "kind").Str())
					stale[v.part] = true
				}
			}
		}
	}
	if len(stale) > 0 {
		f.renderAll(ctx, slices.Collect(maps.Keys(stale)))
		f.settle(ctx, true)
	}
}

// landscape takes the files that any deployment of the run has used.
func (f *follower) landscape(used map[string]bool) *Landscape {
	isUsed := func(input *Input) bool { return used[input.Key] }
	l := &Landscape{
		Name: f.repository.Home, IsGuessed: !f.isInSight, IsLeftOut: f.group.isLeftOut,
		Members: slices.DeleteFunc(f.members, isUsed), Neighbours: slices.DeleteFunc(f.neighbours, isUsed),
	}
	units := map[*visit]*Unit{}
	for _, v := range f.last.visits {
		l.Owners = append(l.Owners, v.from.ID)
		l.Substitutes = l.Substitutes || v.Substitutes
		if v.unit == nil {
			continue
		}
		u := &Unit{
			Deployment: v.Deployment, Unit: *v.unit, Target: v.target,
			Parent: units[v.from.parent], Steering: sync.OnceValue(v.step.steering),
		}
		u.Destination = v.destination()
		u.Problems = slices.Clip(u.Problems)
		units[v] = u
		l.Units = append(l.Units, u)
	}
	report := func(r reached, problem render.Problem) {
		if problem.Object == (finding.Object{}) {
			problem.Object = finding.Identify(r.Root)
		}
		if u := units[r.parent]; u != nil {
			u.Problems = append(u.Problems, problem)
		} else {
			l.Problems = append(l.Problems, problem)
		}
	}
	f.review(report)
	if f.group.isLeftOut {
		f.reportLeftOut(report)
	}
	if f.last.cut != nil {
		l.Problems = append(l.Problems, *f.last.cut)
	}
	return l
}

// review has each tool look at each cluster, and finds what is deployed twice.
func (f *follower) review(report func(reached, render.Problem)) {
	// A seed that the cluster deploys itself is there twice.
	isDeployed := map[*known]bool{}
	for _, r := range f.last.objects {
		isDeployed[r.known] = r.parent != nil
	}
	byDestination := map[string][]reached{}
	for _, r := range f.last.objects {
		if r.parent != nil || !isDeployed[r.known] {
			byDestination[r.destination] = append(byDestination[r.destination], r)
		}
	}
	hasGap := slices.ContainsFunc(f.last.visits, func(v *visit) bool {
		leavesOut := func(problem render.Problem) bool { return problem.LeavesOut }
		return !v.IsCostly && (v.unit == nil || v.unit.Incomplete || slices.ContainsFunc(v.unit.Problems, leavesOut))
	})
	for _, destination := range slices.Sorted(maps.Keys(byDestination)) {
		all := byDestination[destination]
		objects := make([]Object, len(all))
		for i := range all {
			objects[i] = all[i].Object
		}
		cluster := f.viewOf(f.last.index, destination)
		cluster.isWhole = f.isInSight && !hasGap && f.last.cut == nil && destination == ""
		for _, tool := range f.Tools {
			problems := tool.Review(objects, cluster)
			for _, i := range slices.Sorted(maps.Keys(problems)) {
				for _, problem := range problems[i] {
					report(all[i], problem)
				}
			}
		}
		reportConflicts(all, report)
	}
}
