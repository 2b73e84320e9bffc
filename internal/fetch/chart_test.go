package fetch

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/testkit/servers"
)

func chartAt(url, version string) remote.Source {
	return remote.Source{Kind: remote.Chart, URL: url, Name: "app", Version: version}
}

func app(version string, files servers.Files) servers.Chart {
	return servers.Chart{Name: "app", Version: version, Files: files}
}

func startCharts(t *testing.T) *servers.Server {
	servers.Need(t, "helm")
	return servers.Start(t)
}

func TestAChartStaysAtItsPin(t *testing.T) {
	server := startCharts(t)
	for name, publish := range map[string]func(servers.Chart) string{"index": server.Publish, "registry": server.Push} {
		t.Run(name, func(t *testing.T) {
			url := publish(app("1.0.0", nil))
			publish(app("1.1.0+build", nil))
			publish(app("2.0.0", nil))
			exact, ranged, newest := chartAt(url, "1.0.0"), chartAt(url+"/", ">=1.0.0 <2.0.0"), chartAt(url, "")
			r := newRepository(t, exact, ranged, newest)
			r.fetch()
			publish(app("1.2.0", nil))
			r.emptyStore()
			r.fetch()
			for source, version := range map[remote.Source]string{exact: "1.0.0", ranged: "1.1.0+build", newest: "2.0.0"} {
				assert.Equal(t, version, r.pins()[source.Key()].Resolved)
				assert.Equal(t, app(version, nil).Packed(t), r.read(source, ""))
			}
			publish(app("1.0.0", servers.Files{"values.yaml": "changed: true"}))
			r.emptyStore()
			assert.ErrorContains(t, r.need(exact).try(), "no longer has the digest")
			r.Update = true
			r.need(ranged).fetch()
			assert.Equal(t, "1.2.0", r.pins()[ranged.Key()].Resolved)
			assert.ErrorContains(t, r.need(chartAt(url, "--help")).try(), "at --help: helm: Error")
		})
	}
}

func TestAnIndexCannotLeadToPlainHTTP(t *testing.T) {
	server := startCharts(t)
	server.Put("/app.tgz", app("1.0.0", nil).Packed(t))
	server.List(app("1.0.0", nil), server.Disguised()+"/app.tgz")
	url := server.List(app("2.0.0", nil), server.Handle("/moved.tgz", redirect(server.Disguised()+"/app.tgz")))
	t.Setenv("NO_PROXY", "*")
	for _, version := range []string{"1.0.0", "2.0.0"} {
		assert.ErrorContains(t, newRepository(t, chartAt(url, version)).try(), "only on loopback")
	}
	assert.NotContains(t, server.Requests(), "/app.tgz")
}

func TestCredentialsOfAChartRepository(t *testing.T) {
	server := startCharts(t)
	url := server.Publish(app("1.0.0", nil))
	server.Protect("/charts/index.yaml", "someone", "hunter2")
	server.Protect("/charts/app-1.0.0.tgz", "someone", "hunter2")
	err := newRepository(t, chartAt(withLogin(url, "someone:hunter3"), "")).try()
	require.ErrorContains(t, err, "401")
	assert.NotRegexp(t, "someone|hunter", err.Error())
	newRepository(t, chartAt(withLogin(url, "someone:hunter2"), "")).fetch()

	other := servers.Start(t).Publish(app("2.0.0", nil))
	r := newRepository(t, chartAt(url, ""), chartAt(other, ""))
	add := exec.Command("helm", "repo", "add", "own", url, "--username=someone", "--password=hunter2")
	output, err := add.CombinedOutput()
	require.NoError(t, err, "%s", output)
	r.fetch()
	assert.Len(t, r.pins(), 2)
}

func TestWhatHelmIsNeverGiven(t *testing.T) {
	for _, source := range []remote.Source{
		{URL: "https://localhost", Name: "--help"}, {URL: "https://localhost", Name: "../app"},
		{URL: "https://localhost", Name: "http://0.0.0.0/app.tgz"}, {URL: "--help", Name: "app"},
		{URL: "http://0.0.0.0", Name: "app"}, {URL: "file:///charts", Name: "app"},
	} {
		source.Kind = remote.Chart
		r := newRepository(t, source)
		r.Helm = ""
		assert.NotContains(t, r.try().Error(), "it needs helm", source)
	}
}

func TestAnEscapingChartIsNotStored(t *testing.T) {
	url := startCharts(t).Publish(app("1.0.0", servers.Files{"../../x": ""}))
	r := newRepository(t, chartAt(url, ""))
	assert.ErrorContains(t, r.try(), "leads out of its folder")
	assert.Empty(t, r.stored())
	assert.Empty(t, r.lockText())
}

func TestUnsafeArchives(t *testing.T) {
	half := app("1.0.0", servers.Files{"zeros": strings.Repeat("0", largestChart/2)}).Packed(t)
	nested := app("1.0.0", nil).Packed(t)
	for range deepestChart + 1 {
		nested = app("1.0.0", servers.Files{"charts/app.tgz": nested}).Packed(t)
	}
	for want, archive := range map[string]string{
		`path "/app/x" leads`:     servers.Archive(t, servers.Files{"/app/x": ""}),
		`path "app/../x" leads`:   app("1.0.0", servers.Files{"../x": ""}).Packed(t),
		`path "app/..\\..\\x"`:    app("1.0.0", servers.Files{`..\..\x`: ""}).Packed(t),
		`link "app/x" leads`:      app("1.0.0", servers.Files{"x": servers.Link + "../y"}).Packed(t),
		"over 100 MiB":            app("1.0.0", servers.Files{"charts/a.tgz": half, "charts/b.tgz": half}).Packed(t),
		"nested over 10":          nested,
		"no Chart.yaml":           servers.Archive(t, servers.Files{"app/values.yaml": ""}),
		"not a packed chart: gzi": "<html>Not found</html>",
	} {
		_, err := vetChart(strings.NewReader(archive))
		assert.ErrorContains(t, err, want)
	}
	version, err := vetChart(strings.NewReader(half))
	require.NoError(t, err)
	assert.Equal(t, "1.0.0", version)
}
