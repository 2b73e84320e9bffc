package policy

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/policy/plan"
)

var (
	findingFields = []string{"message", "path", "container", "severity", "help", "edits", "fix"}
	fieldKinds    = map[string]tree.Kind{"path": tree.List, "edits": tree.List, "severity": tree.String}
	operations    = []string{
		string(finding.Set), string(finding.Append), string(finding.Remove),
		string(finding.Rename), string(finding.Quote), string(finding.AddDocument),
	}
)

// verifyFields fails for a part of a finding that AppendFindings would pass over. The compiled rules do without it.
func verifyFields(findings plan.Value) error {
	for _, result := range plan.Items(findings) {
		for _, field := range result.Entries() {
			if want, typed := fieldKinds[field.Key]; typed && field.IsSet() && field.Kind != want {
				return fmt.Errorf("a finding's %s is not %s", field.Key, want)
			}
			if slices.Contains(findingFields, field.Key) {
				continue
			}
			if meant, certain := suggest.Closest(field.Key, findingFields); certain {
				return fmt.Errorf("a finding has the field %q; did you mean %q?", field.Key, meant)
			}
		}
		for _, edit := range result.Get("edits").Items() {
			if !slices.Contains(operations, edit.Get("op").Str()) {
				return fmt.Errorf("an edit's op is not %s", oneOf(operations))
			}
		}
	}
	return nil
}
