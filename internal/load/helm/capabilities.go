package helm

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/load/render"
)

// newestPatch stands for the newest patch of a minor release, whichever that is.
const newestPatch = 99

var (
	apiGroup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([a-z0-9-]+(?:\.[a-z0-9-]+)+)/(?:v\d|%s)`)
	})
	printedKubeVersion = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\{\{-?\s*[\w$.]*\.Capabilities\.KubeVersion)(\s*-?\}\})`)
	})
)

func kubeVersion(target render.Target) string {
	patch := newestPatch
	if target.KubernetesPatch != nil {
		patch = *target.KubernetesPatch
	}
	return fmt.Sprintf("1.%d.%d", cmp.Or(target.KubernetesMinor, kinds.Newest), patch)
}

// servedAPIs lists what a cluster with default settings serves and the further APIs, with and without the kind.
func servedAPIs(minor int, further []string) []string {
	var apis []string
	for kind := range kinds.All() {
		if kind.ServedIn(cmp.Or(minor, kinds.Newest)) && isOnByDefault(kind.APIVersion) {
			apis = append(apis, kind.APIVersion, kind.APIVersion+"/"+kind.Name)
		}
	}
	for _, api := range further {
		// The flag is a line of CSV, and no real API has these.
		if api == "" || strings.ContainsAny(api, ",\"\r\n\x00") {
			continue
		}
		apis = append(apis, api)
		if strings.Count(api, "/") == 2 {
			apis = append(apis, path.Dir(api))
		}
	}
	slices.Sort(apis)
	return slices.Compact(apis)
}

// isOnByDefault knows of one beta that a default cluster serves, because it took over from an older one that was on.
func isOnByDefault(apiVersion string) bool {
	version := path.Base(apiVersion)
	return !strings.Contains(version, "alpha") && !strings.Contains(version, "beta") ||
		apiVersion == "flowcontrol.apiserver.k8s.io/v1beta3"
}

// askedAPIs reports whether the release looks at the cluster's APIs, and which groups that are not built in it names.
func (r *rendering) askedAPIs() (asks bool, groups []string) {
	scan := func(text []byte) {
		// The second spelling is that of the helpers in common library charts.
		if !bytes.Contains(text, []byte("APIVersions")) && !bytes.Contains(text, []byte(".apiVersions.")) {
			return
		}
		asks = true
		for _, match := range apiGroup().FindAllSubmatch(text, -1) {
			if group := string(match[1]); !kinds.BuiltInGroup(group) {
				groups = append(groups, group)
			}
		}
	}
	for _, template := range r.renderedTemplates() {
		scan(template.text())
	}
	// Values may be templates too.
	for _, text := range r.values.texts(func(layer) bool { return true }) {
		if strings.Contains(text, "{{") {
			scan([]byte(text))
		}
	}
	slices.Sort(groups)
	return asks, slices.Compact(groups)
}

// keepKubeVersionPrintable makes up for the preamble, after which KubeVersion is a map that has no text of its own.
func keepKubeVersionPrintable(t template) {
	if bytes.Contains(t.text(), []byte("KubeVersion")) && printedKubeVersion().Match(t.text()) {
		t.chart.edits[t.inside] = printedKubeVersion().ReplaceAll(t.text(), []byte("$1.String$2"))
	}
}
