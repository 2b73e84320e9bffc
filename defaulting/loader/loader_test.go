package loader_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	scheduler "github.com/trellis/trellis/apis/scheduler/v1alpha1"
	"github.com/trellis/trellis/defaulting/loader"
	"github.com/trellis/trellis/internal/testkit/ownkind"
)

type options = loader.Options[ownkind.Till]

func TestEachProblemHasItsLine(t *testing.T) {
	const refused = ", or the program refuses to start"
	for text, want := range map[string]string{
		"workers: 9":                       "3:1: workers must be at most 8" + refused,
		"workers: -1":                      "3:1: workers must be at least 1" + refused,
		"workers: many":                    "3:1: workers must be a number that fits the type int",
		"wrokers: 1":                       "3:1: wrokers is an unknown field; did you mean workers?",
		"threads: 1":                       "3:1: threads is an unknown field; did you mean workers?",
		"mode: Fast":                       "3:1: mode must be one of fast, safe (case matters)" + refused,
		"coins:\n- 1\n- 3":                 "5:3: coins[1] must be one of 1, 2, 5 (case matters)" + refused,
		"rates:\n  a: 0.1\n  a.b: 0.6":     "5:3: rates[a.b] must be at most 0.5" + refused,
		"timeout: 10ms":                    "3:1: timeout must be at least 1s" + refused,
		"cache: 1025Mi":                    "3:1: cache must be at most 1Gi" + refused,
		"aisles:\n- aisles:\n  - width: 0": "5:5: aisles[0].aisles[0].width must be at least 1" + refused,
		"mode: fast\nmode: safe":           "4:1: mode is repeated on line 4, which discards the earlier value",
		"election:\n  renewDeadline: 20s": "4:3: election.leaseDuration (15s, the default) must be above " +
			"election.renewDeadline (20s)" + refused,
		"election:\n  renewDeadline: 20s\n  leaseDuration: 30": "5:3: election.leaseDuration must be a duration such as " +
			"30s or 1h30m, of at most 292 years",
		"server:\n  healthProbes:\n    port: 8080": "5:5: server.metrics.port (8080) is the same as " +
			"server.healthProbes.port (8080), so the second listener finds its address in use and the process exits",
	} {
		clean := ownkind.Header + text + "\n"
		for _, saved := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")} {
			config, err := loader.Parse("till.yaml", []byte(saved), options{})
			assert.Nil(t, config)
			assert.EqualError(t, err, "till.yaml:"+want)
		}
	}
}

func TestValuesAtTheBoundsPass(t *testing.T) {
	text := "{workers: 8, mode: safe, coins: [5], rates: {a: 0.5}, timeout: 1s, cache: 1024Mi, aisles: [{width: 1}, {}]}"
	config, err := loader.Parse("till.yaml", []byte(text), options{})
	require.NoError(t, err)
	assert.Equal(t, "TillConfiguration", config.Kind)
	assert.Equal(t, 80, config.Queue)
}

func TestOverridesComeBeforeDefaults(t *testing.T) {
	withWorkers := func(count int) options { return options{Override: func(c *ownkind.Till) { c.Workers = count }} }
	config, err := loader.Parse("till.yaml", []byte("workers: 99"), withWorkers(3))
	require.NoError(t, err)
	assert.Equal(t, 30, config.Queue)

	_, err = loader.Parse("till.yaml", []byte("workers: 1\nmode: slow"), withWorkers(9))
	var failure *loader.Error
	require.ErrorAs(t, err, &failure)
	require.Len(t, failure.Problems, 2)
	assert.Contains(t, failure.Problems[0].String(), "till.yaml, as overridden: workers must be at most 8")
	assert.Contains(t, failure.Problems[1].String(), "till.yaml:2:1: mode")
}

func TestWarningsDoNotStop(t *testing.T) {
	var lines []int
	warn := options{Warn: func(problem loader.Problem) { lines = append(lines, problem.Line) }}
	_, err := loader.Parse("till.json", []byte("{\n\t\"election\": {\n\t\t\"leaderElect\": false}}"), warn)
	require.NoError(t, err)
	assert.Equal(t, []int{3}, lines)
}

func TestWhatIsNoConfigurationNamesTheFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "till.yaml")
	_, err := loader.Load(file, options{})
	require.ErrorIs(t, err, fs.ErrNotExist)
	for text, want := range map[string]string{
		"a: b\n c: d": "line 2", "kind: Other": "must be shop.example/v1", "[]": "mapping",
	} {
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		_, err = loader.Load(file, options{})
		assert.ErrorContains(t, err, file+": ")
		assert.ErrorContains(t, err, want)
	}
}

func TestGardenersKindsLoadByRelease(t *testing.T) {
	config, err := loader.Parse("s.yaml", nil, loader.Options[scheduler.SchedulerConfiguration]{Release: 60})
	require.NoError(t, err)
	assert.Equal(t, "0.0.0.0", config.Server.Metrics.BindAddress)
	_, err = loader.Parse("s.yaml", nil, loader.Options[scheduler.SchedulerConfiguration]{Release: 7})
	assert.ErrorContains(t, err, "unknown Gardener release 1.7")
}
