package policy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/schemas"
)

var kindForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Z][A-Za-z0-9-]*$`) })

// verifyKind fails for a name under `kinds` that no object will have. Any other may be that of a custom resource.
func verifyKind(name string) error {
	known := knownKinds()
	if name == rules.AnyPod || slices.Contains(known, name) {
		return nil
	}
	if name == "List" {
		return fmt.Errorf("rules run on the items of a %s, never on the list", name)
	}
	meant := meantKind(name, known)
	isWellFormed := kindForm().MatchString(name)
	switch {
	case meant == "" && isWellFormed:
		return nil
	case meant == "":
		return fmt.Errorf("%q is not a kind; write it as the objects do, such as Deployment, without a group", name)
	}
	hint := fmt.Sprintf("%q", meant)
	if meant == "Pod" {
		hint += fmt.Sprintf(", or %q for every kind with a pod template", rules.AnyPod)
	}
	if isWellFormed {
		return fmt.Errorf("%q is no built-in kind; did you mean %s? For a custom resource of that name, "+
			"leave `kinds` out and test input.object.kind", name, hint)
	}
	return fmt.Errorf("%q is not a kind; did you mean %s?", name, hint)
}

func knownKinds() []string {
	names := slices.DeleteFunc(schemas.Kinds(), func(name string) bool { return name == "Settings" })
	for kind := range kinds.All() {
		names = append(names, kind.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// meantKind returns the known kind of which the name is a plural or a slip, if any.
func meantKind(name string, known []string) string {
	for _, kind := range known {
		for _, plural := range []string{kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies"} {
			if strings.EqualFold(name, plural) {
				return kind
			}
		}
	}
	// Custom kinds are capitalised too, so only a name that is not may be taken for a kind that is merely near.
	if closest, certain := suggest.Closest(name, known); certain || !kindForm().MatchString(name) {
		return closest
	}
	return ""
}
