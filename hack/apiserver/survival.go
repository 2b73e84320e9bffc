package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// pools is the number of setups that run at once.
const pools = 12

// experiment is a setup and what the real components did with it.
type experiment struct {
	Minor    int      `json:"minor"`
	Setup    *setup   `json:"setup"`
	Observed observed `json:"observed"`
	index    int
	// answer is the checker's, and faults say where it is wrong.
	answer answer
	faults []string
}

// compareSurvival plays generated setups with the real scheduler and controllers.
func compareSurvival(ctx context.Context, s *server, o options) error {
	if err := errors.Join(s.startControllers(), s.addStorageClasses(ctx)); err != nil {
		return err
	}
	random := dice{rand.New(rand.NewPCG(o.seed, 0))}
	experiments := make([]*experiment, o.count)
	for i := range experiments {
		experiments[i] = &experiment{Minor: s.minor, Setup: random.setup(), index: i}
	}
	for _, shape := range topologies {
		batch := slices.DeleteFunc(slices.Clone(experiments), func(e *experiment) bool { return e.Setup.topology != shape })
		start := time.Now()
		if err := s.conduct(ctx, shape, batch); err != nil {
			return err
		}
		log.Printf("%d zones of %d: %d workloads in %s",
			shape.Zones, shape.NodesPerZone, len(batch), time.Since(start).Round(time.Second))
	}
	return summariseSurvival(experiments, o)
}

// conduct shares experiments of one topology out among the pools.
func (s *server) conduct(ctx context.Context, shape topology, batch []*experiment) error {
	free := make(chan pool, pools)
	for i := range pools {
		p := pool{s, shape, fmt.Sprintf("pool-%d-%d-%d", shape.Zones, shape.NodesPerZone, i)}
		if err := p.addNodes(ctx); err != nil {
			return err
		}
		free <- p
	}
	time.Sleep(cacheDelay)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(pools)
	for _, e := range batch {
		group.Go(func() error {
			p := <-free
			defer func() { free <- p }()
			return e.conduct(groupCtx, p)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.call(ctx, http.MethodDelete, nodesPath, nil, nil)
}

func (e *experiment) conduct(ctx context.Context, p pool) (err error) {
	e.Setup.keepTo(p.name)
	if e.answer, err = ask(ctx, e.Setup, e.Minor); err != nil {
		return err
	}
	name := fmt.Sprint("case-", e.index)
	if e.Observed, err = p.play(ctx, e.Setup, name, e.answer.Scenarios, e.index%2 == 1); err != nil {
		return err
	}
	e.faults = slices.Concat(
		e.answer.againstCluster(e.Setup, e.Observed), e.answer.againstBruteForce(e.Setup), e.answer.againstRules(e.Setup))
	if len(e.faults) > 0 {
		text, err := json.Marshal(e)
		fmt.Printf("DISAGREEMENT\t%s\t%q\n\t%s\n", name, e.faults, text)
		return err
	}
	return nil
}

func summariseSurvival(experiments []*experiment, o options) (err error) {
	const mostOfEachSort = 2
	counts := map[string]int{}
	disagreements := 0
	var record bytes.Buffer
	recorded := map[string]int{}
	for _, e := range experiments {
		sorts := e.answer.sorts(e.Setup, e.Observed)
		for _, sort := range sorts {
			counts[sort]++
		}
		if len(e.faults) > 0 {
			disagreements++
		}
		if slices.ContainsFunc(sorts, func(sort string) bool { return recorded[sort] < mostOfEachSort }) {
			for _, sort := range sorts {
				recorded[sort]++
			}
			err = errors.Join(err, json.NewEncoder(&record).Encode(e))
		}
	}
	fmt.Printf("Seed %d: %d workloads, %d with a disagreement\n", o.seed, len(experiments), disagreements)
	for _, line := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%6d %s\n", counts[line], line)
	}
	if o.record != "" {
		err = errors.Join(err, os.WriteFile(o.record, record.Bytes(), 0o600))
	}
	if disagreements > 0 {
		err = errors.Join(err, errors.New("the checker falls short"))
	}
	return err
}
