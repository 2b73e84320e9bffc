package check

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/trellis/trellis/defaulting/registry"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/settings"
)

// Options are the settings of .trellis.yaml as plain values. The zero value is the default profile for the newest
// releases. With a settings file too, single values win over the file's, and lists of paths add to its own.
type Options struct {
	// Dir is the folder that names start from: by default the working directory.
	Dir string
	// FS, if set, stands in for the disk, and names start from its root.
	FS fs.FS
	// SettingsFile names a settings file to read. FindSettings reads the nearest .trellis.yaml if none is named.
	SettingsFile string
	FindSettings bool

	// Profile is default, strict or gardener.
	Profile string
	// KubernetesVersion and GardenerVersion are such as "1.34".
	KubernetesVersion, GardenerVersion string
	// Namespace is for objects that name none.
	Namespace string
	Zones     []string
	// FailureTolerance is none, node or zone.
	FailureTolerance string
	// Enable, Disable and the keys of Severities are rule IDs or globs.
	Enable, Disable []string
	Severities      map[string]Severity
	Exceptions      []Exception
	// Baseline is a file of findings to leave out. IgnoreBaseline reads none, whatever the settings file says.
	Baseline       string
	IgnoreBaseline bool

	// Exclude has globs of what is not read, and Context paths whose objects are seen but not reported on.
	Exclude, Context []string
	Charts           []Chart
	// Helm is the program that renders charts, such as "helm". Without one, a chart is reported as not rendered.
	Helm string
	// Git is the program, such as "git", that tells which files are tracked although they match an ignore pattern.
	// Without one, all that match are left out. [Checker.Fetch] needs it for git remotes, and Helm for charts.
	Git string
	// SchemaLocations have the schemas of custom resources without a CRD, and come before the settings file's.
	SchemaLocations []string
	// Store is the folder on the disk that has what [Checker.Fetch] has downloaded. Without one, .trellis.lock is not
	// read, and all that is remote is reported as not checked.
	Store string
	// OwnSources and ForeignSources say which URLs, and which of Flux's sources by name, are this repository or not.
	OwnSources, ForeignSources []string
	// APIVersions are what every chart sees besides the built-in APIs and the CRDs of the run.
	APIVersions []string

	// Policies and Data are files or folders of your own Rego rules, and of the YAML and JSON that they read.
	Policies, Data []string
	// PolicyNamespaces are the packages whose conftest rules run, by name or glob.
	PolicyNamespaces []string
	// Combine, if true, gives conftest rules all objects of a scope as one input.
	Combine *bool

	// Kinds has your own kinds of configuration, which are then checked as Gardener's are, at their newest release.
	Kinds *registry.Registry

	// Now decides which exceptions have expired. It is time.Now by default.
	Now func() time.Time
	// Progress is told how many files, overlays and charts have been loaded. It is called on any goroutine.
	Progress func(done, total int)
	// Pause is called before each piece of work on its goroutine, and may hold it up, as to collect garbage. It is told
	// how much input the work reads, and about how much memory its result takes where that is large.
	Pause func(inputBytes, outputBytes int)
}

// Exception accepts the findings that match all of its fields. All but Path and Expires may be globs.
type Exception struct {
	// Rule and Reason are required.
	Rule, Reason string
	File         string
	// Path is a field and all below it, such as spec.template.spec.volumes[*].hostPath.
	Path                             string
	Kind, Namespace, Name, Container string
	// Expires is the last day on which it holds, as 2006-01-02 in UTC.
	Expires string
}

// Chart is one rendering of a Helm chart.
type Chart struct {
	// Path is the chart's folder, and Values are files of which later ones win.
	Path      string
	Values    []string
	Namespace string
	// ReleaseName is what the templates see as .Release.Name.
	ReleaseName string
}

func (o *Options) workspace() (*workspace.Workspace, error) {
	if o.FS != nil {
		return workspace.FS(o.FS), nil
	}
	return workspace.Disk(o.Dir)
}

func (o *Options) settings(files *workspace.Workspace) (*settings.Settings, error) {
	file := o.SettingsFile
	if file == "" && o.FindSettings {
		file = settings.Nearest(files)
	}
	s, err := settings.Load(files, file)
	if err != nil {
		return nil, err
	}
	s.Flags = settings.Layer{
		Profile: o.Profile, KubernetesVersion: o.KubernetesVersion, GardenerVersion: o.GardenerVersion,
		Namespace: o.Namespace, Zones: slices.Clone(o.Zones), FailureTolerance: o.FailureTolerance,
		Enable: slices.Clone(o.Enable), Disable: slices.Clone(o.Disable), Severities: map[string]settings.Severity{},
	}
	for pattern, severity := range o.Severities {
		s.Flags.Severities[pattern] = settings.Severity(severity)
	}
	s.Baseline = cmp.Or(o.Baseline, s.Baseline)
	s.Exclude = append(s.Exclude, o.Exclude...)
	s.Context = append(s.Context, o.Context...)
	s.SchemaLocations = slices.Concat(o.SchemaLocations, s.SchemaLocations)
	s.OwnSources = append(s.OwnSources, o.OwnSources...)
	s.ForeignSources = append(s.ForeignSources, o.ForeignSources...)
	s.APIVersions = append(s.APIVersions, o.APIVersions...)
	for _, chart := range o.Charts {
		s.Charts = append(s.Charts, settings.Release{
			Path: chart.Path, Values: chart.Values, Namespace: chart.Namespace, Name: chart.ReleaseName,
		})
	}
	for i, x := range o.Exceptions {
		s.Exceptions = append(s.Exceptions, settings.Exception{
			Rule: x.Rule, Reason: x.Reason, File: x.File, Path: x.Path, Expires: x.Expires,
			Kind: x.Kind, Namespace: x.Namespace, Name: x.Name, Container: x.Container,
			Source: "Options.Exceptions", At: tree.Position{Line: int32(i) + 1, Column: 1},
		})
	}
	return s, o.addPolicies(s)
}

func (o *Options) addPolicies(s *settings.Settings) error {
	s.Policies = append(s.Policies, o.Policies...)
	s.Data = append(s.Data, o.Data...)
	if len(o.PolicyNamespaces) > 0 {
		s.PolicyNamespaces = o.PolicyNamespaces
	}
	if o.Combine != nil {
		s.Combine = *o.Combine
	}
	// conftest would read ./policy unasked, so its users may expect rules to run that were never loaded.
	if len(s.Policies) == 0 && (s.Combine || len(s.Data) > 0 || len(s.PolicyNamespaces) > 0) {
		return errors.New("data, policy namespaces and combine are for your own policies; name those with --policy")
	}
	return nil
}

// Reporting is what the settings file says about reports. Each field is empty if it says nothing.
type Reporting struct {
	Format, Output, FailOn string
}

// Reporting returns that of the settings file.
func (c *Checker) Reporting() Reporting {
	s := c.stages.Settings
	return Reporting{Format: s.Format, Output: s.Output, FailOn: s.FailOn}
}
