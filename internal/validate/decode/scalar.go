package decode

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/defaulting/strict"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

func (d *decoder) scalar(node *tree.Node, t *goType, out reflect.Value) bool {
	switch t.shape {
	case text:
		return d.text(node, out)
	case boolean:
		return d.boolean(node, out)
	case integer:
		return d.integer(node, t.typ, out)
	case number:
		return d.number(node, out)
	case binary:
		return d.binary(node, t, out)
	case quantity:
		return d.quantity(node, out)
	case intOrString:
		return d.intOrString(node, out)
	case timestamp:
		return parsed(d, node, out, "a time such as 2025-01-31T12:00:00Z", func(text string) (metav1.Time, error) {
			at, err := time.Parse(time.RFC3339, text)
			return metav1.NewTime(at.Local()), err
		})
	case microTimestamp:
		return parsed(d, node, out, "a time such as 2025-01-31T12:00:00.000000Z",
			func(text string) (metav1.MicroTime, error) {
				at, err := time.Parse(metav1.RFC3339Micro, text)
				return metav1.NewMicroTime(at.Local()), err
			})
	case duration:
		return parsed(d, node, out, "a duration such as 90s or 1h30m", func(text string) (metav1.Duration, error) {
			length, err := time.ParseDuration(text)
			return metav1.Duration{Duration: length}, err
		})
	default:
		if out.IsValid() && json.Unmarshal(node.JSON(), out.Addr().Interface()) != nil {
			d.fail(finding.SchemaInvalid, "is not a value of the field's type", "")
			return false
		}
		return true
	}
}

func store[T any](out reflect.Value, value T) bool {
	if out.IsValid() {
		*out.Addr().Interface().(*T) = value
	}
	return true
}

// parsed reads a string that has a format.
func parsed[T any](d *decoder, node *tree.Node, out reflect.Value, want string, parse func(string) (T, error)) bool {
	if node.Kind != tree.String {
		d.wrongType(node, want, "")
		return false
	}
	value, err := parse(node.Text)
	if err != nil {
		d.fail(finding.SchemaInvalid, "must be "+want, "")
		return false
	}
	return store(out, value)
}

func (d *decoder) text(node *tree.Node, out reflect.Value) bool {
	switch node.Kind {
	case tree.String:
	case tree.Map, tree.List:
		d.wrongType(node, "a string", "")
		return false
	default:
		d.needsQuotes(node, "a string")
	}
	if out.IsValid() {
		out.SetString(node.Text)
	}
	return true
}

func (d *decoder) needsQuotes(node *tree.Node, want string) {
	found := d.wrongType(node, want, "put it in quotes")
	found.Fix = finding.Safe
	found.Edits = []finding.Edit{{Op: finding.Quote, Path: found.Path}}
}

// needsNoQuotes leaves the field off the unread list, since its value is beyond doubt.
func (d *decoder) needsNoQuotes(node *tree.Node, want string) {
	unread := d.report.Unread
	d.wrongType(node, want, "remove the quotes")
	d.report.Unread = unread
}

func (d *decoder) boolean(node *tree.Node, out reflect.Value) bool {
	if node.Kind != tree.Bool {
		if !strings.EqualFold(node.Text, "true") && !strings.EqualFold(node.Text, "false") {
			d.wrongType(node, "a boolean", "write true or false, without quotes")
			return false
		}
		d.needsNoQuotes(node, "a boolean")
	}
	if out.IsValid() {
		out.SetBool(strings.EqualFold(node.Text, "true"))
	}
	return true
}

func (d *decoder) integer(node *tree.Node, typ reflect.Type, out reflect.Value) bool {
	// Base 0 reads a quoted 0644 as YAML would without the quotes.
	value, err := strconv.ParseInt(node.Text, 0, 64)
	unsigned := typ.Kind() == reflect.Uint8
	switch {
	case err != nil && node.Kind == tree.Float:
		d.fail(finding.WrongType, "must be a whole number of at most "+strconv.Itoa(typ.Bits())+" bits", "")
		return false
	case err != nil:
		d.wrongType(node, "an integer", "")
		return false
	case unsigned && (value < 0 || value > math.MaxUint8), !unsigned && typ.OverflowInt(value):
		d.fail(finding.SchemaInvalid, "does not fit an integer of "+strconv.Itoa(typ.Bits())+" bits", "")
		return false
	case node.Kind == tree.String:
		d.needsNoQuotes(node, "an integer")
	}
	switch {
	case !out.IsValid():
	case unsigned:
		out.SetUint(uint64(value))
	default:
		out.SetInt(value)
	}
	return true
}

func (d *decoder) number(node *tree.Node, out reflect.Value) bool {
	value, err := strconv.ParseFloat(node.Text, 64)
	if err != nil {
		d.wrongType(node, "a number", "")
		return false
	}
	if node.Kind == tree.String {
		d.needsNoQuotes(node, "a number")
	}
	if out.IsValid() {
		out.SetFloat(value)
	}
	return true
}

func (d *decoder) binary(node *tree.Node, t *goType, out reflect.Value) bool {
	// encoding/json takes a list of byte values too.
	items := node.Items()
	if node.Kind == tree.List && (len(items) == 0 || items[0].Kind == tree.Int || items[0].Kind == tree.Null) {
		return d.list(node, t, out)
	}
	return parsed(d, node, out, "padded base64 text", base64.StdEncoding.DecodeString)
}

func (d *decoder) intOrString(node *tree.Node, out reflect.Value) bool {
	switch node.Kind {
	case tree.String:
		return store(out, intstr.FromString(node.Text))
	case tree.Int:
		var value int32
		return d.integer(node, reflect.TypeFor[int32](), reflect.ValueOf(&value).Elem()) &&
			store(out, intstr.FromInt32(value))
	default:
		d.wrongType(node, "an integer or a string", "")
		return false
	}
}

func (d *decoder) quantity(node *tree.Node, out reflect.Value) bool {
	const want = "a quantity such as 250m, 2 or 512Mi"
	if node.Kind != tree.String && node.Kind != tree.Int && node.Kind != tree.Float {
		d.wrongType(node, want, "")
		return false
	}
	// The API server trims the text while it is still JSON, where only a space is not escaped.
	written := strings.Trim(node.Text, " ")
	if strict.IsHugeQuantity(written) {
		d.fail(finding.SchemaInvalid, "is far outside the range of a quantity", "")
		return false
	}
	value, err := resource.ParseQuantity(written)
	if err != nil {
		d.fail(finding.SchemaInvalid, "must be "+want,
			"the suffixes are m, k, M, G, T, Ki, Mi, Gi and Ti, with no space and no B")
		return false
	}
	return store(out, value)
}
