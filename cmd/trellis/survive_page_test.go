package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/fleet"
	"github.com/trellis/trellis/internal/testkit/browser"
)

const (
	survivalExample = "../../examples/survive"
	shownNames      = "#grid b"
)

// pageAddress writes the page of a run, and returns where a browser finds it.
func pageAddress(t testing.TB, stdin string, args ...string) string {
	t.Helper()
	got := run(stdin, append([]string{"survive", "--format", "html"}, args...)...)
	require.Zero(t, got.status, got.stderr)
	file := filepath.Join(t.TempDir(), "survive.html")
	require.NoError(t, fleet.WriteFile(file, got.stdout))
	return (&url.URL{Scheme: "file", Path: file}).String()
}

// openPage also sees to it that the page has loaded nothing and broken no rule when the test ends.
func openPage(t testing.TB, address string) *browser.Tab {
	t.Helper()
	tab := browser.Start(t)
	tab.Emulate(1280, 860, "light")
	tab.Open(address)
	t.Cleanup(func() {
		assert.Empty(t, tab.Complaints)
		assert.Subset(t, []string{address}, tab.Requests)
		assert.NotEmpty(t, tab.Requests)
	})
	return tab
}

// choice is the workload and the scenario that the detail shows.
func choice(tab *browser.Tab) string {
	return strings.Join(tab.Texts("#name, #tabs [aria-pressed=true] small"), ": ")
}

func cellOf(tab *browser.Tab, name string, scenario int) string {
	row := browser.Value[string](tab, "[...document.querySelectorAll('#grid b')].find(b => b.textContent === "+
		strconv.Quote(name)+").closest('[role=row]').id")
	return fmt.Sprintf("#%s > :nth-child(%d)", row, scenario+3)
}

func podsDrawn(tab *browser.Tab, state string) int {
	return len(tab.Texts("#picture .pod." + state))
}

func TestPageDrawsTheChosenWorkload(t *testing.T) {
	address := pageAddress(t, "", survivalExample)
	tab := openPage(t, address)
	assert.Equal(t, []string{"6", "4", "6", "6"}, tab.Texts("#totals b"))
	assert.Equal(t, []string{"namespace shop", "namespace payments", "namespace platform"}, tab.Texts(".group > *"))
	assert.Equal(t, "checkout: drain", choice(tab), "it starts with the worst")
	assert.Equal(t, 1, podsDrawn(tab, "held"))
	assert.Contains(t, tab.Texts("#why")[0], `PodDisruptionBudget "checkout"`)
	assert.Contains(t, tab.Texts("#help")[0], "maxUnavailable")
	assert.Contains(t, tab.Texts("#source")[0], "shop.yaml:1")
	assert.Contains(t, tab.Texts("#lines .line"), "7replicas: 3")

	for _, want := range []struct {
		name                   string
		scenario               int
		serving, lost, stopped int
	}{
		{"checkout", 0, 2, 1, 0}, {"checkout", 1, 0, 3, 0}, {"search", 2, 3, 0, 1}, {"invoices", 3, 0, 0, 1},
		{"gateway", 1, 2, 1, 0},
	} {
		tab.Click(cellOf(tab, want.name, want.scenario))
		assert.Equal(t, []int{want.serving, want.lost, want.stopped},
			[]int{podsDrawn(tab, "serving"), podsDrawn(tab, "lost"), podsDrawn(tab, "moving")}, choice(tab))
	}
	assert.Len(t, tab.Texts("#picture .zone.struck"), 1)
	assert.Len(t, tab.Texts("#picture .node"), 9)
	assert.Empty(t, tab.Texts("#help"), "a survivor needs no change")

	tab.Open(browser.Value[string](tab, "location.href"))
	assert.Equal(t, "gateway: lost zone", choice(tab), "the address has the choice")
}

