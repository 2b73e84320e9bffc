package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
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
	all, constraints          tally
	accepted, falseRejections int
	verbose                   bool
}

func compare(ctx context.Context, s *server, objects []sample, o options) error {
	c := comparison{server: s, verbose: o.verbose}
	var valid []sample
	for _, base := range objects {
		verdict, err := s.create(ctx, base.root)
		if err != nil {
			return err
		}
		if verdict.accepted() && len(rejections(base.root, s.minor)) == 0 {
			valid = append(valid, base)
			continue
		}
		fmt.Printf("NOT A BASE\t%s %s\n\tserver: %s\n", base.file, base, verdict)
		printFindings(rejections(base.root, s.minor))
		if verdict.accepted() {
			c.falseRejections++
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
	if c.falseRejections > 0 || c.all.found*100 < c.all.rejected*95 {
		return errors.New("the checker falls short")
	}
	return nil
}

func (c *comparison) judge(ctx context.Context, change change) error {
	root := change.apply()
	verdict, err := c.server.create(ctx, root)
	if err != nil {
		return err
	}
	findings := rejections(root, c.server.minor)
	found := min(len(findings), 1)
	heading := ""
	if verdict.accepted() {
		c.accepted++
		c.falseRejections += found
	} else {
		c.all = tally{c.all.rejected + 1, c.all.found + found}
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

func rejections(root *tree.Node, minor int) []finding.Finding {
	return slices.DeleteFunc(manifest.Check(root, minor).Findings, func(f finding.Finding) bool {
		return f.Rule == finding.DeprecatedAPI
	})
}

func printFindings(findings []finding.Finding) {
	for _, f := range findings {
		fmt.Printf("\t%s: %s: %s\n", f.Rule, f.Path, f.Message)
	}
}
