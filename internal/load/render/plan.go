package render

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render/kustomization"
)

// Kustomizations that include each other many times over grow without bound.
const maxInclusions = 10_000

const helpRenderFirst = "exclude this overlay and pipe the output of kustomize build to trellis check -"

// plan is an overlay read ahead of Kustomize: to refuse what it must not do, and to note who writes what.
type plan struct {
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
	// envFiles hold the lines of those that Kustomize is given.
	envFiles map[string][]byte

	usesSchema, ownSchema bool
	findings              []finding.Finding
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
	start      Origin
	source     source
	// firstWrite is the first write whose object the folder's transformers see.
	firstWrite int
	// pluginsOf is the folder whose plugins this one's resources configure, if they do.
	pluginsOf *folder
}

func newPlan(dir string) *plan {
	p := &plan{
		names: map[string]string{}, files: map[string]*file{}, inline: map[*tree.Node]*file{},
		marks: map[*tree.Node]mark{}, inputs: map[string]bool{}, reported: map[string]bool{},
		envFiles: map[string][]byte{},
	}
	path, err := realPath(dir)
	if err != nil {
		p.refuse(startOf(dir), "the folder cannot be read: "+cause(err), "")
		return p
	}
	p.include(&folder{name: dir, path: path}, startOf(dir))
	return p
}

func realPath(name string) (string, error) {
	cwd, err := os.Getwd()
	if err == nil {
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	if err != nil {
		return "", err
	}
	return kustomization.Resolve(cwd, name)
}

func (p *plan) include(f *folder, from Origin) {
	path := kustomization.In(f.path)
	switch {
	case path == "":
		p.refuse(from, fmt.Sprintf("folder %q has no kustomization.yaml", f.name), "add one, or list the folder's files one by one")
		return
	case f.isCycle():
		p.refuse(from, fmt.Sprintf("folder %q includes itself", f.name), "break the cycle of kustomizations")
		return
	case len(p.visited) >= maxInclusions:
		p.refuse(p.visited[0].start, fmt.Sprintf("the overlay includes more than %d kustomizations", maxInclusions), "split the overlay")
		return
	}
	name := filepath.Join(f.name, filepath.Base(path))
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	read := p.read(name, path)
	if read == nil {
		return
	}
	read.steers = true
	f.start, f.source = startOf(name), source{file: name, doc: kustomization.First(read.docs)}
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
			if read := p.readInline(from, step.Node); read != nil {
				p.take(f, step.Action, read, from.inside(step.Node))
			}
		case kustomization.HelmChart:
			p.refuse(at, "the kustomization inflates a Helm chart, which needs a command or a download", helpRenderFirst)
			return
		case kustomization.Program:
			p.refuse(at, fmt.Sprintf("plugin %q is a program, and none is ever run", step.Node.Get("kind").Str()), helpRenderFirst)
			return
		case kustomization.Schema:
			p.ownSchema = true
		default:
			p.note(f, &write{source: from, action: step.Action, node: step.Node})
		}
	}
}

// open takes the file or folder that a step names.
func (p *plan) open(f *folder, at Origin, step kustomization.Step) {
	named := step.Path()
	if named == "" {
		return
	}
	if kustomization.IsRemote(named) {
		// The address is left out, since it may hold a token.
		p.refuse(at, "the path is remote, and nothing is ever downloaded", "copy it into the repository (kustomize localize does), or "+helpRenderFirst)
		return
	}
	path, err := kustomization.Resolve(f.path, named)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(path)
	}
	isInput := step.Action == kustomization.Input || step.Action == kustomization.EnvFile
	switch {
	case errors.Is(err, fs.ErrNotExist):
		p.refuse(at, fmt.Sprintf("%q does not exist", named), "correct the path, which starts at the kustomization's folder")
	case err != nil:
		p.refuse(at, fmt.Sprintf("%q cannot be read: %s", named, cause(err)), "make it readable")
	case info.IsDir() && step.Action == kustomization.Resource:
		p.include(&folder{name: f.nameOf(named, path), path: path, parent: f, pluginsOf: f.pluginsOf}, at)
	case info.IsDir() && step.Action == kustomization.PluginFile:
		// Its patches may turn any configuration into a strategic merge.
		p.usesSchema = true
		p.include(&folder{name: f.nameOf(named, path), path: path, parent: f, pluginsOf: f}, at)
	case !info.Mode().IsRegular():
		p.refuse(at, fmt.Sprintf("%q is not a regular file", named), "name a file")
	case !strings.HasPrefix(path, strings.TrimSuffix(f.path, string(filepath.Separator))+string(filepath.Separator)):
		p.refuse(at, fmt.Sprintf("%q lies outside the kustomization's folder, so kustomize refuses it", named),
			"move the file, or give its folder a kustomization and include that")
	case isInput && info.Size() > tree.MaxBytes:
		problem := at.failure(fmt.Sprintf("%q is larger than the limit of %d MiB", named, tree.MaxBytes>>20), "")
		problem.Rule, p.blocked = finding.Limit, true
		p.report(problem)
	case isInput:
		p.names[path], p.inputs[path] = f.nameOf(named, path), true
		if step.Action == kustomization.EnvFile {
			p.readEnvFile(p.names[path], path)
		}
	default:
		if read := p.read(f.nameOf(named, path), path); read != nil {
			p.take(f, step.Action, read, source{file: p.names[path]})
		}
	}
}

