package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/bmatcuk/doublestar/v4"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/trellis/trellis/defaulting"
	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate"
)

// Options are what holds for one file.
type Options struct {
	relate.Settings
	Rules rules.Selection
	// KubernetesPatch is nil unless the version names one.
	KubernetesPatch *int
}

// Options joins the file's own layer, the overrides with these indices and the flags.
func (s *Settings) Options(catalogue rules.Catalogue, overrides ...int) *Options {
	layers := []*Layer{&s.Layer}
	for _, i := range overrides {
		layers = append(layers, &s.Overrides[i].Layer)
	}
	o := &Options{Settings: relate.Settings{Profile: rules.Default, KubernetesMinor: kinds.Newest,
		GardenerMinor: defaulting.NewestRelease}}
	var choices []rules.Choice
	for _, layer := range append(layers, &s.Flags) {
		o.Profile, o.Namespace = cmp.Or(layer.Profile, o.Profile), cmp.Or(layer.Namespace, o.Namespace)
		o.KubernetesMinor = cmp.Or(minorOf(layer.KubernetesVersion), o.KubernetesMinor)
		o.GardenerMinor = cmp.Or(minorOf(layer.GardenerVersion), o.GardenerMinor)
		if layer.KubernetesVersion != "" {
			o.KubernetesPatch = patchOf(layer.KubernetesVersion)
		}
		if layer.Zones != nil {
			o.HA.Zones = ha.ParseZones(strings.ReplaceAll(strings.Join(layer.Zones, ","), " ", ""))
		}
		if layer.FailureTolerance != "" {
			o.HA.FailureTolerance = new(ha.FailureTolerance(strings.TrimPrefix(layer.FailureTolerance, "none")))
		}
		choice := rules.Choice{Enable: layer.Enable, Disable: layer.Disable, Severities: map[string]finding.Severity{}}
		for pattern, level := range layer.Severities {
			choice.Severities[pattern] = finding.Severity(level)
		}
		choices = append(choices, choice)
	}
	o.Webhook, o.Rules = o.Profile == rules.Gardener, catalogue.Select(o.Profile, choices...)
	return o
}

// minorOf reads 1.34, v1.34 or 1.34.3-gke.1, and returns 0 for anything else.
func minorOf(version string) int {
	rest, found := strings.CutPrefix(strings.TrimPrefix(version, "v"), "1.")
	digits, _, _ := strings.Cut(rest, ".")
	if minor, err := strconv.Atoi(digits); found && err == nil {
		return minor
	}
	return 0
}

// patchOf reads the 3 of 1.34.3 or v1.34.3-gke.1.
func patchOf(version string) *int {
	var minor, patch int
	if _, err := fmt.Sscanf(strings.TrimPrefix(version, "v"), "1.%d.%d", &minor, &patch); err != nil || patch < 0 {
		return nil
	}
	return &patch
}

// Verify checks what a schema cannot: that versions are known, globs well-formed, and rules and charts there.
func (s *Settings) Verify(files *workspace.Workspace, catalogue rules.Catalogue) error {
	var problems []error
	report := func(path tree.Path, err error) {
		if err != nil {
			problems = append(problems, s.errorIn(path, err))
		}
	}
	globs := func(path tree.Path, list ...string) {
		for i, glob := range list {
			if !doublestar.ValidatePattern(glob) {
				report(path.Item(i), fmt.Errorf("%q is not a valid glob", glob))
			}
		}
	}
	s.Flags.verify(catalogue, nil, func(path tree.Path, err error) {
		if err != nil {
			flag := strings.NewReplacer("V", "-v", "T", "-t").Replace(path[0].Key)
			problems = append(problems, fmt.Errorf("--%s: %w", flag, err))
		}
	})
	s.verify(catalogue, nil, report)
	globs(tree.Keys("exclude"), s.Exclude...)
	globs(tree.Keys("overlays"), s.Overlays...)
	for i, override := range s.Overrides {
		override.verify(catalogue, tree.Keys("overrides").Item(i), report)
		globs(tree.Keys("overrides").Item(i).Child("files"), override.Files...)
	}
	for i, exception := range s.Exceptions {
		at := tree.Keys("exceptions").Item(i)
		if strings.TrimSpace(exception.Reason) == "" {
			report(at.Child("reason"), errors.New("an exception needs a reason"))
		}
		report(at.Child("rule"), catalogue.Verify(exception.Rule))
		if _, err := time.Parse(time.DateOnly, exception.Expires); err != nil && exception.Expires != "" {
			report(at.Child("expires"), fmt.Errorf("there is no day %s", exception.Expires))
		}
		globs(at, exception.File, exception.Kind, exception.Namespace, exception.Name, exception.Container)
	}
	for i, release := range s.Charts {
		s.verifyRelease(files, release, tree.Keys("charts").Item(i), report)
	}
	return errors.Join(problems...)
}

func (l *Layer) verify(catalogue rules.Catalogue, at tree.Path, report func(tree.Path, error)) {
	version := func(key, text string, oldest, newest int) {
		if text != "" {
			report(at.Child(key), verifyVersion(text, oldest, newest))
		}
	}
	version("kubernetesVersion", l.KubernetesVersion, kinds.Oldest, kinds.Newest)
	version("gardenerVersion", l.GardenerVersion, defaulting.OldestRelease, defaulting.NewestRelease)
	report(at.Child("namespace"), verifyNamespace(l.Namespace))
	report(at.Child("profile"), OneOf(l.Profile, rules.Profiles()...))
	report(at.Child("failureTolerance"), OneOf(l.FailureTolerance, "none", "node", "zone"))
	for i, pattern := range l.Enable {
		report(at.Child("enable").Item(i), catalogue.Verify(pattern))
	}
	for i, pattern := range l.Disable {
		report(at.Child("disable").Item(i), catalogue.Verify(pattern))
	}
	for _, pattern := range slices.Sorted(maps.Keys(l.Severities)) {
		report(at.Child("severities", pattern), catalogue.Verify(pattern))
		report(at.Child("severities", pattern), OneOf(string(l.Severities[pattern]), "error", "warning", "note", "off"))
	}
}

func verifyVersion(text string, oldest, newest int) error {
	if minor := minorOf(text); minor < oldest || minor > newest {
		return fmt.Errorf("%q is not a version from 1.%d to 1.%d", text, oldest, newest)
	}
	return nil
}

func verifyNamespace(name string) error {
	if name != "" && len(validation.IsDNS1123Label(name)) > 0 {
		return fmt.Errorf("%q cannot be the name of a namespace", name)
	}
	return nil
}

// OneOf fails unless the value is empty or among the choices.
func OneOf(value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%q is not one of %s", value, strings.Join(choices, ", "))
}
