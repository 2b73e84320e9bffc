package render

import (
	"context"
	"fmt"
)

// Job is one rendering.
type Job struct {
	Source Source
	Target Target
	// Landscape and Identity are set for what Flux or Argo CD deploys. They name its entry point, and the objects that
	// have led to it.
	Landscape, Identity string
	Misses              []Miss
}

// Miss is an object that a job needs, and that was not found.
type Miss struct {
	Kind, Namespace string
}

// Key is the same for jobs that give the same unit from the same files and for the same release of Kubernetes.
func (j Job) Key() string {
	identity := j.Identity
	if identity == "" {
		identity = fmt.Sprintf("%#v", j.Source)
	}
	return fmt.Sprint(j.Landscape, "\x00", identity, j.Source.Describe(), j.Target.Namespace, j.Target.APIs)
}

// Reuse does a job, or returns what another run has made of it. It is safe for concurrent use.
type Reuse func(context.Context, Job) Unit

// Render does the job itself if there is no other run.
func (r Reuse) Render(ctx context.Context, job Job) Unit {
	if r == nil {
		return job.Source.Render(ctx, job.Target)
	}
	return r(ctx, job)
}

// Done is a source whose unit is known.
type Done struct {
	Source
	Unit Unit
}

// Render implements [Source].
func (d Done) Render(context.Context, Target) Unit {
	return d.Unit
}
