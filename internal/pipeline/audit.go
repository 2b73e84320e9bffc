package pipeline

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/validate/custom"
)

// mostOwnCRDs is how many CRDs a file may have before it is taken for another project's release, which a server has
// long accepted. It goes by the one file, so that a hook agrees with a whole run.
const mostOwnCRDs = 8

// crdCounts says how many CRDs each file has given a unit so far.
type crdCounts struct {
	mutex  sync.Mutex
	byFile map[string]int
}

func (c *crdCounts) count(doc *document, opened *load.Document) {
	for i := range doc.objects {
		if doc.objects[i].verdict().Definition == nil {
			continue
		}
		if file, isOwn := writtenIn(opened); isOwn {
			c.add(file, 1)
		}
	}
}

func (c *crdCounts) add(file string, more int) (total int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.byFile == nil {
		c.byFile = map[string]int{}
	}
	c.byFile[file] += more
	return c.byFile[file]
}

// writtenIn returns the file that a rendered document comes from, and nothing for any other. What was fetched, or
// is from a chart's dependency, is not the user's own.
func writtenIn(doc *load.Document) (file string, isOwn bool) {
	if doc.Locate == nil || doc.Unit.Rendering == nil {
		return "", true
	}
	origin := doc.Locate(tree.Keys("kind"))
	dependencies := filepath.Join(doc.Unit.Rendering.Folder, "charts") + string(filepath.Separator)
	return origin.File, origin.Remote == "" && !strings.HasPrefix(origin.File, dependencies)
}

// mayAudit reports whether an object is a CRD that is due the API server's own checks. While the unit loads, a yes may
// yet become a no.
func (u *unit) mayAudit(opened *load.Document, o *object) bool {
	verdict := o.verdict()
	if verdict.Definition == nil || u.Context || slices.ContainsFunc(verdict.Findings, custom.PreventsAudit) {
		return false
	}
	file, isOwn := writtenIn(opened)
	return isOwn && u.crds.add(file, 0) <= mostOwnCRDs
}
