package place

import (
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/settings"
)

// Placer holds what is the same for all findings of a run. It is safe for concurrent use.
type Placer struct {
	Settings  *settings.Settings
	Catalogue rules.Catalogue
	// Excerpts asks for the source line of each finding, and Repairs for what would fix it.
	Excerpts, Repairs bool

	// recent holds texts by their hash. Messages and paths repeat, and a run keeps each finding to its end.
	recent [1024]atomic.Pointer[string]
}

var hashSeed = maphash.MakeSeed()

// shared returns an equal text that another finding has, if there is one at hand.
func (p *Placer) shared(text string) string {
	slot := &p.recent[maphash.String(hashSeed, text)%uint64(len(p.recent))]
	if known := slot.Load(); known != nil && *known == text {
		return *known
	}
	slot.Store(new(text))
	return text
}

// Unit places the findings of one unit. It is safe for concurrent use.
type Unit struct {
	*Placer
	unit    *load.Unit
	options *settings.Options
	// relative is the unit's path from the settings' folder, and rendering names an overlay or a release likewise.
	relative, rendering string
	implied, isDeployed bool
	secrets             []string
	// hostKeys lead through the objects that enclose the unit, innermost first, and host is where that one's key stands.
	hostKeys []string
	host     func() origin
	// texts holds the documents that findings of other documents lead to: *tree.Document → *text.
	texts *sync.Map
}

// Unit returns the placer for a unit that stands in no object.
func (p *Placer) Unit(unit *load.Unit, options *settings.Options) *Unit {
	u := &Unit{Placer: p, unit: unit, options: options, relative: p.Settings.Relative(unit.Name), texts: &sync.Map{}}
	if unit.Rendering != nil {
		u.rendering = u.relative
		for _, values := range unit.Rendering.Values {
			u.rendering += " " + p.Settings.Relative(values)
		}
		if unit.Rendering.Release != "" {
			u.rendering += " as " + unit.Rendering.Release
		}
		if unit.Rendering.Owner != "" {
			u.rendering += " by " + unit.Rendering.Owner
		}
		u.isDeployed = unit.Rendering.Owner != ""
		u.secrets = unit.Rendering.Secrets
		u.implied = unit.Rendering.Implied
	}
	return u
}

// Inner returns the placer for a unit inside one of this unit's objects.
func (u *Unit) Inner(unit *load.Unit, options *settings.Options) *Unit {
	inner := *u
	inner.unit, inner.options = unit, options
	inner.hostKeys = slices.Concat([]string{unit.Host.Path.String()}, u.hostKeys)
	inner.host = sync.OnceValue(func() origin { return u.originOfKey(unit.Host) })
	return &inner
}

// Loose places a finding that names its own file and line, and belongs to no unit.
func (p *Placer) Loose(f finding.Finding, options *settings.Options) []Placed {
	unit := &load.Unit{Name: f.File}
	doc := &load.Document{Unit: unit, Problem: &render.Problem{Finding: f}}
	return p.Unit(unit, options).Document(doc, nil, nil).Findings
}
