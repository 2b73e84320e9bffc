// Package servers starts what a repository may fetch from, on loopback: files and catalogues, a chart repository, an
// OCI registry and git remotes.
package servers

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Files are texts by path. In a commit or an archive, a text that starts with [Link] stands for a symbolic link.
type Files = map[string]string

// Link is followed by the link's target.
const Link = "-> "

// Server is all of them, at one address.
type Server struct {
	// URL is http://127.0.0.1:PORT.
	URL string

	t      testing.TB
	server *httptest.Server
	// repositories is the folder of the git remotes.
	repositories string

	mutex    sync.Mutex
	handlers map[string]http.Handler
	requests []string
	// index has the chart repository's entries by name, and tags the registry's.
	index map[string][]indexEntry
	tags  map[string][]string
}

// Start returns a server without content, which stops with the test.
func Start(t testing.TB) *Server {
	s := &Server{
		t: t, repositories: t.TempDir(),
		handlers: map[string]http.Handler{}, index: map[string][]indexEntry{}, tags: map[string][]string{},
	}
	s.server = httptest.NewServer(http.HandlerFunc(s.serve))
	s.URL = s.server.URL
	t.Cleanup(s.Stop)
	return s
}

// Need skips the test unless the programs are on the PATH.
func Need(t testing.TB, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("needs " + program)
		}
	}
}

// Stop may be called again.
func (s *Server) Stop() {
	s.server.CloseClientConnections()
	s.server.Close()
}

// Disguised is the server's URL with an address that reaches it, but does not count as loopback.
func (s *Server) Disguised() string {
	return strings.Replace(s.URL, "127.0.0.1", "0.0.0.0", 1)
}

// Requests returns the paths that were asked for since the last call.
func (s *Server) Requests() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	requests := s.requests
	s.requests = nil
	return requests
}

// Handle answers a path, and returns its URL.
func (s *Server) Handle(path string, handler http.HandlerFunc) string {
	require.True(s.t, strings.HasPrefix(path, "/"), path)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.handlers[path] = handler
	return s.URL + path
}

// Put serves a file, and returns its URL.
func (s *Server) Put(path, text string) string {
	return s.Handle(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(text)) })
}

// Protect asks for a password at a path that is served.
func (s *Server) Protect(path, user, password string) {
	s.mutex.Lock()
	open := s.handlers[path]
	s.mutex.Unlock()
	s.Handle(path, func(w http.ResponseWriter, request *http.Request) {
		if givenUser, given, _ := request.BasicAuth(); givenUser != user || given != password {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		open.ServeHTTP(w, request)
	})
}

func (s *Server) serve(w http.ResponseWriter, request *http.Request) {
	s.mutex.Lock()
	s.requests = append(s.requests, request.URL.Path)
	handler := s.handlers[request.URL.Path]
	s.mutex.Unlock()
	if handler == nil {
		handler = http.NotFoundHandler()
	}
	handler.ServeHTTP(w, request)
}
