package read

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// IsEncrypted reports whether a document is a SOPS file, some of whose values are ciphertext.
func IsEncrypted(root *tree.Node) bool {
	return root.Get("sops", "mac").IsSet()
}

// IsSealed reports whether SOPS has left a document no kind, so that nothing can be said of it.
func IsSealed(root *tree.Node) bool {
	return IsEncrypted(root) && (root.Get("kind").Str() == "" || IsCiphertext(root.Get("kind")))
}

// IsCiphertext reports whether SOPS has encrypted the value.
func IsCiphertext(node *tree.Node) bool {
	return strings.HasPrefix(node.Str(), "ENC[")
}

// IsAboutCiphertext reports whether a finding at the path rests on an encrypted value.
func (o Object) IsAboutCiphertext(path tree.Path) bool {
	if !o.Encrypted {
		return false
	}
	node, depth := o.Root.Nearest(path)
	if depth < len(path) && node.Kind != tree.String {
		return false
	}
	holdsSome := slices.ContainsFunc(node.Children, func(child tree.Node) bool { return IsCiphertext(&child) })
	return IsCiphertext(node) || len(path) > 0 && holdsSome
}
