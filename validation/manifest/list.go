package manifest

import (
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// list checks the items of a list, and leaves any other object alone.
func (v *validator) list(obj runtime.Object) {
	if !meta.IsListType(obj) {
		return
	}
	items, err := meta.ExtractList(obj)
	if err != nil {
		v.add(field.InternalError(field.NewPath("items"), err))
		return
	}
	for i, item := range items {
		path := field.NewPath("items").Index(i)
		if isNil(item) {
			v.add(field.Required(path, "must be an object"))
			continue
		}
		inner := validator{minor: v.minor}
		inner.object(item)
		for _, problem := range inner.problems {
			problem.Err.Field = fieldBelow(path, problem.Err.Field)
		}
		v.problems = append(v.problems, inner.problems...)
	}
}

func fieldBelow(item *field.Path, name string) string {
	if name == "" {
		return item.String()
	}
	return item.Child(name).String()
}
