package settings

import (
	"cmp"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/rules"
)

// Profiles says what holds for each file of a run. Files to which the same overrides apply share their options.
// It is safe for concurrent use.
type Profiles struct {
	settings  *Settings
	catalogue rules.Catalogue
	overrides GlobIndex

	mutex sync.Mutex
	base  profile
	// known lists the options that have been asked for.
	known []*Options
}

// profile stands for some overrides, and leads on to those with one more.
type profile struct {
	byNamespace map[string]*Options
	with        map[int]*profile
}

// Profiles returns those of a run. The settings must have been verified.
func (s *Settings) Profiles(catalogue rules.Catalogue) *Profiles {
	p := &Profiles{settings: s, catalogue: catalogue}
	for i, override := range s.Overrides {
		for _, glob := range override.Files {
			p.overrides.Add(glob, i)
		}
	}
	return p
}

// For returns the options of a path. A namespace, if given, stands in for that of the settings.
func (p *Profiles) For(path, namespace string) *Options {
	applying := p.overridesOf(path)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	at := &p.base
	for _, override := range applying {
		if at.with == nil {
			at.with = map[int]*profile{}
		}
		if at.with[override] == nil {
			at.with[override] = &profile{}
		}
		at = at.with[override]
	}
	if at.byNamespace == nil {
		at.byNamespace = map[string]*Options{}
	}
	if at.byNamespace[namespace] == nil {
		options := p.settings.Options(p.catalogue, applying...)
		options.Namespace = cmp.Or(namespace, options.Namespace)
		at.byNamespace[namespace] = options
		p.known = append(p.known, options)
	}
	return at.byNamespace[namespace]
}

func (p *Profiles) overridesOf(path string) []int {
	if len(p.settings.Overrides) == 0 {
		return nil
	}
	relative := p.settings.Relative(path)
	return slices.DeleteFunc(p.overrides.Candidates(relative), func(i int) bool {
		return !slices.ContainsFunc(p.settings.Overrides[i].Files, func(glob string) bool { return Covers(glob, relative) })
	})
}

// RanAny reports whether a rule that the pattern covers is on for any path that was asked about.
func (p *Profiles) RanAny(pattern string) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.ContainsFunc(p.known, func(options *Options) bool { return options.Rules.RunsAny(pattern) })
}
