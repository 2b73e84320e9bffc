package redact

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// Masker hides the secrets of objects that are shown whole. Unlike an excerpt, such an object is of no use without its
// values, so a value is shown unless its place, its name or its form says that it may be a secret.
type Masker struct {
	// repeated hides the credentials of any object in the values of all, and given what a renderer knows to be secret.
	repeated, given *strings.Replacer
	// names are those that the objects show anyway, and their words.
	names map[string]bool
	// isForReading says that a masked object need not stay valid.
	isForReading bool
}

// Hidden is what stands in for a secret.
const Hidden = placeholder

// NewMasker learns the credentials in the objects, since a chart may copy one to where nothing betrays it.
func NewMasker(objects []*tree.Node) Masker {
	var credentials []string
	names := map[string]bool{}
	var learn func(value *tree.Node, r role)
	learn = func(value *tree.Node, r role) {
		switch {
		case r.isName():
			names[value.Text] = true
			for word := range strings.FieldsFuncSeq(value.Text, isSeparator) {
				names[word] = true
			}
		case r.hides(value) && namesCredential(r.key) && len(value.Text) >= shortestValue:
			credentials = append(credentials, value.Text)
		default:
			roots, _ := embeddedIn(value.Text) // Other text has no keys to go by.
			for _, root := range roots {
				eachScalar(root, role{}, learn)
			}
		}
	}
	for _, object := range objects {
		eachScalar(object, role{}, learn)
	}
	credentials = slices.DeleteFunc(credentials, func(text string) bool {
		decoded, _ := base64.StdEncoding.DecodeString(text) // Other text is judged as it is.
		return names[text] || names[string(decoded)] && len(decoded) > 0
	})
	return Masker{repeated: replacerOf(credentials), given: replacerOf(nil), names: names}
}

// Knowing returns a masker that also hides these texts, wherever they stand.
func (m Masker) Knowing(secrets []string) Masker {
	all := slices.Clone(secrets)
	for _, secret := range secrets {
		all = append(all, base64.StdEncoding.EncodeToString([]byte(secret)))
	}
	m.given = replacerOf(all)
	return m
}

// ForReading returns a masker that writes [Hidden] also where the API server would want base64 or JSON.
func (m Masker) ForReading() Masker {
	m.isForReading = true
	return m
}

// Name returns the name of a file, a folder or an object as it may be shown.
func (m Masker) Name(text string) string {
	return maskCredentials(m.given.Replace(text))
}

// Object returns a masked copy. The data of a Secret stays valid.
func (m Masker) Object(root *tree.Node) *tree.Node {
	return new(m.mask(root, role{}))
}

func (m Masker) mask(node *tree.Node, r role) tree.Node {
	masked := *node
	if node.Kind < tree.List {
		if text := m.scalar(node, r); text != node.Text {
			masked.Kind = tree.String
			masked.Text = text
		}
		return masked
	}
	masked.Children = make([]tree.Node, len(node.Children))
	for i := range node.Children {
		child := m.mask(&node.Children[i], r.enter(node, i))
		if key := m.key(&node.Children[i], r); key != child.Key {
			// The number keeps two hidden keys apart.
			child.Key = key + strconv.Itoa(i)
		}
		masked.Children[i] = child
	}
	return masked
}

// key hides a value that a slip has made part of a key, as in {password:abc}.
func (m Masker) key(entry *tree.Node, holder role) string {
	isSlip := entry.Kind == tree.Null || holder.secrecy == ofSecret
	if at := strings.IndexAny(entry.Key, ":="); at >= 0 && isSlip {
		return entry.Key[:at+1] + placeholder
	}
	if entry.Kind == tree.Null {
		return maskRandomWords(m.Name(entry.Key))
	}
	return m.Name(entry.Key)
}

func (m Masker) scalar(value *tree.Node, r role) string {
	switch {
	case r.secrecy != ofSecret && !r.isFree && strings.HasSuffix(r.key, "Secret") && m.names[value.Text]:
		return m.Name(value.Text)
	case m.isForReading && r.hides(value):
		return placeholder
	case r.hides(value):
		return r.standIn()
	case value.Kind == tree.Null || value.Kind == tree.Bool:
		return value.Text
	case r.isName():
		return m.Name(value.Text)
	}
	text := maskEmbedded(value.Text)
	text = m.repeated.Replace(m.given.Replace(text))
	if value.Kind != tree.String {
		return text
	}
	return maskRandomWords(maskCredentials(text))
}

// embeddedIn returns the maps and lists of YAML or JSON that stands in a string, such as a patch or a chart's values.
func embeddedIn(text string) (roots []*tree.Node, err error) {
	if !strings.Contains(text, ":") || !strings.ContainsAny(text, "\n{") {
		return nil, nil
	}
	docs, err := tree.ParseAll([]byte(text))
	for _, doc := range docs {
		if doc.Root.Is(tree.Map) || doc.Root.Is(tree.List) {
			roots = append(roots, doc.Root)
		}
	}
	return roots, err
}

// maskEmbedded hides the secrets in such a string, and leaves the rest as it is written.
func maskEmbedded(text string) string {
	roots, err := embeddedIn(text)
	if err != nil && holdsSecretData().MatchString(text) {
		return placeholder
	}
	var secrets []string
	for _, root := range roots {
		eachScalar(root, role{}, func(value *tree.Node, r role) {
			if r.hides(value) || maskEmbedded(value.Text) != value.Text {
				secrets = append(secrets, strings.Split(value.Text, "\n")...)
			}
		})
	}
	if len(secrets) == 0 {
		return text
	}
	hide := replacerOf(secrets)
	masked := hide.Replace(text)
	// A secret that is folded or escaped is not found by its text.
	roots, err = embeddedIn(masked)
	isLeft := func(text string) bool { return hide.Replace(text) != text }
	hasOneLeft := func(root *tree.Node) bool { return slices.ContainsFunc(root.Texts(), isLeft) }
	if err != nil || slices.ContainsFunc(roots, hasOneLeft) {
		return placeholder
	}
	return masked
}

func eachScalar(node *tree.Node, r role, visit func(*tree.Node, role)) {
	if node.Kind < tree.List {
		visit(node, r)
	}
	for i := range node.Children {
		eachScalar(&node.Children[i], r.enter(node, i), visit)
	}
}
