package fetch

import (
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
)

// guard keeps helm from plain http, to which an index or a redirect may lead, and against which helm has no option. It
// is helm's proxy for http, and refuses everything. Go programs ask no proxy for what is on loopback.
type guard struct {
	server     http.Server
	address    string
	hasRefused atomic.Bool
}

func startGuard() (*guard, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	g := &guard{address: "http://" + listener.Addr().String()}
	g.server.Handler = http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.IsAbs() {
			g.hasRefused.Store(true)
		}
		w.WriteHeader(http.StatusForbidden)
	})
	go func() { _ = g.server.Serve(listener) }() // It ends with an error when it is stopped.
	return g, nil
}

func (g *guard) stop() {
	_ = g.server.Close() // Nobody is left to answer.
}

// environment returns that of the process, with the guard in it.
func (g *guard) environment() []string {
	env := environment()
	isProxy := func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return strings.EqualFold(name, "HTTPS_PROXY") && value != ""
	}
	// The exceptions would get round the guard too, so they stay only where https needs them.
	if !slices.ContainsFunc(env, isProxy) {
		env = environment("NO_PROXY", "no_proxy")
	}
	return append(env, "HTTP_PROXY="+g.address, "http_proxy="+g.address)
}
