package gitops

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/load/render"
)

// origin tells the objects apart from which steps are taken.
type origin struct {
	destination string
	object      digest
}

// step is what follows from one object, as long as the cluster gives the same answers.
type step struct {
	answers     map[place]digest
	conclusions []conclusion
	steering    func() []string
	parts       []*part
}

// part is one of its deployments.
type part struct {
	Deployment
	// identity is the same for parts that come of the same objects. It is set if renderings are reused.
	identity string
	misses   []render.Miss
	target   render.Target
	// unit is nil until it is rendered.
	unit    *render.Unit
	objects []*known
	// files are the real paths of the unit's.
	files []string
}

func (f *follower) viewOf(x *index, destination string) *view {
	return &view{
		index: x, destination: destination, repository: f.repository, elsewhere: f.elsewhere, answers: map[place]digest{},
	}
}

func (f *follower) stepFrom(r reached, assumed *index) *step {
	key := origin{r.destination, r.digest()}
	if at := slices.IndexFunc(f.steps[key], func(s *step) bool { return s.holds(assumed) }); at >= 0 {
		return f.steps[key][at]
	}
	cluster := f.viewOf(assumed, r.destination)
	s := &step{}
	for _, deployment := range f.toolOf(r.ID).Follow(r.Object, cluster) {
		s.parts = append(s.parts, &part{Deployment: deployment})
	}
	s.answers, s.conclusions = cluster.answers, cluster.conclusions
	if f.Reuse != nil {
		identity := identify(r, cluster)
		var misses []render.Miss
		for question, answer := range s.answers {
			if answer == (digest{}) && question.Namespace != "" {
				misses = append(misses, render.Miss{Kind: question.Kind, Namespace: question.Namespace})
			}
		}
		for i, p := range s.parts {
			p.identity, p.misses = fmt.Sprint(identity, i), misses
		}
	}
	s.steering = func() (files []string) {
		for _, k := range append(cluster.found, r.known) {
			files = append(files, k.files()...)
		}
		return files
	}
	f.steps[key] = append(f.steps[key], s)
	return s
}

// identify covers the texts too, since a comment in them may accept findings.
func identify(r reached, cluster *view) string {
	hash := sha256.New()
	for _, k := range append(slices.Clip(cluster.found), r.known) {
		sum := k.digest()
		hash.Write(sum[:])
		if written := k.Locate(nil).Document; written != nil {
			hash.Write(written.Text)
		}
	}
	for _, question := range slices.SortedFunc(maps.Keys(cluster.answers), comparePlaces) {
		sum := cluster.answers[question]
		hash.Write(sum[:])
	}
	for _, drawn := range cluster.conclusions {
		hash.Write([]byte{byte(drawn.verdict)})
	}
	return r.destination + string(hash.Sum(nil))
}

func (s *step) holds(x *index) bool {
	for question, answer := range s.answers {
		if x.answer(question) != answer {
			return false
		}
	}
	return !slices.ContainsFunc(s.conclusions, func(drawn conclusion) bool { return drawn.drawIn(x) != drawn.verdict })
}

func (f *follower) render(ctx context.Context, visits []*visit, withCostly bool) {
	due := map[*part]bool{}
	for _, v := range visits {
		if v.unit == nil && (withCostly || !v.IsCostly) {
			v.target = f.TargetOf(v.Source.Describe())
			due[v.part] = true
		}
	}
	f.renderAll(ctx, slices.Collect(maps.Keys(due)))
}

func (f *follower) renderAll(ctx context.Context, parts []*part) {
	parallel.Map(ctx, parts, func(p *part, _ parallel.Share) bool {
		f.Pause(0, 0)
		job := render.Job{
			Source: p.Source, Target: p.target, Identity: p.identity, Landscape: f.repository.Home, Misses: p.misses,
		}
		p.unit = new(f.Reuse.Render(ctx, job))
		p.objects = objectsOfUnit(*p.unit, p.target.Namespace)
		return true
	})
}
