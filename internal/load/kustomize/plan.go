package kustomize

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
)

// Kustomizations that include each other many times over grow without bound.
const maxInclusions = 10_000

const helpRenderFirst = "exclude this overlay and pipe the output of kustomize build to trellis check -"

// plan is an overlay read ahead of Kustomize: to leave out what it must not do, and to note who writes what.
type plan struct {
	*sources
	ctx   context.Context
	marks map[*tree.Node]mark
	// writes are in the order in which Kustomize makes them. marked lists each mark's, and shared those with no mark.
	writes []*write
	marked [][]*write
	shared []*write
	gaps   []gap
	// encrypted are the documents that SOPS left with no kind, which go round Kustomize.
	encrypted []source
	visited   []*folder
	// used are the real paths of the files in the plan, and inputs of those among them that generators read.
	used, inputs map[string]bool
	inputSteps   []inputStep
	// given are texts that stand in for files, by path, and replaced the entries that name other files than written.
	given    map[string][]byte
	replaced map[*tree.Node]string
	// copies are the fetched sources. linkNames stand for their addresses, and links lead from those to real paths.
	copies    []*render.Copy
	linkNames map[*tree.Node]string
	links     map[string]string
	// dropped are the entries that Kustomize is not given, although nothing is missing without them.
	dropped map[*tree.Node]bool
	// added are the further resources of each kustomization, by its root, and inflated the files that those name.
	added    map[*tree.Node][]string
	inflated map[string]*file
	// pluginFolders are built ahead, inner ones first. pluginAnnotations are those of the configurations in them.
	pluginFolders     []pluginFolder
	pluginAnnotations map[*tree.Node]bool
	// instructions are the documents, apart from patches, that tell Kustomize what to do.
	instructions []*tree.Node
	// tickets stand in for the withheldSchemas, in the abridged documents.
	tickets         map[*tree.Node]string
	withheldSchemas map[string]*tree.Node
	abridged        map[*tree.Document]bool
	// emptyKey is a key of a ConfigMap or Secret that has no name.
	emptyKey *render.Origin

	usesSchema, ownSchema bool
	// tooLarge says that it has too many kustomizations to be built.
	tooLarge bool
}

// folder is one inclusion of a kustomization.
type folder struct {
	location
	parent *folder
	// entry is that of the parent which includes it.
	entry  *tree.Node
	start  render.Origin
	source source
	// firstWrite is the first write whose object the folder's transformers see, and firstGap likewise the first gap.
	// gapsEnd is where its gaps end.
	firstWrite, firstGap, gapsEnd int
	// pluginsOf is the folder whose plugins this one's resources configure, if they do.
	pluginsOf *folder
}

func (f *folder) isComponent() bool {
	return f.source.doc.Root.Get("kind").Str() == "Component"
}

func (f *folder) isCycle() bool {
	for above := f.parent; above != nil; above = above.parent {
		if above.path == f.path {
			return true
		}
	}
	return false
}

// newPlan has visited no folder if the overlay's own kustomization cannot be read.
func newPlan(ctx context.Context, known *sources, dir string) *plan {
	p := &plan{
		sources: known, ctx: ctx, marks: map[*tree.Node]mark{}, used: map[string]bool{}, inputs: map[string]bool{},
		given: map[string][]byte{}, replaced: map[*tree.Node]string{}, added: map[*tree.Node][]string{},
		inflated: map[string]*file{}, dropped: map[*tree.Node]bool{}, pluginAnnotations: map[*tree.Node]bool{},
		linkNames: map[*tree.Node]string{}, links: map[string]string{}, copies: slices.Clone(known.rootCopies),
		tickets: map[*tree.Node]string{}, withheldSchemas: map[string]*tree.Node{}, abridged: map[*tree.Document]bool{},
	}
	path, err := p.workspace.Resolve(dir)
	if err != nil {
		p.refuse(render.StartOf(dir).Failure("the folder cannot be read: "+workspace.Cause(err).Error(), ""))
		return p
	}
	p.include(p.startOf(dir, path))
	p.omitFatalMerges()
	p.separateInputs()
	p.withholdSchemas()
	return p
}

// refuse reports a problem, and returns false for the callers that say whether their step can be taken.
func (p *plan) refuse(problem render.Problem) bool {
	p.report(problem)
	return false
}

// omitFatalMerges keeps Kustomize from merging a generator with a key without a name, which would end the process.
func (p *plan) omitFatalMerges() {
	for _, w := range p.writes {
		if p.emptyKey != nil && w.action == kustomization.Generator && w.node.Get("behavior").IsSet() {
			p.refuse(p.emptyKey.Failure("the key is empty, so Kustomize cannot merge the object", "give the key a name"))
			p.omitted[w.entry] = true
		}
	}
}

