package read

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

// bundleKey is the key under which Gardener writes a bundle.
const bundleKey = "data.yaml.br"

// Value is the decoded content of one key of a ConfigMap or a Secret.
type Value struct {
	Path tree.Path
	// Pos is that of the key.
	Pos  tree.Position
	Text []byte
}

// values leaves out what is not a string or not base64, which is reported with the object itself.
func values(root *tree.Node) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		plain, encoded := "data", "binaryData"
		if kind := root.Get("kind").Str(); kind == "Secret" {
			plain, encoded = "stringData", "data"
		} else if kind != "ConfigMap" {
			return
		}
		overridden := map[string]bool{}
		for _, entry := range root.Get(plain).Entries() {
			overridden[entry.Key] = true
			if entry.Kind == tree.String && !IsCiphertext(&entry) &&
				!yield(Value{tree.Keys(plain, entry.Key), entry.KeyPos, []byte(entry.Text)}) {
				return
			}
		}
		for _, entry := range root.Get(encoded).Entries() {
			text, err := base64.StdEncoding.DecodeString(entry.Str())
			if err == nil && !overridden[entry.Key] && !yield(Value{tree.Keys(encoded, entry.Key), entry.KeyPos, text}) {
				return
			}
		}
	}
}

var apiVersionLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(?:^\x{FEFF}?|[{,])\s*"?apiVersion"?\s*:\s*["']?([\w.-]+)/\w`)
})

// Configurations returns the values of a ConfigMap or a Secret that declare themselves a configuration.
// It goes by their text, so that one that does not parse is found too.
func Configurations(root *tree.Node, own kinds.Own) []Value {
	var found []Value
	for value := range values(root) {
		if declaresGardenerConfiguration(value.Text) || declaresOwnConfiguration(value.Text, own) {
			found = append(found, value)
		}
	}
	return found
}

func declaredGroup(text []byte) string {
	if match := apiVersionLine().FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}

func declaresGardenerConfiguration(text []byte) bool {
	if !bytes.Contains(text, []byte(".config.gardener.cloud/")) {
		return false
	}
	return slices.ContainsFunc(apiVersionLine().FindAllSubmatch(text, -1), func(match [][]byte) bool {
		return kinds.IsConfiguration(string(match[1]), "")
	})
}

func declaresOwnConfiguration(text []byte, own kinds.Own) bool {
	return slices.ContainsFunc(own, func(kind component.Description) bool {
		return bytes.Contains(text, []byte(kind.Kind)) && declaredGroup(text) == kind.Group
	})
}

// HasBundleKey reports whether a Secret is evidently a bundle, even without its ManagedResource.
func HasBundleKey(secret *tree.Node) bool {
	return secret.Get("data", bundleKey) != nil
}

// MaxBundleDocuments is far above what fits a real bundle, whose Secret may have one MiB.
const MaxBundleDocuments = 25_000

// Budget is what a bundle and those inside it may still expand to.
type Budget struct {
	bytes, documents int
}

// NewBudget returns the budget of a bundle that stands in no other.
func NewBudget() *Budget {
	return &Budget{bytes: tree.MaxBytes, documents: MaxBundleDocuments}
}

// TakeDocument counts a document, or an item of a long list, and reports whether it is within the budget.
func (b *Budget) TakeDocument() bool {
	b.documents--
	return !b.IsOutOfDocuments()
}

// IsOutOfDocuments reports whether the bundle has more documents than it may.
func (b *Budget) IsOutOfDocuments() bool {
	return b.documents < 0
}

// TooManyDocuments reports the key at which a bundle ran out of documents.
func TooManyDocuments(key tree.Path) finding.Finding {
	message := fmt.Sprintf("the bundle has more than the limit of %d objects", MaxBundleDocuments)
	return finding.Finding{Rule: finding.Limit, Path: key, Message: message, Help: "split the bundle"}
}

// Bundle returns the manifest streams in a Secret, and takes their size from the budget.
func Bundle(secret *tree.Node, budget *Budget) (streams []Value, findings []finding.Finding) {
	for value := range values(secret) {
		key := value.Path[1].Key
		if strings.HasSuffix(key, ".br") {
			text, err := io.ReadAll(io.LimitReader(brotli.NewReader(bytes.NewReader(value.Text)), int64(budget.bytes)+1))
			value.Text = text
			if err != nil {
				message := fmt.Sprintf("key %q is not valid Brotli, so nothing of the bundle is applied", key)
				findings = append(findings, finding.Finding{
					Rule: finding.Render, Path: value.Path, Message: message, Help: "write the bundle again",
				})
				continue
			}
		}
		if len(value.Text) > budget.bytes {
			budget.bytes = 0
			message := fmt.Sprintf("the bundle is larger than the limit of %d MiB when decompressed", tree.MaxBytes>>20)
			return streams, append(findings, finding.Finding{
				Rule: finding.Limit, Path: value.Path, Message: message, Help: "split the bundle",
			})
		}
		budget.bytes -= len(value.Text)
		streams = append(streams, value)
	}
	return streams, findings
}