// nameOf spells a path from the folder's name, unless links would make that spelling lead elsewhere.
func (f *folder) nameOf(named, path string) string {
	name := filepath.Join(f.name, named)
	if !filepath.IsAbs(named) && !strings.Contains(named, "..") {
		return name
	}
	if reached, _ := realPath(name); reached == path {
		return name
	}
	if cwd, err := realPath("."); err == nil && !filepath.IsAbs(f.name) {
		if relative, err := filepath.Rel(cwd, path); err == nil {
			return relative
		}
	}
	return path
}

// take notes the objects, patches or configurations in a file or an inline text.
func (p *plan) take(f *folder, action kustomization.Action, read *file, from source) {
	if action == kustomization.Resource && f.pluginsOf != nil {
		f, action = f.pluginsOf, kustomization.PluginFile
	}
	isPlugin := action == kustomization.PluginFile || action == kustomization.InlinePlugin
	read.steers = read.steers || isPlugin
	for _, doc := range read.docs {
		if from.text == nil {
			from.doc = doc
		}
		if isSealed(doc) {
			if action == kustomization.Resource && !slices.Contains(p.encrypted, from) {
				p.encrypted = append(p.encrypted, from)
			}
			continue
		}
		for _, node := range kustomization.Objects(doc.Root) {
			switch {
			case isPlugin:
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

// isSealed reports whether SOPS encrypted even the document's kind.
func isSealed(doc *tree.Document) bool {
	kind := doc.Root.Get("kind").Str()
	return doc.Root.Get("sops", "mac").IsSet() && (kind == "" || strings.HasPrefix(kind, "ENC["))
}

func (p *plan) read(name, path string) *file {
	if read, known := p.files[path]; known {
		return read
	}
	p.names[path], p.files[path] = name, nil
	docs, problem := readSource(name, path)
	if problem != nil {
		p.blocked = true
		p.report(*problem)
		return nil
	}
	for _, doc := range docs {
		p.reportFlaws(source{file: name, doc: doc}, doc)
	}
	p.files[path] = &file{docs: docs}
	return p.files[path]
}

func (p *plan) readInline(from source, text *tree.Node) *file {
	if read := p.inline[text]; read != nil {
		return read
	}
	from = from.inside(text)
	docs, err := tree.ParseAll([]byte(text.Text))
	if syntax, ok := errors.AsType[*tree.Error](err); ok {
		syntax.Pos, p.blocked = from.position(syntax.Pos), true
		p.report(finding.FromError(from.file, syntax))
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
		pos, root := from.position(flaw.Pos), doc.Root
		problem := finding.Finding{
			Rule: finding.Syntax, Message: flaw.Message, File: from.file, Line: int(pos.Line), Column: int(pos.Column), Path: flaw.Path,
			Object: finding.Object{
				APIVersion: root.Get("apiVersion").Str(), Kind: root.Get("kind").Str(),
				Namespace: root.Get("metadata", "namespace").Str(), Name: root.Get("metadata", "name").Str(),
			},
		}
		if flaw.Duplicate {
			problem.Rule = finding.DuplicateKey
		}
		p.report(problem)
	}
}

func (p *plan) refuse(at Origin, message, help string) {
	p.blocked = true
	p.report(at.failure(message, help))
}

// report keeps one of each finding, however often its file is included.
func (p *plan) report(problem finding.Finding) {
	if key := fmt.Sprint(problem.File, ":", problem.Line, ":", problem.Column, ":", problem.Message); !p.reported[key] {
		p.reported[key] = true
		p.findings = append(p.findings, problem)
	}
}
