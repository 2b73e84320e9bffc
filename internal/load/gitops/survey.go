package gitops

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Survey finds the clusters of a run.
type Survey struct {
	Tools []Tool
	Files *workspace.Workspace
	// TargetOf returns what a source is rendered for.
	TargetOf func(render.Description) render.Target
	// Own and Foreign are those of a [Repository].
	Own, Foreign []string
	// Sees reports whether the run has walked a real folder, and IsChecked whether it reports on a real path.
	Sees, IsChecked func(path string) bool
	// Reuse, if set, stands between the survey and the sources.
	Reuse  render.Reuse
	Memo   *Memo
	Parsed *render.Parsed
	// Pause is called before each rendering.
	Pause func(inputBytes, outputBytes int)

	loose *index
}

// Landscape is what follows from one entry point: a cluster, and the others that its tools deploy to.
type Landscape struct {
	// Name is that of the folder or file in which it was found.
	Name string
	// Members are inputs that belong to it alone, and Neighbours plain files that it merely sees.
	Members, Neighbours []*Input
	// IsGuessed says that the members may be deployed by something that is not in sight.
	IsGuessed bool
	// IsLeftOut says that their surroundings are deployed without them, so that they are likely not deployed at all.
	IsLeftOut bool
	// Substitutes says that a deployment does.
	Substitutes bool
	// Units are in the order in which they are reached, so each comes after its parent.
	Units []*Unit
	// Owners are the objects that deploy others, whether or not the run has needed to render them.
	Owners []ID
	// Problems are those of the objects of the members and neighbours.
	Problems []render.Problem
}

// Unit is a deployment, rendered.
type Unit struct {
	Deployment
	render.Unit
	Target render.Target
	// Parent has the object that deploys it. It is nil for one of a member or a neighbour.
	Parent *Unit
	// Steering returns the files in which that object was written, and all others that it has asked for.
	Steering func() []string
}

// Landscapes follows the inputs. It also returns the real paths of the files that deployments have used.
func (s *Survey) Landscapes(ctx context.Context, inputs []*Input) (found []*Landscape, used map[string]bool) {
	entries := s.entriesOf(ctx, inputs)
	used = map[string]bool{}
	deployed := territory{built: map[string]bool{}, picked: map[string]bool{}}
	var followers []*follower
	for _, g := range s.groupsOf(entries) {
		g.entries = slices.DeleteFunc(g.entries, func(e entry) bool { return used[e.Key] })
		if len(g.entries) == 0 {
			continue
		}
		g.isLeftOut = deployed.holds(g)
		f := s.newFollower(ctx, g, inputs, entries, used)
		if !f.settle(ctx, false) {
			continue
		}
		claimed := f.claimed()
		// What seemed to be an entry point has turned out to be deployed.
		followers = slices.DeleteFunc(followers, func(earlier *follower) bool {
			return !slices.ContainsFunc(earlier.group.entries, func(e entry) bool { return !claimed[e.Key] })
		})
		maps.Copy(used, claimed)
		deployed.add(f)
		followers = append(followers, f)
	}
	for _, f := range followers {
		if f.mattersToRun() {
			f.settle(ctx, true)
			f.showDefinitionsToCharts(ctx)
		}
		maps.Copy(used, f.claimed())
	}
	for _, f := range followers {
		found = append(found, f.landscape(used))
	}
	return found, used
}

func (s *Survey) entriesOf(ctx context.Context, inputs []*Input) (entries []entry) {
	var files []string
	for _, input := range inputs {
		files = append(files, input.Mentions...)
	}
	files = slices.Compact(slices.Sorted(slices.Values(files)))
	outlines := parallel.Map(ctx, files, func(path string, _ parallel.Share) outline {
		return s.Memo.about(path).outlines.Do(path, func() outline { return s.outlineOfFile(path) })
	})
	for _, input := range inputs {
		e := entry{Input: input}
		for _, path := range input.Mentions {
			at, _ := slices.BinarySearch(files, path)
			e.ids = append(e.ids, outlines[at].ids...)
			e.paths = append(e.paths, outlines[at].paths...)
		}
		if len(input.Mentions) > 0 {
			entries = append(entries, e)
		}
	}
	return entries
}

func (s *Survey) toolOf(id ID) Tool {
	for _, tool := range s.Tools {
		if tool.Follows(id.Group, id.Kind) {
			return tool
		}
	}
	return nil
}

// companyOf returns the inputs whose objects are in a group's cluster from the start.
func (s *Survey) companyOf(g *group, inputs []*Input, used map[string]bool) (members, neighbours []*Input) {
	isEntry, folders := map[*Input]bool{}, map[string]bool{}
	for _, e := range g.entries {
		isEntry[e.Input] = true
		folders[filepath.Dir(e.Path)] = folders[filepath.Dir(e.Path)] || e.Source == nil && len(e.ids) > 0
	}
	for _, input := range inputs {
		switch {
		case used[input.Key]:
		case isEntry[input] && (g.isCluster || input.Source != nil):
			members = append(members, input)
		case len(input.Mentions) > 0 && !isEntry[input]:
			// It is another group's.
		case g.isCluster && workspace.Contains(g.home, input.Path):
			members = append(members, input)
		case input.Source == nil && (isEntry[input] || folders[filepath.Dir(input.Path)]):
			neighbours = append(neighbours, input)
		}
	}
	return members, neighbours
}

// objectsOfInput returns those that can be read. The faults of the others are reported when the input is loaded.
func (s *Survey) objectsOfInput(ctx context.Context, input *Input) []*known {
	if input.Source != nil {
		target := s.TargetOf(input.Source.Describe())
		unit := s.Reuse.Render(ctx, render.Job{Source: input.Source, Target: target})
		isRefusal := func(problem render.Problem) bool { return problem.LeavesOut && !problem.Offline }
		// An entry point that deploys itself is built by Flux, which lets it name files anywhere in the repository.
		overlay, isOverlay := input.Source.(kustomize.Overlay)
		if isOverlay && slices.ContainsFunc(unit.Problems, isRefusal) {
			lenient := kustomize.Build{Dir: string(overlay), Root: s.topOf(input.Path), Unrestricted: true}
			unit = s.Reuse.Render(ctx, render.Job{Source: lenient, Target: target})
		}
		return objectsOfUnit(unit, target.Namespace)
	}
	if !s.Files.IsFile(input.Name) {
		return nil
	}
	var unit render.Unit
	docs, _ := render.Parse(s.Files, input.Name)
	for _, doc := range docs {
		unit.Objects = append(unit.Objects, render.Object{Document: doc, Locate: func(path tree.Path) render.Origin {
			node, _ := doc.Root.Nearest(path)
			return render.Origin{File: input.Name, Pos: node.KeyPos, Document: doc}
		}})
	}
	return objectsOfUnit(unit, s.TargetOf(render.Description{Folder: input.Name}).Namespace)
}

// nameOf spells a real path from the current folder, or as it is if the input that has led to it is named so.
func (s *Survey) nameOf(path string, from *Input) string {
	if name, err := filepath.Rel(s.Files.RealPath("."), path); err == nil && !filepath.IsAbs(from.Name) {
		return name
	}
	return path
}
