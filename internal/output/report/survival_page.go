package report

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
)

//go:embed page
var pageFiles embed.FS

// page is what the template shows. The user's texts in it have been through Printable, so that none can turn the
// direction of the text round it; the template escapes them.
type page struct {
	Style  template.CSS
	Script template.JS
	Policy string

	Outline, Assumption, Incompleteness string
	Problems                            []inputProblem
	Scenarios                           []pageScenario
	Clusters                            []string
	Groups                              []*pageGroup
	Unjudged                            []pageUnjudged
	// Workloads are read by the script, which draws the chosen one.
	Workloads []pageWorkload
}

type pageScenario struct {
	Name, Title string
	Survivors   int
	Shares      []pageShare
}

// pageShare is a stretch of a scenario's bar, which is as long as there are workloads.
type pageShare struct {
	verdictCount
	Start int
}

type pageGroup struct {
	Cluster, Namespace string
	Rows               []*pageWorkload
}

type pageUnjudged struct {
	Name, Why, Source string
	IsAsleep          bool
}

type pageWorkload struct {
	Index     int              `json:"-"`
	Via       string           `json:"via"`
	Kind      string           `json:"kind"`
	Name      string           `json:"name"`
	Namespace string           `json:"namespace"`
	Cluster   string           `json:"cluster"`
	Source    string           `json:"source"`
	Lines     []pageLine       `json:"lines,omitempty"`
	Replicas  int              `json:"replicas"`
	Pending   int              `json:"pending"`
	Waiting   string           `json:"waiting,omitempty"`
	Zones     []string         `json:"zones"`
	Topology  string           `json:"topology,omitempty"`
	Outcomes  []result.Outcome `json:"outcomes"`
}

type pageLine struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

func writeSurvivalPage(w io.Writer, s *Survival) error {
	layout, layoutErr := template.ParseFS(pageFiles, "page/survival.html")
	style, styleErr := pageAsset("survival.css")
	script, scriptErr := pageAsset("placement.js", "survival.js")
	if err := errors.Join(layoutErr, styleErr, scriptErr); err != nil {
		return err
	}
	p := pageOf(s)
	p.Style, p.Script = template.CSS(style), template.JS(script)
	p.Policy = "default-src 'none'; style-src " + hashSource(style) + "; script-src " + hashSource(script) +
		"; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
	return layout.Execute(w, p)
}

// pageAsset joins some files, with the line ends that a browser hashes whatever git has checked out.
func pageAsset(names ...string) (joined string, _ error) {
	for _, name := range names {
		text, err := pageFiles.ReadFile("page/" + name)
		if err != nil {
			return "", err
		}
		joined += "\n" + strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return joined, nil
}

// hashSource lets a Content-Security-Policy allow exactly this text.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func pageOf(s *Survival) *page {
	p := &page{
		Outline: s.outline(), Assumption: Printable(s.assumption()), Incompleteness: s.incompleteness(),
		Problems: s.inputProblems(), Workloads: make([]pageWorkload, len(s.Workloads)),
	}
	for i, name := range result.ScenarioNames() {
		p.Scenarios = append(p.Scenarios, pageScenarioOf(name, s.totals(i)))
	}
	for i := range s.Workloads {
		p.Workloads[i] = pageWorkloadOf(&s.Workloads[i], s.Topology)
		p.Workloads[i].Index = i
	}
	p.Groups = pageGroupsOf(p.Workloads)
	for _, group := range p.Groups {
		p.Clusters = append(p.Clusters, group.Cluster)
	}
	p.Clusters = slices.Compact(p.Clusters)
	for i := range s.Unjudged {
		u := &s.Unjudged[i]
		p.Unjudged = append(p.Unjudged, pageUnjudged{
			Name: Printable(workloadName(&u.Located)), Why: Printable(u.Why), Source: Printable(sourceOf(&u.Located)),
			IsAsleep: u.IsAsleep,
		})
	}
	return p
}

func pageScenarioOf(name string, totals []verdictCount) pageScenario {
	scenario := pageScenario{Name: name, Title: scenarioTitles[name], Survivors: totals[0].Count}
	start := 0
	for _, total := range totals {
		if total.Count > 0 {
			scenario.Shares = append(scenario.Shares, pageShare{total, start})
		}
		start += total.Count
	}
	return scenario
}

func pageWorkloadOf(w *result.Workload, common result.Topology) pageWorkload {
	shown := pageWorkload{
		Kind: Printable(w.Object.Kind), Name: Printable(w.Object.Name), Namespace: Printable(w.Object.Namespace),
		Cluster: Printable(w.Cluster), Via: Printable(viaOf(&w.Located)),
		Source: Printable(lineOf(&w.Located)), Replicas: w.Replicas, Pending: w.Pending,
		Zones: allPrintable(cmp.Or(w.Topology, &common).Zones), Outcomes: w.Scenarios.All(),
	}
	if w.Pending > 0 {
		shown.Waiting = Printable(describePending(w))
	}
	if w.Topology != nil {
		shown.Topology = Printable(describeTopology(*w.Topology))
	}
	for i := range shown.Outcomes {
		outcome := &shown.Outcomes[i]
		outcome.Why, outcome.Help = Printable(outcome.Why), Printable(outcome.Help)
	}
	for _, field := range w.Fields {
		text, _ := window(strings.TrimSpace(field.Text), 0)
		shown.Lines = append(shown.Lines, pageLine{Printable(field.File), field.Line, Printable(text)})
	}
	return shown
}

// pageGroupsOf keeps the worst first: among the clusters, among the namespaces of each, and in each namespace.
func pageGroupsOf(workloads []pageWorkload) (groups []*pageGroup) {
	known := map[[2]string]*pageGroup{}
	rankOfCluster := map[string]int{}
	for i := range workloads {
		w := &workloads[i]
		key := [2]string{w.Cluster, w.Namespace}
		if known[key] == nil {
			known[key] = &pageGroup{Cluster: w.Cluster, Namespace: w.Namespace}
			groups = append(groups, known[key])
			rankOfCluster[w.Cluster] = cmp.Or(rankOfCluster[w.Cluster], len(groups))
		}
		known[key].Rows = append(known[key].Rows, w)
	}
	slices.SortStableFunc(groups, func(a, b *pageGroup) int { return rankOfCluster[a.Cluster] - rankOfCluster[b.Cluster] })
	return groups
}

func allPrintable(texts []string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, Printable(text))
	}
	return shown
}
