package relate_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiruntime "k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/fleet"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/validate/manifest"
)

const benchmarkWorkloads = 5000

var newest = &relate.Settings{KubernetesMinor: kinds.Newest, GardenerMinor: 140}

// decoded is an object that is ready to be summarised.
type decoded struct {
	root  *tree.Node
	typed apiruntime.Object
	text  []byte
}

func decodeAll(t testing.TB, stream string) []decoded {
	docs, err := tree.ParseAll([]byte(stream))
	require.NoError(t, err)
	var objects []decoded
	for _, doc := range docs {
		if doc.Root != nil {
			objects = append(objects, decoded{doc.Root, manifest.Check(doc.Root, kinds.Newest).Object, doc.Text})
		}
	}
	return objects
}

func summariseAll(objects []decoded) []*relate.Summary {
	return summariseAt("/app.yaml", objects)
}

func summariseAt(file string, objects []decoded) []*relate.Summary {
	place := relate.PlaceOf(file)
	summaries := make([]*relate.Summary, len(objects))
	for i, object := range objects {
		summaries[i] = relate.Summarise(object.root, object.typed, unknown.Fields{}, place, newest)
	}
	return summaries
}

func smallDeployments(count int) string {
	var stream strings.Builder
	for i := range count {
		fmt.Fprintf(&stream, `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a%[1]d, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: a%[1]d}}
  template:
    metadata: {labels: {app: a%[1]d}}
    spec: {containers: [{name: app, image: "registry.example/a%[1]d:1.0"}]}
`, i)
	}
	return stream.String()
}

func liveBytes() float64 {
	runtime.GC()
	runtime.GC() // The second collection empties the pools.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// retained returns how many bytes the summaries of a stream keep alive once its trees are gone, and their graph.
func retained(t testing.TB, stream string) (inSummaries, inGraph float64) {
	start := liveBytes()
	summaries := summariseAll(decodeAll(t, stream))
	summarised := liveBytes()
	graph := relate.Link(summaries, relate.All)
	linked := liveBytes()
	runtime.KeepAlive(stream)
	runtime.KeepAlive(summaries)
	runtime.KeepAlive(graph)
	return summarised - start, linked - summarised
}

func TestASmallWorkloadTakesLittleMemory(t *testing.T) {
	inSummaries, inGraph := retained(t, smallDeployments(benchmarkWorkloads))
	assert.Less(t, (inSummaries+inGraph)/benchmarkWorkloads, 1050.0)
}

func forEachStream(b *testing.B, run func(b *testing.B, stream string)) {
	b.Run("small", func(b *testing.B) { run(b, smallDeployments(benchmarkWorkloads)) })
	b.Run("fleet", func(b *testing.B) { run(b, fleet.Stream(benchmarkWorkloads)) })
}

func BenchmarkMemory(b *testing.B) {
	forEachStream(b, func(b *testing.B, stream string) {
		var inSummaries, inGraph float64
		for b.Loop() {
			inSummaries, inGraph = retained(b, stream)
		}
		b.ReportMetric(inSummaries/benchmarkWorkloads, "summary-B/workload")
		b.ReportMetric(inGraph/benchmarkWorkloads, "graph-B/workload")
	})
}

func BenchmarkSummariseAndLink(b *testing.B) {
	forEachStream(b, func(b *testing.B, stream string) {
		objects := decodeAll(b, stream)
		b.ReportAllocs()
		for b.Loop() {
			relate.Link(summariseAll(objects), relate.All)
		}
	})
}

func BenchmarkFacts(b *testing.B) {
	forEachStream(b, func(b *testing.B, stream string) {
		objects := decodeAll(b, stream)
		summaries := summariseAll(objects)
		graph := relate.Link(summaries, relate.All)
		b.ReportAllocs()
		for b.Loop() {
			for i, summary := range summaries {
				if _, err := graph.Facts(summary, objects[i].root); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
