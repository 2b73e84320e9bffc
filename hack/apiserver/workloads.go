package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/check/result"
)

// outcome is what comes of some manifests.
type outcome string

const (
	accepted outcome = "accepted"
	// invalid is a refusal by validation, however the object is sent.
	invalid outcome = "invalid"
	// refused is one by admission or by server-side apply.
	refused outcome = "refused"
	// noSurge says that all fits but the pods that a rollout adds.
	noSurge outcome = "no room for the surge"
	// doubtful is the checker's warning of a refusal that it cannot be sure of.
	doubtful outcome = "doubtful"
)

// trial is a generated case with the server's verdict.
type trial struct {
	Topic     string            `json:"topic"`
	Minor     int               `json:"minor"`
	Verdict   outcome           `json:"verdict"`
	Manifests []json.RawMessage `json:"manifests"`
	reason    string
}

func compareWorkloads(ctx context.Context, s *server, o options) error {
	random := dice{rand.New(rand.NewPCG(o.seed, 0))}
	trials, err := s.tryQuotas(ctx, random, o.count)
	if err != nil {
		return err
	}
	repeats, err := s.tryRepeats(ctx, random, o.count)
	if err != nil {
		return err
	}
	counts := map[string]int{}
	disagreements := 0
	var record bytes.Buffer
	for _, t := range append(trials, repeats...) {
		predicted, findings, err := t.predict(ctx)
		if err = errors.Join(err, json.NewEncoder(&record).Encode(t)); err != nil {
			return err
		}
		counts[fmt.Sprintf("%s: the server: %s; the checker: %s", t.Topic, t.Verdict, predicted)]++
		if !t.agreesWith(predicted) {
			disagreements++
			fmt.Printf("DISAGREEMENT\t%s\n\tserver: %s %.400s\n\tchecker: %q\n", t.Manifests, t.Verdict, t.reason, findings)
		}
	}
	fmt.Printf("Kubernetes 1.%d, seed %d: %d disagreements\n", s.minor, o.seed, disagreements)
	for _, line := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%6d %s\n", counts[line], line)
	}
	if o.record != "" {
		err = os.WriteFile(o.record, record.Bytes(), 0o600)
	}
	if disagreements > 0 {
		err = errors.Join(err, errors.New("the checker falls short"))
	}
	return err
}

func (t trial) agreesWith(predicted outcome) bool {
	return predicted == t.Verdict || predicted == doubtful && t.Verdict == refused
}

// predict returns the checker's verdict, and its messages.
func (t trial) predict(ctx context.Context) (outcome, []string, error) {
	var text []byte
	for _, manifest := range t.Manifests {
		text = fmt.Appendf(text, "---\n%s\n", manifest)
	}
	report, err := check.Run(ctx, check.Bytes("case.yaml", text), check.Options{
		KubernetesVersion: fmt.Sprint("1.", t.Minor),
		Disable:           []string{"*"},
		Enable: []string{
			"api/invalid", "schema/*", "workload/quota", "workload/repeated-key", "workload/duplicate-env",
		},
	})
	if err != nil {
		return "", nil, err
	}
	byWeight := []outcome{accepted, noSurge, doubtful, refused, invalid}
	weight := 0
	var messages []string
	for _, f := range report.Findings {
		messages = append(messages, f.Message)
		weight = max(weight, slices.Index(byWeight, outcomeOf(f)))
	}
	return byWeight[weight], messages, nil
}

func outcomeOf(f result.Finding) outcome {
	switch {
	case !strings.HasPrefix(f.Rule, "workload/"):
		return invalid
	case f.Severity == result.Error:
		return refused
	case strings.Contains(f.Message, "surge"):
		return noSurge
	default:
		return doubtful
	}
}

// dice make the choices of a generator.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool {
	return d.IntN(n) == 0
}

func choose[T any](d dice, choices ...T) T {
	return choices[d.IntN(len(choices))]
}
