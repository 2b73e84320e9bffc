package kustomize

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

// Kustomizations that include each other many times over grow without bound.
const maxInclusions = 10_000

const helpRenderFirst = "exclude this overlay and pipe the output of kustomize build to trellis check -"

// plan is an overlay read ahead of Kustomize: to refuse what it must not do, and to note who writes what.
type plan struct {
	workspace *workspace.Workspace
	// names and files are keyed by real path. A file that cannot be parsed has nil.
	names map[string]string
	files map[string]*file
	// inline holds the parsed text of each patch or configuration that is a string.
	inline map[*tree.Node]*file
	marks  map[*tree.Node]mark
	// writes are in the order in which Kustomize makes them. marked lists each mark's, and shared those with no mark.
	writes []*write
	marked [][]*write
	shared []*write
	// encrypted are the documents that SOPS left with no kind, which go round Kustomize.
	encrypted []source
	visited   []*folder
	// inputs are the real paths of what generators read.
	inputs map[string]bool
	// given are texts that stand in for files, by path, and replaced the entries that name other files than written.
	given    map[string][]byte
	replaced map[*tree.Node]string
	// pluginFolders are built ahead, inner ones first. pluginAnnotations are those of the configurations in them.
	pluginFolders     []pluginFolder
	pluginAnnotations map[*tree.Node]bool
	// emptyKey is a key of a ConfigMap or Secret that has no name.
	emptyKey *render.Origin

	usesSchema, ownSchema bool
	problems              []render.Problem
	reported              map[string]bool
	blocked               bool
}

type file struct {
	docs []*tree.Document
	// steers says that the file tells Kustomize what to load.
	steers bool
}

// folder is one inclusion of a kustomization.
type folder struct {
	name, path string
	parent     *folder
	start      render.Origin
	source     source
	// firstWrite is the first write whose object the folder's transformers see.
	firstWrite int
	// pluginsOf is the folder whose plugins this one's resources configure, if they do.
	pluginsOf *folder
}

func newPlan(files *workspace.Workspace, dir string) *plan {
	p := &plan{
		workspace: files, names: map[string]string{}, files: map[string]*file{}, inline: map[*tree.Node]*file{},
		marks: map[*tree.Node]mark{}, inputs: map[string]bool{}, reported: map[string]bool{},
		given: map[string][]byte{}, replaced: map[*tree.Node]string{}, pluginAnnotations: map[*tree.Node]bool{},
	}
	path, err := files.Resolve(dir)
	if err != nil {
		p.refuse(render.StartOf(dir), "the folder cannot be read: "+workspace.Cause(err).Error(), "")
		return p
	}
	p.include(&folder{name: dir, path: path}, render.StartOf(dir))
	p.refuseFatalMerge()
	return p
}

// refuseFatalMerge keeps from Kustomize a key without a name, on which merging a generator would end the process.
func (p *plan) refuseFatalMerge() {
	merges := func(w *write) bool { return w.action == kustomization.Generator && w.node.Get("behavior").IsSet() }
	if p.emptyKey != nil && slices.ContainsFunc(p.writes, merges) {
		p.refuse(*p.emptyKey, "the key is empty, so Kustomize cannot merge the object", "give the key a name")
	}
}

func (p *plan) include(f *folder, from render.Origin) {
	path := kustomization.In(p.workspace, f.path)
	switch {
	case path == "":
		p.refuse(from, fmt.Sprintf("folder %q has no kustomization.yaml", f.name),
			"add one, or list the folder's files one by one")
		return
	case f.isCycle():
		p.refuse(from, fmt.Sprintf("folder %q includes itself", f.name), "break the cycle of kustomizations")
		return
	case len(p.visited) >= maxInclusions:
		p.refuse(p.visited[0].start, fmt.Sprintf("the overlay includes more than %d kustomizations", maxInclusions),
			"split the overlay")
		return
	}
	name := filepath.Join(f.name, filepath.Base(path))
	if target, err := p.workspace.Resolve(path); err == nil {
		path = target
	}
	parsed := p.read(name, path)
	if parsed == nil {
		return
	}
	parsed.steers = true
	f.start, f.source = render.StartOf(name), source{file: name, doc: render.First(parsed.docs)}
	f.firstWrite = len(p.writes)
	if f.parent != nil && f.source.doc.Root.Get("kind").Str() == "Component" {
		f.firstWrite = f.parent.firstWrite
	}
	p.visited = append(p.visited, f)
	p.follow(f, f.source, kustomization.Steps(f.source.doc.Root))
}