func TestPageFilters(t *testing.T) {
	tab := openPage(t, pageAddress(t, "", survivalExample))
	tab.Press("/", "P", "a", "y", " ", "s", "t", "a", "t", "e")
	assert.Equal(t, []string{"ledger"}, tab.Texts(shownNames))
	assert.Equal(t, []string{"namespace payments"}, tab.Texts(".group > *"))
	assert.Equal(t, []string{"1 of 8"}, tab.Texts("#count"))
	tab.Press("x")
	assert.Len(t, tab.Texts("#nothing"), 1)
	assert.Empty(t, choice(tab))
	tab.Click("#clear")
	assert.Len(t, tab.Texts(shownNames), 8)

	const downInAZone = "#totals [data-scenario='1'][data-verdict=down]"
	tab.Click(downInAZone)
	assert.Equal(t, []string{"invoices", "cache"}, tab.Texts(shownNames))
	assert.Equal(t, "invoices: lost zone", choice(tab))
	tab.Click(downInAZone)
	tab.Press("/", "Tab", "Tab", "ArrowDown")
	assert.Equal(t, []string{"checkout", "search", "gateway", "invoices", "cache"}, tab.Texts(shownNames))
}

func TestPageFiltersByCluster(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{
		"clusters/east/app.yaml": fluxKustomization, "clusters/west/app.yaml": fluxKustomization,
		"app/a.yaml": fixture(t, "deployment.yaml"),
	}))
	tab := openPage(t, pageAddress(t, ""))
	assert.Len(t, tab.Texts(shownNames), 2)
	tab.Press("/", "Tab", "ArrowDown", "ArrowDown")
	assert.Equal(t, []string{"cluster clusters/west namespace shop"}, tab.Texts(".group > *"))
}

func TestPageWorksByKeyboardInAnyWindow(t *testing.T) {
	tab := openPage(t, pageAddress(t, "", survivalExample))
	focused := func() string { return browser.Value[string](tab, "document.activeElement.textContent") }
	tab.Press("/", "Tab", "Tab", "Tab")
	assert.Equal(t, "stuck", focused())
	tab.Press("ArrowDown", "ArrowLeft")
	assert.Equal(t, "search: lost zone", choice(tab))
	tab.Press("End", "ArrowDown", "ArrowRight")
	assert.Equal(t, "ingress: drain", choice(tab))

	tab.Emulate(360, 740, "light")
	tab.Open(browser.Value[string](tab, "location.href"))
	assert.True(t, browser.Value[bool](tab, "document.documentElement.scrollWidth <= innerWidth"))
	assert.Empty(t, choice(tab), "the detail would cover the grid")
	tab.Press("/", "Tab", "Tab", "Tab", "Enter", "Tab", "Tab", "Enter")
	assert.Equal(t, "checkout: lost node", choice(tab))
	tab.Press("Escape")
	assert.Empty(t, choice(tab))
	assert.Equal(t, "survives", focused())
}

// leastContrast is that of any text with what is behind it, as WCAG 2 reckons it.
const leastContrast = `(() => {
  const light = colour => colour.match(/[\d.]+/g).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = e => {
    const colour = getComputedStyle(e).backgroundColor;
    return colour.endsWith(", 0)") ? behind(e.parentElement) : colour;
  };
  const texts = [...document.querySelectorAll("body *")].filter(e => e.checkVisibility() && e.firstChild?.data?.trim());
  const ratios = texts.map(e => light(getComputedStyle(e).color) / light(behind(e)));
  return Math.min(...ratios.map(ratio => Math.max(ratio, 1 / ratio)));
})()`

