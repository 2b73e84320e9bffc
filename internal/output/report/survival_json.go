package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/trellis/trellis/check/result"
)

// writeSurvivalJSON gives each workload a line. Indented, its placements alone would take dozens.
func writeSurvivalJSON(t terminal, s *Survival) error {
	type summary struct {
		Judged   int  `json:"judged"`
		Unknown  int  `json:"unknown"`
		Asleep   int  `json:"asleep"`
		Complete bool `json:"complete"`
	}
	type topology struct {
		result.Topology
		NodesHaveRoom bool `json:"nodesHaveRoom"`
	}
	unknown, asleep := s.countUnjudged()
	defer t.print("\n}\n")
	return errors.Join(
		putJSON(t, "{\n  \"topology\": ", topology{s.Topology, true}),
		putJSONLines(t, "workloads", s.Workloads),
		putJSONLines(t, "unjudged", s.Unjudged),
		putJSONLines(t, "findings", s.Findings),
		putJSONLines(t, "unchecked", s.Gaps),
		putJSON(t, ",\n  \"summary\": ", summary{len(s.Workloads), unknown, asleep, s.isWhole() && unknown == 0}),
	)
}

// putJSONLines writes a further field of an object, with a line for each item.
func putJSONLines[T any](t terminal, key string, items []T) error {
	t.print(",\n  \"", key, "\": [")
	before, end := "\n    ", "]"
	for i := range items {
		if err := putJSON(t, before, &items[i]); err != nil {
			return err
		}
		before, end = ",\n    ", "\n  ]"
	}
	t.print(end)
	return nil
}

func putJSON[T any](t terminal, before string, value T) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(inertJSON{&line})
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	t.print(before, strings.TrimSuffix(line.String(), "\n"))
	return err
}
