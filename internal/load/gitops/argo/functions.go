package argo

import (
	"fmt"
	"reflect"
	"strings"
	"text/template"

	sprig "github.com/go-task/slim-sprig/v3"
	"sigs.k8s.io/yaml"
)

// stepWork is what any call or write is charged, besides its bytes.
const stepWork = 32

// sprigFunctions are those that depend on nothing but their arguments, and change none of them.
const sprigFunctions = `trim trimAll trimPrefix trimSuffix upper lower title trunc substr contains hasPrefix
	hasSuffix quote squote cat split splitList splitn toString toStrings sortAlpha atoi int int64 float64 add add1 sub
	div mod mul max min default empty coalesce all any compact ternary fromJson toJson toRawJson mustFromJson
	mustToJson b64enc b64dec sha1sum sha256sum adler32sum base dir clean ext isAbs list dict get hasKey pluck pick
	omit dig append prepend first rest last initial reverse uniq without has slice concat kindIs kindOf typeIs typeOf
	regexMatch regexFind regexFindAll regexSplit regexQuoteMeta`

// multiplyingFunctions can return the product of their arguments' sizes.
const multiplyingFunctions = "replace join indent nindent regexReplaceAll regexReplaceAllLiteral"

// meteredFunctions returns what templates may call. Each call is charged before it is made.
func meteredFunctions(charge func(int) error) template.FuncMap {
	functions := template.FuncMap{
		"normalize": normalize, "toYaml": toYAML, "fromYaml": fromYAML[map[string]any], "fromYamlArray": fromYAML[[]any],
		"print": fmt.Sprint, "println": fmt.Sprintln, "printf": fmt.Sprintf,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	}
	all := sprig.TxtFuncMap()
	for name := range strings.FieldsSeq(sprigFunctions) {
		functions[name] = all[name]
	}
	for name, function := range functions {
		functions[name] = metered(function, false, charge)
	}
	for name := range strings.FieldsSeq(multiplyingFunctions) {
		functions[name] = metered(all[name], true, charge)
	}
	return functions
}

func metered(function any, multiplies bool, charge func(int) error) any {
	inner := reflect.ValueOf(function)
	call := inner.Call
	if inner.Type().IsVariadic() {
		call = inner.CallSlice
	}
	pay := func(work int) {
		// The template turns this into its error.
		if err := charge(work); err != nil {
			panic(err)
		}
	}
	return reflect.MakeFunc(inner.Type(), func(arguments []reflect.Value) []reflect.Value {
		pay(stepWork)
		previous := 0
		for _, argument := range arguments {
			size := sizeOf(argument)
			if multiplies && argument.CanInt() {
				size = int(min(max(argument.Int(), 0), mostWork))
			}
			if multiplies {
				pay(previous * size)
			}
			pay(size)
			previous = size
		}
		results := call(arguments)
		pay(sizeOf(results[0]))
		return results
	}).Interface()
}

// sizeOf is about the length of a value in JSON.
func sizeOf(value reflect.Value) int {
	size := 1
	switch value.Kind() {
	case reflect.String:
		size += value.Len()
	case reflect.Interface:
		size += sizeOf(value.Elem())
	case reflect.Slice, reflect.Map:
		for key, item := range value.Seq2() {
			if size += sizeOf(key) + sizeOf(item); size > mostWork {
				break
			}
		}
	default:
	}
	return size
}

// normalize makes a text fit for the name of an object.
func normalize(text string) string {
	const longestName = 253
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, strings.ToLower(text))
	return strings.Trim(name[:min(len(name), longestName)], "-.")
}

func toYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return strings.TrimSuffix(string(text), "\n"), err
}

func fromYAML[Value any](text string) (value Value, err error) {
	err = yaml.Unmarshal([]byte(text), &value)
	return value, err
}
