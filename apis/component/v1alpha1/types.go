package v1alpha1

// ServerConfiguration holds the listeners of a component.
type ServerConfiguration struct {
	// HealthProbes is the listener for /healthz and /readyz.
	//
	// Pitfall: The kubelet's probes cannot reach a loopback bindAddress.
	HealthProbes *Server `json:"healthProbes,omitempty"`
	// Metrics is the listener for /metrics, and for profiling if that is enabled.
	Metrics *Server `json:"metrics,omitempty"`
}

// Server is one listener.
type Server struct {
	// BindAddress is the IP address to listen on. Empty, 0.0.0.0 and :: stand for all interfaces.
	//
	// Pitfall: Brackets, a port or a URL make the process exit. A host name must resolve to a local address.
	BindAddress string `json:"bindAddress"`
	// Port is the TCP port to listen on.
	//
	// Pitfall: No value turns the listener off: 0 means the default, and -1 makes the process exit.
	//
	// Pitfall: The process exits if both listeners have the same port on overlapping addresses.
	Port int `json:"port" minimum:"0" maximum:"65535"`
}
