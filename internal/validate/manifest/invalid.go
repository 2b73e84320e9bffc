package manifest

import (
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// mostUnread bounds the work of telling causes from consequences.
// Past it, the object is too broken for constraints to say much.
const mostUnread = 100

// validate reports the broken constraints that do not merely follow from a field that could not be read.
func validate(root *tree.Node, object runtime.Object, report decode.Report, minor int) []finding.Finding {
	if len(report.Unread) > mostUnread {
		return nil
	}
	var findings []finding.Finding
	var index tree.Index
	problems := constraints.Inspect(object, minor)
	if _, isCRD := object.(*apiextensionsv1.CustomResourceDefinition); isCRD {
		problems = append(problems, schemaProblems(root)...)
	}
	for _, problem := range problems {
		err := problem.Err
		path := tree.ParsePath(err.Field)
		if slices.ContainsFunc(report.Unread, func(unread tree.Path) bool { return follows(problem, path, unread) }) {
			continue
		}
		found := finding.Finding{Rule: finding.APIInvalid, Path: path, Message: describe(err, path)}
		trail := index.Trail(nil, root, path)
		isWritten := len(trail) > len(path) && trail[len(path)].IsSet()
		found.Missing = err.Type == field.ErrorTypeRequired || !isWritten && err.Origin != constraints.OriginEntry
		if err.Origin == constraints.OriginEntry {
			found.Path = pathToEntry(root, path, err)
		}
		// Labels that miss their selector rest on it, and on the label that differs.
		if len(problem.RestsOn) == 2 && problem.RestsOn[0] == "selector" {
			found.Focus = problem.RestsOn[1]
		}
		findings = append(findings, found)
	}
	return findings
}

// follows reports whether the error may be gone once the unread field is mended: one of the two holds the other,
// or the error rests on the field at which the path to the unread one branches off.
func follows(problem constraints.Problem, path, unread tree.Path) bool {
	err := problem.Err
	shared := 0
	for shared < min(len(path), len(unread)) && path[shared] == unread[shared] {
		shared++
	}
	if err.Origin == constraints.OriginEntry && shared == len(path) && shared < len(unread) {
		return unread[shared].Key == entryKey(err)
	}
	if shared == len(path) || shared == len(unread) {
		return true
	}
	// Two items of one list part at an index, and the field comes next.
	if unread[shared].Index >= 0 && shared+1 < len(unread) {
		shared++
	}
	return slices.Contains(problem.RestsOn, unread[shared].Key)
}

func entryKey(err *field.Error) string {
	key, _ := err.BadValue.(string)
	return key
}

// pathToEntry goes on from a map, where the API server stops, to the entry at fault.
func pathToEntry(root *tree.Node, path tree.Path, err *field.Error) tree.Path {
	if entries := root.At(path); len(entries.Entries()) <= mostUnread && entries.Get(entryKey(err)) != nil {
		return path.Child(entryKey(err))
	}
	return path
}

func describe(err *field.Error, path tree.Path) string {
	subject := lastFields(path).String()
	if err.Origin == constraints.OriginEntry {
		return fmt.Sprintf("%s entry %.80q %s", subject, entryKey(err), err.Detail)
	}
	if err.Type == field.ErrorTypeRequired || err.Type == field.ErrorTypeForbidden {
		return subject + " " + err.Detail
	}
	switch value := err.BadValue.(type) {
	case string:
		subject += fmt.Sprintf(" %.80q", value)
	case int32, int64:
		subject += fmt.Sprintf(" is %d, but", value)
	}
	return subject + " " + err.Detail
}

// lastFields returns the end of a path: a field and the one that holds it, since `name` or `port` alone says little.
func lastFields(path tree.Path) tree.Path {
	keys := 0
	for i, step := range slices.Backward(path) {
		if step.Index < 0 {
			keys++
			if keys == 2 {
				return path[i:]
			}
		}
	}
	return path
}
