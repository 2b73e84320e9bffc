package gitops

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/load/render"
)

// The limits of one landscape. A pass is one walk from its entry point, with what the walks before have found.
const (
	mostPasses      = 12
	mostDeployments = 20_000
	mostLevels      = 32
)

// follower works out one landscape.
type follower struct {
	*Survey
	group               *group
	repository          *Repository
	members, neighbours []*Input
	// written has the objects of those.
	written map[*Input][]*known
	// elsewhere has the objects of plain files that no cluster has, if this one may.
	elsewhere *index
	// isInSight says that nothing unseen deploys the members.
	isInSight bool

	// steps are all that were ever taken from an object, and last is the latest pass.
	steps map[origin][]*step
	last  pass
}

// reached is an object, or what follows from it, in one pass.
type reached struct {
	*known
	destination string
	// parent is nil for an object of an input, and seed is the one of those that has led here.
	parent *visit
	seed   ID
}

type visit struct {
	*part
	step *step
	from reached
}

func (v *visit) destination() string {
	return cmp.Or(v.Destination, v.from.destination)
}

type pass struct {
	visits  []*visit
	objects []reached
	index   *index
	// cut, if set, says where a limit has ended the pass.
	cut *render.Problem
}

func (s *Survey) newFollower(
	ctx context.Context, g *group, inputs []*Input, entries []entry, used map[string]bool,
) *follower {
	f := &follower{Survey: s, group: g, written: map[*Input][]*known{}, steps: map[origin][]*step{}}
	f.last.index = newIndex()
	if !slices.ContainsFunc(g.entries, func(e entry) bool { return len(e.ids) > 0 || e.Source != nil }) {
		return f
	}
	f.members, f.neighbours = s.companyOf(g, inputs, used)
	company := f.company()
	var paths []string
	for i, objects := range parallel.Map(ctx, company, func(input *Input, _ parallel.Share) []*known {
		return s.objectsOfInput(ctx, input)
	}) {
		f.written[company[i]] = objects
		for _, k := range objects {
			if s.toolOf(k.ID) != nil {
				paths = append(paths, pathsOf(k.Root)...)
			}
		}
	}
	root := s.rootOf(g.home, paths)
	f.repository = &Repository{
		Files: s.Files, Root: s.nameOf(root, g.entries[0].Input), Home: s.nameOf(g.home, g.entries[0].Input),
		Addresses: s.Files.GitRemotes(root), Own: s.Own, Foreign: s.Foreign, realPaths: &sync.Map{},
		top: s.nameOf(s.topOf(g.home), g.entries[0].Input),
	}
	f.isInSight = g.isCluster && (s.Sees(g.home) || s.Files.IsFile(g.home)) ||
		s.Sees(root) && len(paths) > 0 && !g.isLeftOut
	if !f.isInSight {
		for _, k := range slices.Concat(slices.Collect(maps.Values(f.written))...) {
			k.Unknown = append(slices.Clip(k.Unknown), "${")
		}
	}
	if !g.isCluster {
		f.elsewhere = s.looseObjects(ctx, entries, used)
	}
	return f
}

func (f *follower) company() []*Input {
	return slices.Concat(f.members, f.neighbours)
}

// looseObjects indexes the plain files that have a tool's objects but deploy nothing, such as a folder of sources.
func (s *Survey) looseObjects(ctx context.Context, entries []entry, used map[string]bool) *index {
	if s.loose == nil {
		s.loose = newIndex()
		for _, e := range entries {
			if _, isCluster := s.homeOf(e); e.Source == nil && len(e.ids) == 0 && !used[e.Key] && !isCluster {
				for _, k := range s.objectsOfInput(ctx, e.Input) {
					s.loose.put("", k)
				}
			}
		}
	}
	return s.loose
}

// settle walks until a pass finds what it has assumed, and reports whether anything is deployed.
func (f *follower) settle(ctx context.Context, withCostly bool) bool {
	for range mostPasses {
		seeds := f.seeds()
		f.last = f.walk(ctx, seeds, withCostly)
		isStale := func(v *visit) bool { return !v.step.holds(f.last.index) }
		isSame := func(a, b reached) bool { return a.digest() == b.digest() }
		if !slices.ContainsFunc(f.last.visits, isStale) && slices.EqualFunc(seeds, f.seeds(), isSame) {
			break
		}
	}
	return slices.ContainsFunc(f.last.objects, func(r reached) bool { return f.toolOf(r.ID) != nil })
}

// seeds returns the objects to start from. Of an input that the cluster deploys itself, that is only the object which
// leads there, as it is deployed.
func (f *follower) seeds() (seeds []reached) {
	claimedBy := map[string]ID{}
	for _, v := range slices.Backward(f.last.visits) {
		for _, path := range f.filesOf(v) {
			claimedBy[path] = v.from.seed
		}
	}
	leadsBack := map[ID]bool{}
	for _, input := range f.company() {
		if id, isClaimed := claimedBy[input.Key]; isClaimed {
			leadsBack[id] = true
		}
	}
	for _, input := range f.company() {
		_, isClaimed := claimedBy[input.Key]
		for _, k := range f.written[input] {
			seed := reached{known: k, seed: k.ID}
			if deployed := f.last.index.find(place{ID: k.ID}); isClaimed && deployed != nil {
				seed.known = deployed
			}
			if !isClaimed || leadsBack[k.ID] {
				seeds = append(seeds, seed)
			}
		}
	}
	return seeds
}

func (f *follower) walk(ctx context.Context, level []reached, withCostly bool) pass {
	p := pass{index: newIndex()}
	assumed := newIndex()
	for _, r := range f.last.objects {
		assumed.put(r.destination, r.known)
	}
	followed := map[place]bool{}
	for depth := 0; len(level) > 0 && ctx.Err() == nil; depth++ {
		var pointers []reached
		for _, r := range level {
			p.objects = append(p.objects, r)
			p.index.put(r.destination, r.known)
			assumed.put(r.destination, r.known)
			if at := (place{r.destination, r.ID}); f.toolOf(r.ID) != nil && (!followed[at] || r.Name == "") {
				followed[at] = true
				pointers = append(pointers, r)
			}
		}
		if len(pointers) > 0 && (depth >= mostLevels || len(p.visits)+len(pointers) > mostDeployments) {
			message := fmt.Sprintf("the cluster has more than %d deployments, or they nest over %d deep",
				mostDeployments, mostLevels)
			p.cut = new(pointers[0].Locate(nil).Failure(message, "split the cluster"))
			p.cut.Rule = finding.Limit
			break
		}
		var visits []*visit
		for _, r := range pointers {
			s := f.stepFrom(r, assumed)
			for _, part := range s.parts {
				visits = append(visits, &visit{part, s, r})
			}
		}
		f.render(ctx, visits, withCostly)
		p.visits = append(p.visits, visits...)
		level = nil
		for _, v := range visits {
			for _, k := range v.objects {
				level = append(level, reached{k, v.destination(), v, v.from.seed})
			}
		}
	}
	return p
}

// filesOf returns the real paths of those that a deployment has used.
func (f *follower) filesOf(v *visit) []string {
	if v.unit != nil && v.files == nil {
		for _, name := range v.unit.Files {
			v.files = append(v.files, f.Files.RealPath(name))
		}
	}
	return v.files
}

func (f *follower) claimed() map[string]bool {
	claimed := map[string]bool{}
	for _, v := range f.last.visits {
		for _, path := range f.filesOf(v) {
			claimed[path] = true
		}
	}
	return claimed
}
