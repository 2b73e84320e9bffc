//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// The repositories whose history is replayed, and how many of their commits are.
var replayed = []string{fluxRepository, "ci-infra"}

const replayedCommits = 40

// changes times check --since against a plain check, on the latest commits that change one YAML file.
func (b *bench) changes() error {
	if b.repositories == "" {
		return nil
	}
	fmt.Print("\n| Repository | Commits | Median over a plain check | Most | Commits above 1 |\n")
	fmt.Print("| --- | --- | --- | --- | --- |\n")
	for _, name := range replayed {
		ratios, err := b.replay(name)
		if err != nil {
			return err
		}
		slices.Sort(ratios)
		quicker, _ := slices.BinarySearch(ratios, 1)
		fmt.Printf("| %s | %d | %.2f | %.2f | %d |\n",
			name, len(ratios), ratios[len(ratios)/2], slices.Max(ratios), len(ratios)-quicker)
	}
	return nil
}

func (b *bench) replay(name string) (ratios []float64, _ error) {
	dir := b.path("history", name)
	if err := git("clone", "--quiet", "--shared", b.clone(name), dir); err != nil {
		return nil, err
	}
	latest := exec.Command("git", "-C", dir, "log", "--first-parent", "-n", "200", "--name-only", "--format=:%H")
	log, err := latest.Output()
	if err != nil {
		return nil, fmt.Errorf("git log: %w", err)
	}
	for entry := range strings.SplitSeq(string(log), ":") {
		commit := strings.Fields(entry)
		if len(commit) != 2 || !strings.HasSuffix(commit[1], ".yaml") || len(ratios) == replayedCommits {
			continue
		}
		plain, since := b.check("plain").in(dir), b.check("since", "--since", "HEAD~").in(dir)
		if err := git("-C", dir, "checkout", "--quiet", commit[0]); err != nil {
			return nil, err
		}
		if err := measure(b.fewRounds(), plain, since); err != nil {
			return nil, err
		}
		ratios = append(ratios, since.over(plain))
	}
	if len(ratios) == 0 {
		return nil, fmt.Errorf("%s has no commit that changes one file; clone it with its history", name)
	}
	return ratios, nil
}
