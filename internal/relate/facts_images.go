package relate

import (
	_ "crypto/sha512" // A digest is valid only if its algorithm is linked in, as it is in the kubelet.
	"errors"
	"strings"

	image "github.com/distribution/reference"

	"github.com/trellis/trellis/internal/core/tree"
)

type imageFacts struct {
	// Path starts at the pod's spec.
	Path  tree.Path `json:"path"`
	Fault string    `json:"fault"`
}

// invalidImages asks the parser that the kubelet uses.
func invalidImages(pod *tree.Node) (invalid []imageFacts) {
	for _, at := range [...][]string{
		{"initContainers", "image"}, {"containers", "image"}, {"ephemeralContainers", "image"},
		{"volumes", "image", "reference"},
	} {
		for i, item := range pod.Get(at[0]).Items() {
			written := item.Get(at[1:]...).Str()
			if written == "" {
				continue
			}
			if _, err := image.ParseNormalizedNamed(written); err != nil {
				invalid = append(invalid, imageFacts{tree.Keys(at[0]).Item(i).Child(at[1:]...), imageFault(written, err)})
			}
		}
	}
	return invalid
}

// imageFault stands in for the parser's message, which is vague and may quote the text.
func imageFault(written string, err error) string {
	name, digest, hasDigest := strings.Cut(written, "@")
	parses := func(text string) bool {
		_, err := image.ParseNormalizedNamed(text)
		return err == nil
	}
	switch {
	case errors.Is(err, image.ErrNameTooLong):
		return "its name is too long"
	case strings.Contains(written, "://"):
		return "it must not start with a scheme"
	case strings.ContainsAny(written, " \t\r\n"):
		return "it has a space or a line break"
	case strings.HasSuffix(name, ":"):
		return "its tag is empty"
	case strings.HasPrefix(name, ":") || strings.HasPrefix(name, "/") || strings.Contains(name, "//"):
		return "a part of its name is empty"
	case parses(strings.ToLower(written)):
		return "only its tag may have capitals"
	case hasDigest && parses(name) && !strings.Contains(digest, "/"):
		return "its digest is not sha256: and 64 hexadecimal digits"
	default:
		return "it has a character that is not allowed there"
	}
}
