package component

// ServerConfiguration holds the listeners of a component.
//
// +k8s:deepcopy-gen=true
type ServerConfiguration struct {
	HealthProbes *Server
	Metrics      *Server
}

// Server is one listener.
//
// +k8s:deepcopy-gen=true
type Server struct {
	BindAddress string
	Port        int
}

// HTTPSServer is a listener with a certificate.
//
// +k8s:deepcopy-gen=true
type HTTPSServer struct {
	Server
	TLS TLSServer
}

// TLSServer says where a listener's certificate is.
//
// +k8s:deepcopy-gen=true
type TLSServer struct {
	ServerCertDir string
}

// Controller is the section of a controller that has only workers.
//
// +k8s:deepcopy-gen=true
type Controller struct {
	ConcurrentSyncs *int
}

// NodeToleration says how long pods stay on a node that has a problem.
//
// +k8s:deepcopy-gen=true
type NodeToleration struct {
	DefaultNotReadyTolerationSeconds    *int64
	DefaultUnreachableTolerationSeconds *int64
}
