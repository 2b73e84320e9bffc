package controlplane

import "github.com/trellis/trellis/apis/component"

// DefaultCustodianWorkers is the default of a field without effect. Validation reports any other value.
const DefaultCustodianWorkers = 10

// VictoriaLogsBackend returns the gate that deploys VictoriaLogs.
func VictoriaLogsBackend() component.Gate {
	return component.Gate{Name: "VictoriaLogsBackend", First: 137, Last: component.NewestRelease}
}

// RemoveVali returns the gate that deletes Vali where VictoriaLogs runs.
func RemoveVali() component.Gate {
	return component.Gate{Name: "RemoveVali", First: 140, Last: component.NewestRelease}
}

// Gates returns the feature gates that both components have in the same releases.
func Gates() []component.Gate {
	const newest = component.NewestRelease
	return []component.Gate{
		{Name: "DefaultSeccompProfile", Last: newest},
		{Name: "IstioTLSTermination", First: 114, Last: newest, OnFrom: 144},
		{Name: "DoNotCopyBackupCredentials", First: 121, Last: newest, OnFrom: 123, LockedFrom: 134},
		{Name: "UseUnifiedHTTPProxyPort", First: 130, Last: 144, OnFrom: 140, LockedFrom: 144},
		{Name: "VPAInPlaceUpdates", First: 133, Last: 147, OnFrom: 138, LockedFrom: 146},
		{Name: "PrometheusHealthChecks", First: 135, Last: newest},
		VictoriaLogsBackend(),
		RemoveVali(),
	}
}
