package pipeline

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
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
		if doc.objects[i].verdict().Definition != nil {
			c.add(writtenIn(opened), 1)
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

// writtenIn returns the file that a rendered document comes from, and nothing for any other.
func writtenIn(doc *load.Document) string {
	if doc.Locate == nil {
		return ""
	}
	return doc.Locate(tree.Keys("kind")).File
}

// mayAudit reports whether an object is a CRD that is due the API server's own checks. While the unit loads, a yes may
// yet become a no.
func (u *unit) mayAudit(opened *load.Document, o *object) bool {
	verdict := o.verdict()
	isFault := func(f finding.Finding) bool { return f.Severity == "" && f.Rule != finding.DeprecatedField }
	return verdict.Definition != nil && !u.Context && !slices.ContainsFunc(verdict.Findings, isFault) &&
		u.crds.add(writtenIn(opened), 0) <= mostOwnCRDs
}

// audit leaves out a CRD that was fetched, or is from a chart's dependency.
func (r *run) audit(u *unit, opened *load.Document, crd *tree.Node) []finding.Finding {
	if file := writtenIn(opened); file != "" && u.Rendering != nil {
		dependencies := filepath.Join(u.Rendering.Folder, "charts") + string(filepath.Separator)
		if !r.Files.IsFile(file) || strings.HasPrefix(file, dependencies) {
			return nil
		}
	}
	return r.auditor.Audit(crd, u.options.KubernetesMinor)
}
