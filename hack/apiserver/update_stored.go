package main

import (
	"fmt"
	"regexp"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/update"
)

// assigned matches what the server makes up, or takes from the cluster or its admission plugins.
var assigned = regexp.MustCompile(`^(\w+ metadata\.(uid|creationTimestamp|generation|` +
	`managedFields|namespace|finalizers)` +
	`|Service spec\.(clusterIPs?|ipFamilies|healthCheckNodePort|ports\[\d+\]\.nodePort)` +
	`|Job (spec\.selector|.*(job-name|controller-uid)|(spec\.template\.)?metadata(\.labels)?$)` +
	`|Pod spec\.tolerations|Node spec(\.taints|$)|DaemonSet metadata\.annotations)`)

// storedComparison holds effective objects against what the server stores.
type storedComparison struct {
	count, unlike int
}

func (c *storedComparison) compare(manifest, stored *tree.Node, minor int) {
	effective := update.Effective(manifest, minor)
	// The first finds missing defaults, and the second those that the server does not have.
	paths := differences(nil, effective, update.Effective(stored, minor))
	for _, path := range differences(nil, effective, stored) {
		if effective.At(path) != nil && !sameQuantity(effective.At(path), stored.At(path)) {
			paths = append(paths, path)
		}
	}
	c.count++
	for _, path := range paths {
		// What the server drops behind a feature gate stays, since a cluster may have the gate on.
		isDropped := manifest.At(path) != nil && (stored.At(path) == nil || spelt(stored.At(path)) == "{}")
		if kind := manifest.Get("kind").Str(); !isDropped && !assigned.MatchString(kind+" "+path.String()) {
			c.unlike++
			fmt.Printf("NOT AS STORED\t%s %s: %.150s, and stored as %.150s\n", kind, path, spelt(effective.At(path)),
				spelt(stored.At(path)))
			return
		}
	}
}

func sameQuantity(a, b *tree.Node) bool {
	first, err := resource.ParseQuantity(a.Str())
	second, otherErr := resource.ParseQuantity(b.Str())
	return err == nil && otherErr == nil && first.Equal(second)
}
