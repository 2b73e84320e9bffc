package check

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/typed"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/pipeline"
)

const (
	// Stdin is the path, and the file of a finding, that stands for [Input.Stdin].
	Stdin = load.Stdin
	// ObjectsFile is the file of a finding about one of [Input.Objects].
	ObjectsFile = "objects.yaml"
)

// Input says what to check.
type Input struct {
	// Paths are files and folders. Without any, Files and Objects are checked, and nothing else is seen.
	Paths []string
	// Files stand in for the files of those names, or add to the others.
	Files map[string][]byte
	// Objects are checked as one more file. Built-in kinds and configurations may leave out apiVersion and kind.
	Objects []runtime.Object
	// Stdin is read if the path "-" is among the Paths.
	Stdin io.Reader
	// Revision, if set, takes the files from this revision of the git repository, by running git.
	Revision string
	// OmitExcerpts saves the time and memory for Finding.Excerpt, which only the text format shows.
	OmitExcerpts bool
}

// Paths is the input of some files and folders.
func Paths(paths ...string) Input {
	return Input{Paths: paths}
}

// Bytes is the input of one stream of YAML or JSON. The name is for its findings.
func Bytes(name string, text []byte) Input {
	return Input{Files: map[string][]byte{name: text}}
}

// Objects is the input of some Go values, which see each other.
func Objects(objects ...runtime.Object) Input {
	return Input{Objects: objects}
}

func (c *Checker) request(ctx context.Context, input Input) (_ pipeline.Request, release func(), err error) {
	request, release, err := c.localRequest(ctx, input)
	if err != nil {
		return request, nil, err
	}
	if err := c.addFetched(&request); err != nil {
		release()
		return request, nil, err
	}
	return request, release, nil
}

// localRequest leaves out what was fetched.
func (c *Checker) localRequest(ctx context.Context, input Input) (_ pipeline.Request, release func(), err error) {
	request := pipeline.Request{
		Files: c.files.Settled(), Paths: input.Paths, Stdin: input.Stdin, Excerpts: !input.OmitExcerpts,
		Helm: c.options.Helm, Git: c.options.Git, AllTracked: input.Revision != "",
		Today: c.options.Now(), Progress: c.options.Progress, Pause: c.options.Pause,
	}
	if c.options.FS != nil {
		request.Git = ""
	}
	texts := map[string][]byte{}
	maps.Copy(texts, input.Files)
	if len(input.Paths) == 0 {
		request.Paths = slices.Sorted(maps.Keys(texts))
	}
	if len(input.Objects) > 0 {
		if texts[ObjectsFile], err = typed.Stream(input.Objects); err != nil {
			return request, nil, err
		}
		request.Paths = append(slices.Clip(request.Paths), ObjectsFile)
	}
	release = func() {}
	switch {
	case len(request.Paths) == 0:
		return request, nil, errors.New("the input has no paths, files or objects")
	case request.Stdin == nil && slices.Contains(request.Paths, Stdin):
		return request, nil, errors.New(`the input has the path "-", and no Stdin`)
	case input.Revision != "" && c.options.FS != nil:
		return request, nil, errors.New("a revision needs a folder on the disk, and not an FS")
	case input.Revision != "":
		request.Files, release, err = workspace.Revision(ctx, c.files.Dir(), input.Revision)
		if err != nil {
			return request, nil, err
		}
	case len(input.Paths) == 0 && len(c.stages.Settings.Context) == 0:
		request.Files = c.files.Emptied()
	}
	request.Files = request.Files.With(texts)
	return request, release, nil
}
