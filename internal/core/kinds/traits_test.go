package kinds

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRowsAreComplete(t *testing.T) {
	for row := range AllTraits() {
		assert.NotEmpty(t, row.Groups, row.Name)
		for _, group := range row.Groups {
			assert.Same(t, row, TraitsOf(group, row.Name), "%s has two rows", row.Name)
		}
		if row.Pods != nil {
			assert.NotEqual(t, NoPods, row.Pods.Count, row.Name)
			assert.Equal(t, row.Pods.Count == Scaled, row.Pods.Update != nil, row.Name)
			assert.Equal(t, BuiltInGroup(row.Groups[0]), row.Pods.Typed != nil, row.Name)
		}
	}
}

func TestEveryVersionOfAKindHasItsTraits(t *testing.T) {
	for row := range AllTraits() {
		for kind := range Named(row.Name) {
			assert.Equal(t, row.Name, TraitsOf(kind.Group(), kind.Name).Name, kind.APIVersion)
		}
	}
}

func TestTypedPartsAreFoundInTheKindsOwnType(t *testing.T) {
	for kind := range All() {
		row := TraitsOf(kind.Group(), kind.Name)
		object := kind.New()
		if object == nil {
			continue
		}
		if row.Pods != nil {
			// A ReplicationController's template is optional, and so missing from an empty one.
			template := reflect.ValueOf(object).Elem().FieldByName("Spec").FieldByName("Template")
			if template.Kind() == reflect.Pointer {
				template.Set(reflect.New(template.Type().Elem()))
			}
			assert.NotNil(t, row.Pods.Typed(object).Template, "%s %s", kind.APIVersion, kind.Name)
			assert.Nil(t, row.Pods.Typed(nil).Template, kind.Name)
		}
		if row.Selects != nil {
			selector, selects := row.Selects.Typed(object)
			assert.True(t, selects || selector != nil, "%s %s", kind.APIVersion, kind.Name)
		}
	}
}