func (f *folder) isCycle() bool {
	for above := f.parent; above != nil; above = above.parent {
		if above.path == f.path {
			return true
		}
	}
	return false
}

func (p *plan) follow(f *folder, from source, steps []kustomization.Step) {
	for _, step := range steps {
		at := from.origin(step.Node)
		switch step.Action {
		case kustomization.Resource, kustomization.PluginFile, kustomization.PatchFile, kustomization.Support,
			kustomization.Input, kustomization.EnvFile:
			p.open(f, at, step)
		case kustomization.InlinePlugin, kustomization.InlinePatch:
			if parsed := p.readInline(from, step.Node); parsed != nil {
				p.take(f, step.Action, parsed, from.inside(step.Node))
			}
		case kustomization.HelmChart:
			p.refuse(at, "the kustomization inflates a Helm chart, which needs a command or a download", helpRenderFirst)
			return
		case kustomization.Program:
			p.refuse(at, fmt.Sprintf("plugin %q is a program, and none is ever run", step.Node.Get("kind").Str()),
				helpRenderFirst)
			return
		case kustomization.Schema:
			p.ownSchema = true
		default:
			p.note(f, &write{source: from, action: step.Action, node: step.Node})
		}
	}
}

// open takes the file or folder that a step names.
func (p *plan) open(f *folder, at render.Origin, step kustomization.Step) {
	named := step.Path()
	if named == "" {
		return
	}
	if kustomization.IsRemote(named) {
		p.refuseRemote(at)
		return
	}
	path, err := kustomization.Resolve(p.workspace, f.path, named)
	var info fs.FileInfo
	if err == nil {
		info, err = p.workspace.Stat(path)
	}
	isInput := step.Action == kustomization.Input || step.Action == kustomization.EnvFile
	switch {
	case errors.Is(err, fs.ErrNotExist):
		p.refuse(at, fmt.Sprintf("%q does not exist", named), "correct the path, which starts at the kustomization's folder")
	case err != nil:
		p.refuse(at, fmt.Sprintf("%q cannot be read: %s", named, workspace.Cause(err).Error()), "make it readable")
	case info.IsDir() && step.Action == kustomization.Resource:
		p.include(&folder{name: p.nameOf(f, named, path), path: path, parent: f, pluginsOf: f.pluginsOf}, at)
	case info.IsDir() && step.Action == kustomization.PluginFile:
		// Its patches may turn any configuration into a strategic merge.
		p.usesSchema = true
		plugins, before := &folder{name: p.nameOf(f, named, path), path: path, parent: f, pluginsOf: f}, len(p.visited)
		p.include(plugins, at)
		if changesObjects(p.visited[before:]) {
			p.pluginFolders = append(p.pluginFolders, pluginFolder{plugins, step.Node})
		}
	case !info.Mode().IsRegular():
		p.refuse(at, fmt.Sprintf("%q is not a regular file", named), "name a file")
	case !strings.HasPrefix(path, strings.TrimSuffix(f.path, string(filepath.Separator))+string(filepath.Separator)):
		p.refuse(at, fmt.Sprintf("%q lies outside the kustomization's folder, so kustomize refuses it", named),
			"move the file, or give its folder a kustomization and include that")
	case isInput && info.Size() > tree.MaxBytes:
		p.block(at.Problem(finding.Limit, fmt.Sprintf("%q is larger than the limit of %d MiB", named, tree.MaxBytes>>20), ""))
	case isInput:
		p.names[path], p.inputs[path] = p.nameOf(f, named, path), true
		if step.Action == kustomization.EnvFile {
			p.readEnvFile(p.names[path], path)
		}
	default:
		if parsed := p.read(p.nameOf(f, named, path), path); parsed != nil {
			p.take(f, step.Action, parsed, source{file: p.names[path]})
		}
	}
}

