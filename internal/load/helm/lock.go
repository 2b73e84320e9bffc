package helm

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/core/tree"
)

// requirement is a dependency with the fields that go into a lock's digest, in their order there.
type requirement struct {
	Name         string   `json:"name"`
	Version      string   `json:"version,omitempty"`
	Repository   string   `json:"repository"`
	Condition    string   `json:"condition,omitempty"`
	Tags         []string `json:"tags,omitempty"`
	Enabled      bool     `json:"enabled,omitempty"`
	ImportValues []any    `json:"import-values,omitempty"`
	Alias        string   `json:"alias,omitempty"`
}

// requirementsList is Chart.yaml or Chart.lock, or their forerunners.
type requirementsList struct {
	Dependencies []requirement `json:"dependencies"`
	Digest       string        `json:"digest,omitempty"`
}

// versionOf returns a dependency's version in the lock, if that is up to date, and else its own version or range.
func (c *chart) versionOf(dependency *tree.Node) string {
	items, locked := c.dependencies().Items(), c.lockedDependencies()
	at := slices.IndexFunc(items, func(item tree.Node) bool { return item.Pos == dependency.Pos })
	if len(locked) == len(items) && locked[at].Name == textOf(dependency.Get("name")) {
		return locked[at].Version
	}
	return textOf(dependency.Get("version"))
}

// lockedDependencies returns nothing for a lock that helm would call out of date.
func (c *chart) lockedDependencies() []requirement {
	read := func(inside string) (list requirementsList) {
		text, _ := c.files.ReadFile(c.path(inside))
		_ = yaml.Unmarshal(text, &list) // What cannot be read has no digest that fits.
		return list
	}
	wanted, lock := read(c.requirements.File), read(strings.TrimSuffix(c.requirements.File, ".yaml")+".lock")
	// Helm 2 left the locked versions out of the digest.
	both := [2][]requirement{wanted.Dependencies, lock.Dependencies}
	if lock.Digest == digestOf(both) || lock.Digest == digestOf(wanted) {
		return lock.Dependencies
	}
	return nil
}

func digestOf[Lists any](lists Lists) string {
	text, _ := json.Marshal(lists) // It has come from JSON.
	return fmt.Sprintf("sha256:%x", sha256.Sum256(text))
}
