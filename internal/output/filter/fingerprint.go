// Package filter decides which findings a user has accepted: by exception, by comment or in a baseline.
package filter

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/redact"
)

// Fingerprint identifies a finding by what it is about, and not by where that stands.
type Fingerprint uint64

// String returns the sixteen digits that reports and baselines have.
func (f Fingerprint) String() string {
	return hex.EncodeToString(binary.BigEndian.AppendUint64(make([]byte, 0, 8), uint64(f)))
}

// Repeated returns the fingerprint of a finding after so many earlier ones with this one.
func (f Fingerprint) Repeated(earlier int) Fingerprint {
	return FingerprintOf(&finding.Finding{}, nil, f.String(), strconv.Itoa(earlier))
}

// FingerprintOf goes by the finding's rule, object and field,
// the offending value, and whatever else the caller names, such as the file. The trail is the values
// from the root along the finding's path, as far as they exist.
// Baselines store it, so a change here needs a new baseline version.
func FingerprintOf(f *finding.Finding, trail []*tree.Node, about ...string) Fingerprint {
	text := make([]byte, 0, 256)
	for _, parts := range [][]string{{f.Rule, kinds.GroupOf(f.Object.APIVersion), f.Object.Kind, f.Object.Namespace,
		f.Object.Name}, about} {
		for _, part := range parts {
			text = append(append(text, part...), 0)
		}
	}
	// A short secret could be guessed from its hash.
	secret := f.Object.Kind == "Secret"
	var (
		node *tree.Node
		last string
	)
	for depth, step := range redact.StoredPath(f.Object.Kind, f.Path) {
		node, last = nil, step.Key
		if depth+1 < len(trail) {
			node = trail[depth+1]
		}
		secret = secret || strings.EqualFold(step.Key, "env")
		switch {
		case step.Index < 0:
			text = append(text, step.Key...)
		case node.Get("name").Str() != "":
			name := node.Get("name").Text
			if secret {
				name, _, _ = strings.Cut(name, "=")
			}
			text = append(text, name...)
		case secret || node == nil:
			text = strconv.AppendInt(text, int64(step.Index), 10)
		default:
			text = binary.BigEndian.AppendUint64(text, digest(node))
		}
		text = append(text, 0)
	}
	// Labels change with every release of a chart, and what an unknown field holds is not the fault.
	if node != nil && !secret && last != "labels" && f.Rule != finding.UnknownField && f.Rule != finding.DuplicateKey {
		text = binary.BigEndian.AppendUint64(text, digest(node))
	}
	sum := sha256.Sum256(text)
	return Fingerprint(binary.BigEndian.Uint64(sum[:]))
}

// digest does not depend on the order of items or entries.
func digest(node *tree.Node) uint64 {
	var children uint64
	for i := range node.Children {
		if node.Children[i].Key != "env" {
			children += digest(&node.Children[i])
		}
	}
	hash := fnv.New64a()
	hash.Write(binary.BigEndian.AppendUint64([]byte(node.Key+"\x00"+node.Text), children))
	return hash.Sum64()
}
