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
	// Pitfall: The process exits if two listeners have the same port on overlapping addresses.
	Port int `json:"port" minimum:"0" maximum:"65535"`
}

// HTTPSServer is a listener with a certificate.
type HTTPSServer struct {
	Server `json:",inline"`
	// TLS says where the certificate is.
	TLS TLSServer `json:"tls"`
}

// TLSServer says where a listener's certificate is.
type TLSServer struct {
	// ServerCertDir is the folder that holds tls.crt and tls.key.
	//
	// Pitfall: If it is empty, they are sought under the temporary folder.
	ServerCertDir string `json:"serverCertDir"`
}

// Controller is the section of a controller that has only workers.
type Controller struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: No value turns the controller off. Where Gardener accepts 0 or less, it runs one worker.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
}

// NodeToleration says how long pods stay on a node that has a problem.
type NodeToleration struct {
	// DefaultNotReadyTolerationSeconds is how long a pod stays on a node that is not ready.
	DefaultNotReadyTolerationSeconds *int64 `json:"defaultNotReadyTolerationSeconds,omitempty" minimum:"0"`
	// DefaultUnreachableTolerationSeconds is how long a pod stays on a node that cannot be reached.
	DefaultUnreachableTolerationSeconds *int64 `json:"defaultUnreachableTolerationSeconds,omitempty" minimum:"0"`
}
