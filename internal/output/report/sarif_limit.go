package report

import (
	"fmt"

	"github.com/trellis/trellis/check/result"
)

// GitHub's code scanning rejects a run with more results than this.
const sarifResultLimit = 25_000

// Omission says what a format leaves out of so many findings, or is empty.
func Omission(format string, findings int) string {
	if format != "sarif" || findings <= sarifResultLimit {
		return ""
	}
	return fmt.Sprintf("the SARIF report leaves out the least severe %d of %d findings, since GitHub takes at most %d",
		findings-sarifResultLimit, findings, sarifResultLimit)
}

// mostSevere keeps the order of the findings. Of those that are equally severe it drops the last.
func mostSevere(findings []result.Finding, limit int) []result.Finding {
	if len(findings) <= limit {
		return findings
	}
	room := make([]int, result.Error.Rank()+1)
	for i := range findings {
		room[findings[i].Severity.Rank()]++
	}
	left := limit
	for rank := len(room) - 1; rank >= 0; rank-- {
		room[rank] = min(room[rank], left)
		left -= room[rank]
	}
	kept := make([]result.Finding, 0, limit)
	for i := range findings {
		if rank := findings[i].Severity.Rank(); room[rank] > 0 {
			room[rank]--
			kept = append(kept, findings[i])
		}
	}
	return kept
}
