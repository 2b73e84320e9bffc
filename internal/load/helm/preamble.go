package helm

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// The preamble is a template that is added to the staged chart. Helm runs the deepest template first, and all
// templates of a chart share one context.
const (
	preambleName = "trellis-preamble"

	// exactCapabilities drops helm's built-in APIs, to which --api-versions only appends. A slice of the list keeps
	// its type, and so its Has method.
	exactCapabilities = `{{- define "trellis.capabilities" }}
  {{- $_ := set .context "Capabilities" .capabilities }}
  {{- range .context.Subcharts }}
    {{- template "trellis.capabilities" dict "context" . "capabilities" $.capabilities }}
  {{- end }}
{{- end }}
{{- with .Capabilities }}
  {{- $apis := slice .APIVersions (sub (len .APIVersions) %d) }}
  {{- $version := dict "Version" .KubeVersion.Version "Major" .KubeVersion.Major "Minor" .KubeVersion.Minor }}
  {{- $_ := set $version "GitVersion" .KubeVersion.GitVersion }}
  {{- $_ := set $version "String" .KubeVersion.String }}
  {{- $exact := dict "APIVersions" $apis "KubeVersion" $version "HelmVersion" .HelmVersion }}
  {{- template "trellis.capabilities" dict "context" $ "capabilities" $exact }}
{{- end }}
`

	// printValues has helm say what it has made of all layers, which differs between its versions.
	printValues = "values: {{ toJson .Values | b64enc | quote }}\n"
)

// addPreamble gives the chart a preamble, if it needs one.
func (r *rendering) addPreamble(asksForAPIs bool) {
	text := ""
	depth := 0
	for _, template := range r.renderedTemplates() {
		depth = max(depth, strings.Count(template.inside, "/"))
		if asksForAPIs {
			keepKubeVersionPrintable(template)
		}
	}
	if asksForAPIs {
		text += fmt.Sprintf(exactCapabilities, len(r.apis))
	}
	if slices.ContainsFunc(r.parts, (*part).hasSchema) {
		text += printValues
	}
	if text != "" {
		// The last part is the deepest, and each level adds "charts" and a name.
		depth += 2 * len(r.parts[len(r.parts)-1].prefix)
		r.root.chart.edits["templates/"+strings.Repeat("z/", depth)+preambleName] = []byte(text)
	}
}

// printedValues reads the output of the preamble.
func printedValues(output *tree.Node) *tree.Node {
	text, err := base64.StdEncoding.DecodeString(output.Get("values").Str())
	if err != nil {
		return nil
	}
	docs, err := tree.ParseAll(text)
	if err != nil {
		return nil
	}
	return render.First(docs).Root
}
