// Package strict runs Kubernetes' JSON decoder so that one call names every part that the decoder would refuse or
// ignore. On its own that decoder stops at the first bad value, does not say where a bad duration or quantity is,
// and lists at most 100 unknown keys.
package strict

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"
)

// Unmarshal stores a JSON object in what target points to, by the rules of encoding/json but with case-sensitive
// keys. Of a repeated key the last value counts.
//
// It leaves out and lists each value that cannot be read, as [field.ErrorTypeTypeInvalid], and each unknown key,
// as [field.ErrorTypeNotFound]. No entry quotes a value. With an error, the target is of no use.
func Unmarshal(data []byte, target any) (leftOut field.ErrorList, err error) {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return nil, errors.New("the target must be a pointer that is not nil")
	}
	if !json.Valid(data) {
		return nil, errors.New("the text is not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // A float64 would round large integers.
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		return nil, errors.New("the text is not a JSON object")
	}
	var p pruner
	// Most texts are sound, and one try of the whole is much faster than one of each key.
	if typ := pointee(pointer.Type()); hasEntries(typ) && (mayHoldHugeQuantity(object) || try(object, typ) != accepted) {
		p.pruneEntries(object, typ, nil)
	}
	readable, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	return p.leftOut, kjson.UnmarshalCaseSensitivePreserveInts(readable, target)
}
