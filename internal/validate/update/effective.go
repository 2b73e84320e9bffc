package update

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

// Effective returns an object as Kubernetes 1.minor would store it: with its defaults, without the nulls and empty
// values that mean nothing, with one spelling for each quantity, and with a Secret's stringData in its data.
// What cannot be read stays as written, and what the cluster assigns is not made up.
// An object that is not built in only loses its nulls.
func Effective(root *tree.Node, minor int) *tree.Node {
	if root == nil {
		return nil
	}
	return normaliser{minor: minor}.object(root)
}

// goTypeOf returns nil unless a linked type describes the object.
func goTypeOf(root *tree.Node, minor int) reflect.Type {
	kind := kinds.Lookup(root.Get("apiVersion").Str(), root.Get("kind").Str())
	if kind == nil || !kind.ServedIn(minor) && !kind.SameSchema {
		return nil
	}
	return reflect.TypeOf(kind.New())
}

// normaliser goes through a tree beside its Go type. It changes only copies.
type normaliser struct {
	minor int
	// dropsGated also drops the fields whose feature gates are off by default.
	dropsGated bool
}

func (n normaliser) object(root *tree.Node) *tree.Node {
	typ := goTypeOf(root, n.minor)
	if typ == nil {
		return new(withoutNulls(*root))
	}
	// Only a Node is created with the status that its manifest has.
	if typ != reflect.TypeFor[*corev1.Node]() {
		root = root.Without("status")
	}
	return new(n.value(*root, typ))
}

func (n normaliser) value(node tree.Node, typ reflect.Type) tree.Node {
	switch kind := typ.Kind(); {
	case kind == reflect.Pointer:
		return n.value(node, typ.Elem())
	case typ == reflect.TypeFor[resource.Quantity]():
		return canonicalQuantity(node, resource.Nano)
	case typ == reflect.TypeFor[[]byte]():
		return canonicalBytes(node)
	case typ == reflect.TypeFor[corev1.ResourceList]() && node.Kind == tree.Map:
		return withEach(node, func(entry tree.Node) tree.Node { return canonicalQuantity(entry, resource.Milli) })
	case typ == reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrArray](),
		typ == reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrBool]():
		return n.value(node, reflect.TypeFor[apiextensionsv1.JSONSchemaProps]())
	case typ == reflect.TypeFor[apiextensionsv1.JSON](), typ == reflect.TypeFor[runtime.RawExtension]():
		// In free-form data, a null may mean something.
	case kind == reflect.Struct && (node.Kind == tree.Map || node.Kind == tree.Null):
		// Only a list's item can be null here.
		node.Kind = tree.Map
		return n.structure(node, typ)
	case kind == reflect.Slice && node.Kind == tree.List, kind == reflect.Map && node.Kind == tree.Map:
		return withEach(node, func(child tree.Node) tree.Node { return n.value(child, typ.Elem()) })
	case kind == reflect.String && node.Kind == tree.Null:
		node.Kind = tree.String
		node.Text = ""
	}
	return node
}

// structure drops twice: a default replaces an empty value, and a struct may be empty only once its fields are gone.
func (n normaliser) structure(node tree.Node, typ reflect.Type) tree.Node {
	meansNothing := func(entry tree.Node) bool {
		return entry.Kind == tree.Null || isZero(&entry, decode.FieldType(typ, entry.Key, n.minor)) ||
			n.dropsGated && n.minor < keptSince(typ.Name(), entry.Key)
	}
	node.Children = slices.DeleteFunc(slices.Clone(node.Children), meansNothing)
	fields{&node}.fillDefaults(typ, n.minor)
	if n.dropsGated && n.minor < anyRestartPolicySince && typ == reflect.TypeFor[corev1.PodSpec]() {
		for _, container := range (fields{&node}).items("containers") {
			container.remove("restartPolicy")
		}
	}
	for i, entry := range node.Children {
		if fieldType := decode.FieldType(typ, entry.Key, n.minor); fieldType != nil {
			node.Children[i] = n.value(entry, fieldType)
		}
	}
	node.Children = slices.DeleteFunc(node.Children, meansNothing)
	return node
}

// isZero reports whether the server cannot tell the value from a missing one. Behind a pointer it always can.
func isZero(node *tree.Node, typ reflect.Type) bool {
	if typ == nil || len(node.Children) > 0 {
		return false
	}
	switch typ {
	case reflect.TypeFor[intstr.IntOrString]():
		return node.Kind == tree.Int && node.Text == "0"
	case reflect.TypeFor[resource.Quantity]():
		return node.Text == "0"
	}
	switch typ.Kind() {
	case reflect.String:
		return node.Kind == tree.String && node.Text == ""
	case reflect.Bool:
		return node.Kind == tree.Bool && !node.True()
	case reflect.Int, reflect.Int32, reflect.Int64:
		return node.Kind == tree.Int && node.Text == "0"
	case reflect.Slice:
		return node.Kind == tree.List || typ.Elem().Kind() == reflect.Uint8 && node.Kind == tree.String && node.Text == ""
	case reflect.Map, reflect.Struct:
		return node.Kind == tree.Map
	default:
		return false
	}
}

func withEach(node tree.Node, changed func(tree.Node) tree.Node) tree.Node {
	node.Children = slices.Clone(node.Children)
	for i, child := range node.Children {
		node.Children[i] = changed(child)
	}
	return node
}

func withoutNulls(node tree.Node) tree.Node {
	node = withEach(node, withoutNulls)
	if node.Kind == tree.Map {
		node.Children = slices.DeleteFunc(node.Children, func(entry tree.Node) bool { return entry.Kind == tree.Null })
	}
	return node
}

func quantityOf(node *tree.Node) (_ resource.Quantity, isOne bool) {
	var quantity resource.Quantity
	isOne = node != nil && len(decode.Into(node, &quantity)) == 0
	return quantity, isOne
}

// canonicalQuantity takes the shorter of the decimal and the binary spelling, so that equal amounts have equal texts.
func canonicalQuantity(node tree.Node, precision resource.Scale) tree.Node {
	quantity, isOne := quantityOf(&node)
	if !isOne {
		return node
	}
	quantity.RoundUp(precision)
	spelling := resource.NewDecimalQuantity(*quantity.AsDec(), resource.DecimalSI).String()
	binary := resource.NewDecimalQuantity(*quantity.AsDec(), resource.BinarySI).String()
	if strings.HasSuffix(binary, "i") && len(binary) <= len(spelling) {
		spelling = binary
	}
	// Past the largest suffix, the library's text has another value.
	if same, err := resource.ParseQuantity(spelling); err == nil && same.Equal(quantity) {
		node.Kind = tree.String
		node.Text = spelling
	}
	return node
}

// canonicalBytes undoes the line breaks that base64 may have.
func canonicalBytes(node tree.Node) tree.Node {
	var content []byte
	if len(decode.Into(&node, &content)) == 0 {
		node.Kind = tree.String
		node.Text = base64.StdEncoding.EncodeToString(content)
		node.Children = nil
	}
	return node
}
