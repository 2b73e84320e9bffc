package pipeline

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/load/find"
	"github.com/trellis/trellis/internal/output/filter"
)

// collect gathers the findings in a fixed order, and leaves out those that the user has accepted.
func (r *run) collect() *Result {
	out := &Result{Skipped: r.skipped}
	var all []*result
	files := map[string]bool{}
	for _, src := range r.sources {
		if src.rendering == "" {
			files[src.name] = true
		}
		for _, file := range src.files {
			files[file] = true
		}
		gathered := len(all)
		all = out.gather(all, src)
		if src.scope.partlyUnread.Load() || len(r.loose) > 0 {
			withholdNewObjects(all[gathered:])
		}
	}
	var loose []result
	for _, f := range r.loose {
		loose = r.appendLoose(loose, f)
	}
	all = appendEach(all, loose)

	checked := r.checkedPaths()
	exceptions := filter.NewExceptions(r.Settings, time.Now())
	accept := func(res *result) bool {
		excepted := exceptions.Accept(&res.Finding, res.namespace) || res.ignored
		if excepted {
			out.Summary.Excepted++
		}
		return excepted
	}
	all = slices.DeleteFunc(all, accept)
	all = append(all, slices.DeleteFunc(appendEach(nil, r.faultyComments(checked)), accept)...)
	loose = nil
	for _, f := range exceptions.Stale(r.ranAny, checked.cover) {
		loose = r.appendLoose(loose, f)
	}
	all = appendEach(all, loose)

	slices.SortStableFunc(all, func(a, b *result) int { return finding.Compare(&a.Finding, &b.Finding) })
	out.Accepted = make([]*finding.Finding, len(all))
	for i, res := range all {
		out.Accepted[i] = &res.Finding
	}
	filter.Distinguish(out.Accepted)
	all = slices.DeleteFunc(all, func(res *result) bool { return r.Baseline[res.Fingerprint] })
	out.Summary.Baselined = len(out.Accepted) - len(all)
	out.Summary.Files, out.Summary.Skipped = len(files), len(out.Skipped)
	out.Keep(mergeRenderings(all))
	return out
}

// withholdNewObjects declines the fixes that add an object, which what could not be read may hold already.
func withholdNewObjects(results []*result) {
	for _, res := range results {
		if res.addsObject && res.Unfixable == "" {
			res.Edits, res.Fix = nil, ""
			res.Unfixable = "part of the input cannot be read, and may have such an object already"
		}
	}
}

func appendEach(all []*result, results []result) []*result {
	for i := range results {
		all = append(all, &results[i])
	}
	return all
}

func (out *Result) gather(all []*result, src *source) []*result {
	all = appendEach(all, src.findings)
	for _, doc := range src.docs {
		all = appendEach(all, doc.findings)
		if doc.skipped != "" && (src.host == nil || src.isBundle()) {
			where := strings.Join(append([]string{fmt.Sprintf("%s:%d", src.name, doc.Line)}, src.via...), ", in ")
			out.Skipped = append(out.Skipped, find.Skipped{File: where, Reason: doc.skipped})
		}
		for _, it := range doc.items {
			all = appendEach(appendEach(all, it.findings), it.verdicts)
			if src.host == nil {
				out.Summary.Objects++
			}
			if it.withoutCRD {
				out.Summary.WithoutCRD++
			}
			for _, inner := range it.embedded {
				all = out.gather(all, inner)
			}
		}
	}
	return all
}

// mergeRenderings reports once what several overlays or releases get from the same line, and names them all.
func mergeRenderings(all []*result) []finding.Finding {
	type cause struct {
		rule, file, message, path, inner string
		severity                         finding.Severity
		line, column                     int
		home                             origin
	}
	findings := make([]finding.Finding, 0, len(all))
	first := map[cause]int{}
	for _, res := range all {
		if res.rendered {
			// An overlay may give the object a prefix, which changes nothing about the fault.
			message := strings.Replace(res.Message, strconv.Quote(res.Object.Name), "", 1)
			key := cause{res.Rule, res.File, message, res.Container, strings.Join(res.Via[1:], "\n"), res.Severity, res.Line, res.Column, res.home}
			if len(res.Path) > 0 {
				key.path += "\n" + res.Path[len(res.Path)-1].Key
			}
			if at, seen := first[key]; seen && !slices.Contains(findings[at].Via, res.Via[0]) {
				via := slices.Concat(res.Via[:1], findings[at].Via)
				slices.Sort(via[:len(via)-len(res.Via[1:])])
				findings[at].Via = via
				continue
			}
			first[key] = len(findings)
		}
		findings = append(findings, res.Finding)
	}
	return findings
}

// Keep makes the findings those of the result, and counts them.
func (out *Result) Keep(findings []finding.Finding) {
	s := &out.Summary
	out.Findings, s.Errors, s.Warnings, s.Notes, s.Fixable, s.UnsafeFixable = findings, 0, 0, 0, 0, 0
	for i := range out.Findings {
		switch out.Findings[i].Severity {
		case finding.Error:
			s.Errors++
		case finding.Warning:
			s.Warnings++
		default:
			s.Notes++
		}
		switch out.Findings[i].Fix {
		case finding.Safe:
			s.Fixable++
		case finding.Unsafe:
			s.UnsafeFixable++
		}
	}
}

func (p *profile) runsAny(r *run, pattern string) bool {
	return slices.ContainsFunc(r.Catalogue, func(rule *rules.Rule) bool { return rules.Matches(pattern, rule.ID) && p.Rules.Runs(rule.ID) })
}

func (r *run) ranAny(pattern string) bool {
	for _, p := range r.profiles.Range {
		if p.(*profile).runsAny(r, pattern) {
			return true
		}
	}
	return false
}

// checkedPaths are the paths of a run, from the settings' folder.
type checkedPaths map[string]bool

func (r *run) checkedPaths() checkedPaths {
	paths := checkedPaths{}
	for _, named := range r.input.Paths {
		named = r.Settings.Relative(named)
		if strings.Trim(named, "./") == "" {
			named = "."
		}
		paths[named] = true
	}
	return paths
}

// cover reports whether one of the paths is, or is above, the other.
func (c checkedPaths) cover(relative string) bool {
	for at := path.Clean(relative); at != "." && at != "/"; at = path.Dir(at) {
		if c[at] {
			return true
		}
	}
	return c["."]
}
