package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/custom"
	"github.com/trellis/trellis/internal/validate/manifest"
)

// tally counts rejections by the server, and those of them that the checker made too.
type tally struct {
	rejected, found int
}

func (t tally) String() string {
	return fmt.Sprintf("%d of %d (%.1f%%)", t.found, t.rejected, 100*float64(t.found)/float64(max(t.rejected, 1)))
}

type comparison struct {
	server *server
	// constraints is the part of all that the server could decode.
	all, constraints tally
	// byGroup has the custom resources, and byRules counts those in which only CEL rules found fault.
	byRules                   int
	byGroup                   map[string]tally
	auditor                   custom.Auditor
	accepted, falseRejections int
	verbose                   bool
}

func compare(ctx context.Context, s *server, objects []sample, o options) error {
	c := comparison{server: s, verbose: o.verbose, byGroup: map[string]tally{}}
	if len(o.custom) > 0 {
		var err error
		if objects, err = c.install(ctx, objects); err != nil {
			return err
		}
	}
	var valid []sample
	for _, base := range objects {
		isBase, err := c.isBase(ctx, base)
		if err != nil {
			return err
		}
		if isBase {
			valid = append(valid, base)
		}
	}
	if len(valid) == 0 {
		return errors.New("there is no valid manifest to change")
	}
	changes := newMutator(valid, o.seed).changes(o.count)
	for _, change := range changes {
		if err := c.judge(ctx, change); err != nil {
			return err
		}
	}
	fmt.Printf("Kubernetes 1.%d, seed %d: %d changes to %d manifests, of which the server accepted %d\n", s.minor, o.seed,
		len(changes), len(valid), c.accepted)
	fmt.Printf("rejections found: %s\nof those that are well-formed: %s\nfalse rejections: %d\n", c.all, c.constraints,
		c.falseRejections)
	for _, group := range slices.Sorted(maps.Keys(c.byGroup)) {
		fmt.Printf("in %s: %s\n", group, c.byGroup[group])
	}
	if c.byRules > 0 {
		fmt.Printf("found by CEL rules alone: %d\n", c.byRules)
	}
	if c.falseRejections > 0 || c.all.found*100 < c.all.rejected*95 {
		return errors.New("the checker falls short")
	}
	return nil
}

// isBase reports whether both accept an object as it is.
func (c *comparison) isBase(ctx context.Context, base sample) (bool, error) {
	verdict, err := c.server.create(ctx, base.root)
	if err != nil {
		return false, err
	}
	findings := c.rejections(base.root, base.crd)
	if verdict.accepted() && len(findings) == 0 {
		return true, nil
	}
	fmt.Printf("NOT A BASE\t%s %s\n\tserver: %.400s\n", base.file, base, verdict)
	printFindings(findings)
	if verdict.accepted() {
		c.falseRejections++
	}
	return false, nil
}

func (c *comparison) judge(ctx context.Context, change change) error {
	root := change.apply()
	verdict, err := c.server.create(ctx, root)
	if err != nil {
		return err
	}
	findings := c.rejections(root, change.base.crd)
	found := min(len(findings), 1)
	heading := ""
	if verdict.accepted() {
		c.accepted++
		c.falseRejections += found
	} else {
		c.all = tally{c.all.rejected + 1, c.all.found + found}
		if change.base.crd != nil {
			c.countCustom(kinds.GroupOf(root.Get("apiVersion").Str()), findings)
		}
	}
	if verdict.status == http.StatusUnprocessableEntity {
		c.constraints = tally{c.constraints.rejected + 1, c.constraints.found + found}
	}
	switch {
	case verdict.accepted() && found > 0:
		heading = "FALSE REJECTION"
	case !verdict.accepted() && found == 0:
		heading = "MISSED"
	case c.verbose && len(findings) > 1:
		heading = "SEVERAL FINDINGS"
	default:
		return nil
	}
	fmt.Printf("%s\t%s\n\tserver: %.400s\n", heading, change, verdict)
	printFindings(findings)
	return nil
}

func (c *comparison) countCustom(group string, findings []finding.Finding) {
	c.byGroup[group] = tally{c.byGroup[group].rejected + 1, c.byGroup[group].found + min(len(findings), 1)}
	isByOther := func(f finding.Finding) bool { return !strings.Contains(f.Message, " a rule") }
	if len(findings) > 0 && !slices.ContainsFunc(findings, isByOther) {
		c.byRules++
	}
}

func (c *comparison) rejections(root *tree.Node, crd *installed) []finding.Finding {
	findings := manifest.Check(root, c.server.minor).Findings
	if crd != nil {
		findings = append(findings, crd.definition.Validate(root)...)
	} else if _, kind := custom.Defines(root); kind != "" && len(findings) == 0 {
		findings = c.auditor.Audit(root, c.server.minor)
	}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		isWarning := f.Rule == finding.DeprecatedAPI || f.Rule == finding.DeprecatedField || f.Rule == finding.RemovedFeature
		return isWarning || crd != nil && f.Severity != ""
	})
}

func printFindings(findings []finding.Finding) {
	for _, f := range findings {
		fmt.Printf("\t%s: %s: %s\n", f.Rule, f.Path, f.Message)
	}
}
