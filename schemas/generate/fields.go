package generate

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trellis/trellis/apis/component"
)

// PitfallPrefix starts each paragraph of a description that is a pitfall.
const PitfallPrefix = "Pitfall: "

func (g *generator) forField(holder reflect.Type, member reflect.StructField, parentSince int) *schema {
	name := holder.Name() + "." + member.Name
	isKubernetes := strings.HasPrefix(holder.PkgPath(), "k8s.io/")
	var known Field
	if isKubernetes {
		known = kubernetesFields()[name]
	} else {
		known.Comment = g.comment(holder, member.Name)
	}
	tag := g.Fields[name].Tag + " " + known.Tag + " " + member.Tag
	since := max(parentSince, component.Since(tag))
	s := g.forType(member.Type, max(since, component.ParseRelease(tag.Get("fieldsSince"))))
	if slices.Contains(strings.Split(tag.Get("json"), ",")[1:], "string") && isScalar(s) {
		s = &schema{Type: orNull("string")}
	}
	s.Description, s.DefaultText = describe(member.Name, cmp.Or(g.Fields[name].Comment, known.Comment))
	s.Undocumented = isKubernetes && s.Description == ""
	s.since = since
	s.MistakenAs = tag.Get("mistakenAs")
	if !s.Undocumented {
		s.Since = g.Origin
	}
	if !s.Undocumented && since > 0 {
		s.Since = component.ReleaseName(since)
	}
	if until := component.Until(tag); until > 0 {
		s.Removal = "It " + component.RemovedField{Release: until + 1}.Explanation(g.kind.Product) + "."
	}
	restrict(s, tag)
	return s
}

func isScalar(s *schema) bool {
	return len(s.Type) > 0 && s.Type[0] != "object" && s.Type[0] != "array"
}

// restrict applies the tags to a value, or to each value of a list or map.
func restrict(s *schema, tag reflect.StructTag) {
	if values, isMap := s.AdditionalProperties.(*schema); isMap || s.Items != nil {
		restrict(cmp.Or(s.Items, values), tag)
		return
	}
	isNumber := isScalar(s) && (s.Type[0] == "integer" || s.Type[0] == "number")
	least, most := tag.Get("minimum"), tag.Get("maximum")
	// JSON Schema cannot bound a duration or a quantity.
	if isNumber && (least == "" || json.Valid([]byte(least))) && (most == "" || json.Valid([]byte(most))) {
		s.Minimum, s.Maximum = cmp.Or(json.Number(least), s.Minimum), json.Number(most)
	}
	if tag.Get("enum") == "" {
		return
	}
	for choice := range strings.SplitSeq(tag.Get("enum"), ",") {
		if isNumber {
			s.Enum = append(s.Enum, json.Number(choice))
		} else {
			s.Enum = append(s.Enum, choice)
		}
	}
	// Both ask for the default, and programs that write a configuration use the first.
	s.Enum = append(s.Enum, "", nil)
}

func (g *generator) comment(typ reflect.Type, member string) string {
	if g.Comment == nil {
		return ""
	}
	text, err := g.Comment(typ, member)
	g.err = cmp.Or(g.err, err)
	return text
}

// describe turns "Port is the port to listen on." into "The port to listen on.", followed by the pitfalls.
func describe(name, comment string) (description, defaultText string) {
	var meaning []string
	pitfalls := ""
	for paragraph := range strings.SplitSeq(comment, "\n\n") {
		lines := slices.DeleteFunc(strings.Split(paragraph, "\n"), func(line string) bool {
			return strings.HasPrefix(line, "+") // A marker for code generators.
		})
		paragraph = strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
		if text, found := strings.CutPrefix(paragraph, "Default: "); found {
			defaultText = text
		} else if strings.HasPrefix(paragraph, PitfallPrefix) {
			pitfalls += "\n\n" + paragraph
		} else if text, found := strings.CutPrefix(paragraph, name+" "); found {
			meaning = append(meaning, capitalised(strings.TrimPrefix(text, "is ")))
		} else if paragraph != "" {
			meaning = append(meaning, paragraph)
		}
	}
	return strings.Join(meaning, " ") + pitfalls, defaultText
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