// nameOf spells a path from the folder's name, unless links would make that spelling lead elsewhere.
func (p *plan) nameOf(f *folder, named, path string) string {
	name := filepath.Join(f.name, named)
	if !filepath.IsAbs(named) && !strings.Contains(named, "..") {
		return name
	}
	if reached, _ := p.workspace.Resolve(name); reached == path {
		return name
	}
	if relative, err := filepath.Rel(p.workspace.Abs("."), path); err == nil && !filepath.IsAbs(f.name) {
		return relative
	}
	return path
}

// take notes the objects, patches or configurations in a file or an inline text.
func (p *plan) take(f *folder, action kustomization.Action, parsed *file, from source) {
	if action == kustomization.Resource && f.pluginsOf != nil {
		f, action = f.pluginsOf, kustomization.PluginFile
	}
	isPlugin := action == kustomization.PluginFile || action == kustomization.InlinePlugin
	parsed.steers = parsed.steers || isPlugin
	for _, doc := range parsed.docs {
		if from.text == nil {
			from.doc = doc
		}
		if read.IsSealed(doc.Root) {
			if action == kustomization.Resource && !slices.Contains(p.encrypted, from) {
				p.encrypted = append(p.encrypted, from)
			}
			continue
		}
		for _, node := range kustomization.Objects(doc.Root) {
			for _, key := range []string{"data", "binaryData"} {
				if empty := node.Get(key, ""); empty != nil {
					p.emptyKey = new(from.origin(empty))
				}
			}
			switch {
			case isPlugin:
				if annotations := node.Get("metadata", "annotations"); annotations.Is(tree.Map) {
					p.pluginAnnotations[annotations] = true
				}
				p.follow(f, from, kustomization.PluginSteps(node))
			case action == kustomization.Resource:
				p.note(f, &write{source: from, action: action, node: node})
			case action != kustomization.Support:
				p.usesSchema = p.usesSchema || node.Kind == tree.Map
				p.note(f, &write{source: from, action: kustomization.PatchFile, node: node})
			}
		}
	}
}

func (p *plan) read(name, path string) *file {
	if parsed, known := p.files[path]; known {
		return parsed
	}
	p.names[path], p.files[path] = name, nil
	docs, err := render.Parse(p.workspace, path)
	if err != nil {
		p.block(render.Unreadable(name, err))
		return nil
	}
	for _, doc := range docs {
		p.reportFlaws(source{file: name, doc: doc}, doc)
	}
	p.files[path] = &file{docs: docs}
	return p.files[path]
}

func (p *plan) readInline(from source, text *tree.Node) *file {
	if parsed := p.inline[text]; parsed != nil {
		return parsed
	}
	from = from.inside(text)
	docs, err := tree.ParseAll([]byte(text.Text))
	if syntax, ok := errors.AsType[*tree.Error](err); ok {
		syntax.Pos = from.position(syntax.Pos)
		p.block(render.Unreadable(from.file, syntax))
		return nil
	}
	for _, doc := range docs {
		p.reportFlaws(from, doc)
	}
	p.inline[text] = &file{docs: docs}
	return p.inline[text]
}

func (p *plan) reportFlaws(from source, doc *tree.Document) {
	for _, flaw := range doc.Flaws {
		flaw.Pos = from.position(flaw.Pos)
		problem := finding.FromFlaw(flaw)
		problem.File = from.file
		problem.Object = finding.Identify(doc.Root)
		p.report(render.Problem{Finding: problem})
	}
}

func (p *plan) refuse(at render.Origin, message, help string) {
	p.block(at.Failure(message, help))
}

// refuseRemote leaves the address out, since it may hold a token.
func (p *plan) refuseRemote(at render.Origin) {
	const help = "copy it into the repository (kustomize localize does), or " + helpRenderFirst
	p.refuse(at, "the path is remote, and nothing is ever downloaded", help)
}

// block reports a problem that keeps the overlay from being built.
func (p *plan) block(problem render.Problem) {
	p.blocked = true
	p.report(problem)
}

// report keeps one of each problem, however often its file is included.
func (p *plan) report(problem render.Problem) {
	if key := fmt.Sprint(problem.File, ":", problem.Line, ":", problem.Column, ":", problem.Message); !p.reported[key] {
		p.reported[key] = true
		p.problems = append(p.problems, problem)
	}
}
