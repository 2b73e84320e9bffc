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