// readKustomization gives the folder its source.
func (p *plan) readKustomization(f *folder, from render.Origin) bool {
	path := kustomization.In(p.workspace, f.path)
	switch {
	case path == "":
		message := fmt.Sprintf("folder %q has no kustomization.yaml", f.shown())
		return p.refuse(from.Failure(message, "add one, or list the folder's files one by one"))
	case f.isCycle():
		message := fmt.Sprintf("folder %q includes itself", f.shown())
		return p.refuse(from.Failure(message, "break the cycle of kustomizations"))
	case len(p.visited) >= maxInclusions:
		p.tooLarge = true
		message := fmt.Sprintf("the overlay includes more than %d kustomizations", maxInclusions)
		return p.refuse(p.visited[0].start.Failure(message, "split the overlay"))
	}
	name := filepath.Join(f.name, filepath.Base(path))
	if p.isAssembled(path) {
		f.fetched, name = p.original(path).fetched, p.original(path).name
	}
	if target, err := p.workspace.Resolve(path); err == nil {
		path = target
	}
	if f.fetched != nil && !f.fetched.Holds(path) && !p.isAssembled(path) {
		return p.refuse(leavesRepository(from))
	}
	p.used[path] = true
	parsed := p.read(location{name: name, path: path, fetched: f.fetched})
	if parsed == nil || parsed.broken {
		return false
	}
	parsed.steers = true
	f.start = f.fetched.Place(render.StartOf(name))
	f.source = source{file: name, doc: render.First(parsed.docs), fetched: f.fetched}
	return true
}

func (p *plan) include(f *folder, from render.Origin) bool {
	switch isRequested := f.parent == nil && p.request != nil; {
	case isRequested && p.request.IsGenerated:
		p.layOver(f, nil)
	case !p.readKustomization(f, from):
		return false
	case isRequested:
		p.layOver(f, new(f.source))
	}
	f.firstWrite, f.firstGap = len(p.writes), len(p.gaps)
	switch {
	case f.isComponent() && f.parent != nil:
		f.firstWrite, f.firstGap = f.parent.firstWrite, f.parent.firstGap
	case f.isComponent():
		// What would include it is missing, with its objects and its changes.
		p.gaps = append(p.gaps, gap{end: math.MaxInt, changes: true})
	}
	p.visited = append(p.visited, f)
	p.instructions = append(p.instructions, f.source.doc.Root)
	if root := f.source.doc.Root; p.added[root] == nil {
		p.added[root] = []string{}
	}
	p.takeGiven(f)
	p.followEntries(f)
	f.gapsEnd = len(p.gaps)
	return true
}

// followEntries takes the steps of a kustomization, and omits each entry with one that cannot be taken.
func (p *plan) followEntries(f *folder) {
	entries := kustomization.EntriesOf(f.source.doc.Root)
	for _, step := range kustomization.Steps(f.source.doc.Root) {
		entry := entries.Holding(step.Node)
		if !p.omitted[entry.Node] && !p.follow(visit{f, f.source, entry.Node}, step) {
			p.omitted[entry.Node] = true
		}
		if p.omitted[entry.Node] {
			p.askAhead(step)
			p.gaps = append(p.gaps, gap{})
		}
	}
	// Whatever changes objects may have done so up to here, and some of it is no step.
	for _, entry := range entries.All {
		if (p.omitted[entry.Node] || p.omitted[entry.List]) && entry.ChangesObjects() {
			missing := p.changeGap(f)
			missing.onlyData = entry.Generates()
			p.gaps = append(p.gaps, missing)
		}
	}
}

// visit says where a step stands.
type visit struct {
	folder *folder
	from   source
	// entry is that of the kustomization which has led to it.
	entry *tree.Node
}

// follow reports whether the step can be taken.
func (p *plan) follow(v visit, step kustomization.Step) bool {
	at := v.from.origin(step.Node)
	switch step.Action {
	case kustomization.Resource, kustomization.PluginFile, kustomization.PatchFile, kustomization.Support,
		kustomization.Input, kustomization.EnvFile:
		return p.open(v, step)
	case kustomization.InlinePlugin, kustomization.InlinePatch:
		parsed := p.readInline(v.from, step.Node)
		return parsed != nil && p.take(v, step, parsed, v.from.inside(step.Node))
	case kustomization.HelmChart:
		return p.inflate(v, step.Node)
	case kustomization.Program:
		message := fmt.Sprintf("plugin %q is a program, and none is ever run", step.Node.Get("kind").Str())
		return p.refuse(at.OutOfReach(message, helpRenderFirst))
	case kustomization.Values:
	case kustomization.Schema:
		p.ownSchema = true
	default:
		p.note(v.folder, &write{source: v.from, action: step.Action, node: step.Node, entry: v.entry})
	}
	return true
}
