package place

import (
	"cmp"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/output/redact"
)

// Where says where an object of a document starts, as a finding about the whole of it would.
func (u *Unit) Where(doc *load.Document, index int) result.Located {
	d := u.start(doc)
	written := doc.Objects[index]
	id := finding.Identify(written.Root)
	at := d.originAt(d.own, written.Root.KeyPos)
	if doc.Locate != nil {
		at = d.originOfRendered(doc, written, nil)
	}
	placed := d.at(at, &finding.Finding{}, d.subjectOf(id))
	id.Namespace = cmp.Or(id.Namespace, u.options.Namespace)
	shown := result.Finding{Object: id, Via: placed.Via, File: placed.File, Excerpt: placed.Excerpt}
	redact.Given(&shown, u.secrets)
	if u.isDeployed {
		shown.File = u.Settings.Shortest(shown.File)
	}
	return result.Located{
		Object: shown.Object, File: shown.File, Line: int(placed.Line), Via: shown.Via, Excerpt: shown.Excerpt,
	}
}

// Hide takes out of some texts the values that the unit has from a Secret.
func (u *Unit) Hide(texts ...*string) {
	for _, text := range texts {
		shown := result.Finding{Message: *text}
		redact.Given(&shown, u.secrets)
		*text = shown.Message
	}
}