func TestPageIsLegibleInLightAndDark(t *testing.T) {
	tab := openPage(t, pageAddress(t, "kind: [\napiVersion: v1\n", survivalExample, "-"))
	backgrounds := map[string]bool{}
	for _, scheme := range []string{"light", "dark"} {
		tab.Emulate(1280, 860, scheme)
		backgrounds[browser.Value[string](tab, "getComputedStyle(document.body).backgroundColor")] = true
		assert.GreaterOrEqual(t, browser.Value[float64](tab, leastContrast), 4.5, scheme)
	}
	assert.Len(t, backgrounds, 2)
	assert.Equal(t, 4, browser.Value[int](tab,
		"new Set([...document.querySelectorAll('#grid .verdict')].map(e => getComputedStyle(e, '::before').content)).size"),
		"each verdict has a sign of its own")
}

func TestPageKeepsTextAsText(t *testing.T) {
	t.Chdir(folderOf(t, hostileWorkloads(t)))
	tab := openPage(t, pageAddress(t, ""))
	tab.Click("#problems summary")
	tab.Click("#unjudged summary")
	for _, place := range []string{shownNames, ".group", "#name", "#why", "#picture", "#unjudged li"} {
		assert.Contains(t, tab.Texts(place)[0], "<img src=x", place)
	}
	assert.Contains(t, tab.Texts("#problems summary")[0], "Workloads may be missing")
	assert.Zero(t, browser.Value[int](tab, "document.images.length"))
	assert.Equal(t, "What survives · trellis", browser.Value[string](tab, "document.title"))
	assert.True(t, browser.Value[bool](tab, "document.documentElement.scrollWidth <= innerWidth"))

	assert.Empty(t, tab.Complaints)
	assert.Equal(t, "style-src-elem", browser.Value[string](tab, `new Promise(done => {
  document.addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
  document.head.appendChild(document.createElement("style")).append("body {display: none}");
})`), "the policy refuses what the page did not bring")
	tab.Settle()
	tab.Complaints = nil
}

func TestPageDrawsLargeClustersAndPendingPods(t *testing.T) {
	const apart = "      affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [" +
		"{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cart}}}]}}\n"
	text := strings.Replace(fixture(t, "deployment.yaml"), "replicas: 3", "replicas: 450", 1) + apart
	tab := openPage(t, pageAddress(t, text, "--zones", "a,b,c,d", "--nodes-per-zone", "100", "-"))
	tab.Click(cellOf(tab, "cart", 1))
	assert.Equal(t, []string{"The fullest zone is lost: 300 of 400 pods left."}, tab.Texts("#caption"))
	assert.Subset(t, tab.Texts("#picture text"), []string{"zone d", "95 more nodes", "with 95 pods", "pending", "50"})
	assert.Contains(t, tab.Texts("#waiting")[0], "50 of 450 replicas cannot run")
}

// manyWorkloads opens a page of 2,000.
func manyWorkloads(t testing.TB) (tab *browser.Tab, address string) {
	t.Helper()
	address = pageAddress(t, fleet.Stream(2000), "-")
	return openPage(t, address), address
}

func TestPageOfManyWorkloads(t *testing.T) {
	tab, _ := manyWorkloads(t)
	tab.Press("/", "Tab", "Tab", "Tab", "End")
	assert.Equal(t, []string{"app-1999"}, tab.Texts("#name"))
	assert.True(t, browser.Value[bool](tab,
		"(box => 0 <= box.top && box.bottom <= innerHeight)(document.activeElement.getBoundingClientRect())"))
	tab.Press("/", "-", "1", "9", "9")
	assert.Equal(t, []string{"11 of 2000"}, tab.Texts("#count"))
}

// BenchmarkPage times each step until its result is drawn.
func BenchmarkPage(b *testing.B) {
	tab, address := manyWorkloads(b)
	steps := map[string]func(){
		"open":                 func() { tab.Open(address) },
		"filter and take back": func() { tab.Press("/", "x", "Backspace") },
	}
	for _, name := range []string{"open", "filter and take back"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				steps[name]()
			}
		})
	}
	tab.Press("Tab", "Tab", "Tab")
	b.Run("next workload", func(b *testing.B) {
		for b.Loop() {
			tab.Press("ArrowDown")
		}
	})
}
