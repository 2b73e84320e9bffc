package render

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"
)

// build runs Kustomize on the planned files.
func (p *plan) build() (resources []*resource.Resource, err error) {
	defer silenceKustomize()()
	defer holdSchema(p.usesSchema, p.ownSchema)()
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("it crashed: %v", failure)
		}
	}()
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(plannedFiles{filesys.MakeFsOnDisk(), p}, p.visited[0].path)
	if err != nil {
		return nil, err
	}
	return built.Resources(), nil
}

// plannedFiles is the disk with marks in its files.
type plannedFiles struct {
	filesys.FileSystem
	plan *plan
}

func (f plannedFiles) ReadFile(path string) ([]byte, error) {
	if text, found := f.plan.envFiles[path]; found {
		return text, nil
	}
	if read := f.plan.files[path]; read != nil && !f.plan.inputs[path] {
		return f.plan.serve(read), nil
	}
	return f.FileSystem.ReadFile(path)
}

// schema guards kyaml's OpenAPI schema, which is global, loaded on first use and read with no lock.
var schema struct {
	sync.RWMutex
	loaded bool
}

// holdSchema lets builds share the built-in schema, which only a strategic merge pays for.
// A build that brings its own runs alone, and leaves nothing behind.
func holdSchema(uses, own bool) (release func()) {
	if own {
		schema.Lock()
		openapi.ResetOpenAPI()
		return func() {
			openapi.ResetOpenAPI()
			schema.loaded = false
			schema.Unlock()
		}
	}
	for {
		schema.RLock()
		if schema.loaded || !uses {
			return schema.RUnlock
		}
		schema.RUnlock()
		schema.Lock()
		openapi.Schema()
		schema.loaded = true
		schema.Unlock()
	}
}

// silence counts the running builds. Kustomize has no setting for its warnings or its HTTP client.
var silence struct {
	sync.Mutex
	once   sync.Once
	builds int
	stderr *os.File
}

func silenceKustomize() (restore func()) {
	silence.once.Do(func() {
		log.SetOutput(kustomizeLog{log.Writer()})
		// The plan refuses remote paths, but a patch can write one into a plugin's configuration.
		http.DefaultTransport = offline{}
	})
	silence.Lock()
	defer silence.Unlock()
	if silence.builds++; silence.builds == 1 {
		silence.stderr, os.Stderr = os.Stderr, nil
	}
	return func() {
		silence.Lock()
		defer silence.Unlock()
		if silence.builds--; silence.builds == 0 {
			os.Stderr = silence.stderr
		}
	}
}

// kustomizeLog drops what Kustomize logs, and turns its log.Fatal into a panic that a build recovers from.
type kustomizeLog struct{ others io.Writer }

func (l kustomizeLog) Write(line []byte) (int, error) {
	callers := make([]uintptr, 8)
	frames, fatal := runtime.CallersFrames(callers[:runtime.Callers(2, callers)]), false
	frame, _ := frames.Next()
	for ; strings.HasPrefix(frame.Function, "log."); frame, _ = frames.Next() {
		fatal = strings.HasPrefix(frame.Function, "log.Fatal")
	}
	if !strings.HasPrefix(frame.Function, "sigs.k8s.io/kustomize/") {
		return l.others.Write(line)
	}
	if fatal {
		panic("an object is malformed")
	}
	return len(line), nil
}

var errOffline = errors.New("a path is remote, and nothing is ever downloaded")

type offline struct{}

func (offline) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errOffline
}
