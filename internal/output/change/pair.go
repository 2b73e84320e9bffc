// Package change tells which findings one run has and another has not: before and after an upgrade, or a change
// to the files.
package change

import (
	"slices"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/place"
)

// likeness is what two findings must share to be taken for one. What a test does not ask for stays empty.
type likeness struct {
	rule, via, kind, namespace, name, container string
	file, path, message                         string
	line, column                                int32
}

// likenesses go from the strictest to the loosest, so that a finding gets the counterpart that is most like it.
// The fingerprint is none of them: it changes with the value, which a chart may make from the release.
var likenesses = []func(*place.Placed) likeness{
	func(f *place.Placed) likeness { return ofField(f).at(f).saying(f.Message) },
	// A chart may write more or fewer items ahead of the one at fault, or make up a name each time.
	func(f *place.Placed) likeness { return ofRendered(f, f.Object.Name).saying(f.Message) },
	func(f *place.Placed) likeness { return ofField(f).at(f) },
	ofField,
	func(f *place.Placed) likeness { return ofRendered(f, "").at(f) },
	// What broke the baseline level of Pod Security broke the restricted one too.
	func(f *place.Placed) likeness {
		l := ofField(f)
		l.rule = strings.Replace(l.rule, "pss-restricted/", "pss-baseline/", 1)
		return l
	},
}

// Added returns those of the later findings that the earlier ones lack, or have only with a lower severity.
// Each earlier finding stands for one later one at most.
func Added(earlier, later []*place.Placed) []*place.Placed {
	return added(earlier, later, likenesses)
}

func added(earlier, later []*place.Placed, likenesses []func(*place.Placed) likeness) []*place.Placed {
	isOld := map[*place.Placed]bool{}
	earlier = slices.Clone(earlier)
	open := slices.Clone(later)
	for _, likenessOf := range likenesses {
		waiting := map[likeness][]*place.Placed{}
		for _, f := range earlier {
			key := likenessOf(f)
			waiting[key] = append(waiting[key], f)
		}
		isPaired := map[*place.Placed]bool{}
		for _, f := range open {
			key := likenessOf(f)
			if alike := waiting[key]; len(alike) > 0 {
				waiting[key] = alike[1:]
				isPaired[f] = true
				isPaired[alike[0]] = true
				isOld[f] = f.Severity.Rank() <= alike[0].Severity.Rank()
			}
		}
		earlier = slices.DeleteFunc(earlier, func(f *place.Placed) bool { return isPaired[f] })
		open = slices.DeleteFunc(open, func(f *place.Placed) bool { return isPaired[f] })
	}
	return slices.DeleteFunc(slices.Clone(later), func(f *place.Placed) bool { return isOld[f] })
}

// ofField leaves out the message, which may name the release, unless nothing else says what the fault is.
func ofField(f *place.Placed) likeness {
	l := likeness{
		rule: f.Rule.ID, via: strings.Join(f.Via, "\n"), kind: f.Object.Kind, namespace: f.Namespace,
		name: f.Object.Name, container: f.Container, path: f.Path,
	}
	if !f.Rendered {
		l.file = f.File
	}
	switch {
	case f.Rule.ID == finding.ConfigDefault:
		// A default may change twice.
		l.message = f.Message
	case f.Path == "":
		l.message = withoutDigits(f.Message)
	}
	return l
}

// ofRendered is ofField without the indices and under another name, if the object was rendered.
func ofRendered(f *place.Placed, name string) likeness {
	l := ofField(f)
	if f.Rendered {
		l.name = name
		l.path = slices.DeleteFunc(tree.ParsePath(f.Path), func(step tree.Step) bool { return step.Index >= 0 }).String()
		l.message = strings.ReplaceAll(l.message, withoutDigits(f.Object.Name), "")
	}
	return l
}

func (l likeness) at(f *place.Placed) likeness {
	l.file, l.line, l.column = f.File, f.Line, f.Column
	return l
}

func (l likeness) saying(message string) likeness {
	l.message = message
	return l
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}
