package testkit

import "strings"

// ConfigurationOracles gives the number of cases in each file of Gardener's defaults and verdicts.
func ConfigurationOracles() map[string]int {
	return map[string]int{"config-defaults.jsonl": 64, "scheduler-defaults.jsonl": 15, "component-defaults.jsonl": 150}
}

// GardenerPath returns a field's path as Gardener's validation spells it, which for these few is no key of the file.
func GardenerPath(path string) string {
	return strings.NewReplacer(
		"candidateDeterminationStrategy", "strategy",
		"progressReportPeriod", "progressReporterPeriod",
		".managedResource.", ".managedResources.",
		".operationMode", ".mode",
		".apiVersions", ".versions",
	).Replace(path)
}
