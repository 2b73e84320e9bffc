package manifest

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// validator gathers the problems of one object.
type validator struct {
	minor    int
	problems []Problem
}

// place is a field's path. Unlike a field.Path it stays on the stack, so a valid field costs no allocation.
type place struct {
	parent *place
	name   string
	// index is that of a list item, or one of the two constants below.
	index int
}

const (
	structField = -1
	mapKey      = -2
)

func top(name string) *place              { return &place{nil, name, structField} }
func (p *place) child(name string) *place { return &place{p, name, structField} }
func (p *place) key(key string) *place    { return &place{p, key, mapKey} }
func (p *place) item(index int) *place    { return &place{p, "", index} }

// spell copies the names, because keeping one would move every place to the heap.
func (p *place) spell(text []byte) []byte {
	if p.parent != nil {
		text = p.parent.spell(text)
	}
	switch {
	case p.index == mapKey:
		return append(append(append(text, '['), p.name...), ']')
	case p.index != structField:
		return append(strconv.AppendInt(append(text, '['), int64(p.index), 10), ']')
	case p.parent != nil:
		text = append(text, '.')
	}
	return append(text, p.name...)
}

// add returns the new problem, which may be amended until the next one is added.
func (v *validator) add(err *field.Error) *Problem {
	v.problems = append(v.problems, Problem{Err: err})
	return &v.problems[len(v.problems)-1]
}

func (v *validator) report(kind field.ErrorType, p *place, value any, detail string) *Problem {
	if value == nil {
		value = field.OmitValueType{}
	}
	return v.add(&field.Error{Type: kind, Field: string(p.spell(nil)), BadValue: value, Detail: detail})
}

// invalid takes a nil value for one that is too big or too private to show.
func (v *validator) invalid(p *place, value any, detail string) *Problem {
	return v.report(field.ErrorTypeInvalid, p, value, detail)
}

func (v *validator) invalidEntry(p *place, key, detail string) *Problem {
	problem := v.invalid(p, key, detail)
	problem.Err.Origin = OriginEntry
	return problem
}

func (v *validator) missing(p *place, detail string) *Problem {
	return v.report(field.ErrorTypeRequired, p, nil, detail)
}

// require reports a field that is not present, and returns present.
func (v *validator) require(p *place, present bool) bool {
	if !present {
		v.missing(p, "is required")
	}
	return present
}

// forbid reports a field that is present, and otherwise returns nil. The condition completes "may not be set".
func (v *validator) forbid(p *place, present bool, condition string) *Problem {
	if !present {
		return nil
	}
	return v.report(field.ErrorTypeForbidden, p, nil, "may not be set "+condition)
}

// text checks a required string.
func (v *validator) text(p *place, value string, check format) bool {
	return v.require(p, value != "") && v.textIfSet(p, value, check)
}

// textIfSet checks a string that may be empty.
func (v *validator) textIfSet(p *place, value string, check format) bool {
	if value == "" {
		return true
	}
	complaint := check(value)
	if complaint != "" {
		v.invalid(p, value, complaint)
	}
	return complaint == ""
}

// textIfPresent checks a string that may be left out, but not be empty.
func (v *validator) textIfPresent(p *place, value *string, check format) {
	if value != nil && *value == "" {
		v.invalid(p, nil, "must be left out rather than empty")
	} else if value != nil {
		v.text(p, *value, check)
	}
}

func (v *validator) texts(p *place, values []string, check format) {
	for i, value := range values {
		v.text(p.item(i), value, check)
	}
}

func (v *validator) atMostItems(p *place, count, most int) bool {
	if count > most {
		v.report(field.ErrorTypeTooMany, p, nil, fmt.Sprintf("may have at most %d items", most))
	}
	return count <= most
}

// oneOf checks a required enumeration.
func oneOf[T ~string](v *validator, p *place, value T, allowed ...string) bool {
	switch {
	case slices.Contains(allowed, string(value)):
		return true
	case value == "":
		v.missing(p, "is required, and must be "+alternatives(allowed))
	default:
		v.report(field.ErrorTypeNotSupported, p, string(value), "must be "+alternatives(allowed))
	}
	return false
}

// oneOfIfSet checks an enumeration that has a default.
func oneOfIfSet[T ~string](v *validator, p *place, value T, allowed ...string) bool {
	return value == "" || oneOf(v, p, value, allowed...)
}

// oneOfIfPresent checks an enumeration that may be left out, but not be empty.
func oneOfIfPresent[T ~string](v *validator, p *place, value *T, allowed ...string) bool {
	return value == nil || oneOf(v, p, *value, allowed...)
}

func alternatives(names []string) string {
	return enumerate(names, " or ")
}

// enumerate joins the names with commas, and the last two with the conjunction.
func enumerate(names []string, conjunction string) string {
	last := len(names) - 1
	if last == 0 {
		return strings.Clone(names[0])
	}
	return strings.Join(names[:last], ", ") + conjunction + names[last]
}

type integer interface{ int32 | int64 }

func atLeast[T integer](v *validator, p *place, value, least T) bool {
	if value < least {
		v.invalid(p, value, fmt.Sprintf("must be at least %d", least))
	}
	return value >= least
}

func atLeastIfSet[T integer](v *validator, p *place, value *T, least T) bool {
	return value == nil || atLeast(v, p, *value, least)
}

func between[T integer](v *validator, p *place, value, least, most T) bool {
	within := least <= value && value <= most
	if !within {
		v.invalid(p, value, fmt.Sprintf("must be between %d and %d", least, most))
	}
	return within
}

func betweenIfSet[T integer](v *validator, p *place, value *T, least, most T) bool {
	return value == nil || between(v, p, *value, least, most)
}

// set finds repeats.
type set[T comparable] map[T]struct{}

// add reports whether the value is new.
func (s set[T]) add(value T) bool {
	before := len(s)
	s[value] = struct{}{}
	return len(s) > before
}

func (s set[T]) has(value T) bool {
	_, found := s[value]
	return found
}

func (v *validator) duplicate(p *place, value any) {
	v.report(field.ErrorTypeDuplicate, p, value, "must be unique")
}

// uniqueText checks a required string that names an item of a list.
func (v *validator) uniqueText(p *place, value string, check format, seen set[string]) {
	if isNew := seen.add(value); v.text(p, value, check) && !isNew {
		v.duplicate(p, value)
	}
}

// atMostOne checks a pointer to a struct whose fields are all pointers and exclude each other,
// and counts those that are set.
func (v *validator) atMostOne(p *place, union any) (count int) {
	members := reflect.ValueOf(union).Elem()
	first := 0
	for i := range members.NumField() {
		if members.Field(i).IsNil() {
			continue
		}
		count++
		if count == 1 {
			first = i
			continue
		}
		chosen := jsonName(members.Type().Field(first))
		v.forbid(p.child(jsonName(members.Type().Field(i))), true, "together with "+chosen).restsOn(chosen)
	}
	return count
}

// exactlyOne is atMostOne for a choice that has to be made. The examples are for the message.
func (v *validator) exactlyOne(p *place, union any, examples ...string) {
	if v.atMostOne(p, union) == 0 {
		v.missing(p, "needs one of "+enumerate(examples, " and ")).restsOn(examples...)
	}
}

func jsonName(member reflect.StructField) string {
	name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
	return name
}

func isTrue(flag *bool) bool {
	return flag != nil && *flag
}

func isFalse(flag *bool) bool {
	return flag != nil && !*flag
}

func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
