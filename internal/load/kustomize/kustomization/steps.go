// Package kustomization reads what a kustomization asks for, without doing any of it.
package kustomization

import (
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// Action is what a step does.
type Action uint8

// The actions. Those up to Values name a path.
const (
	// Resource is a file of objects or the folder of a base or component.
	Resource Action = iota
	// PluginFile is a file or folder that configures generators or transformers.
	PluginFile
	PatchFile
	// Support is a YAML or JSON file that steers Kustomize.
	Support
	// Input is a file that a generator reads.
	Input
	// EnvFile is one with a key and a value on each line.
	EnvFile
	// Values is a file for a Helm chart.
	Values

	InlinePlugin
	InlinePatch
	Generator
	Namespace
	// Labels go on an object alone, and SharedLabels also in its templates or selectors.
	Labels
	SharedLabels
	Annotations
	Replicas
	Image
	// Schema replaces the OpenAPI schema.
	Schema
	HelmChart
	// Program is a plugin that is not built into Kustomize.
	Program
)

// Step is one entry of a kustomization or of a plugin's configuration.
type Step struct {
	Action Action
	Node   *tree.Node
	// Target is what a patch is for, if it says so.
	Target *tree.Node
	// isComponent marks a Resource that can only be a folder.
	isComponent bool
}

// MayBeFolder reports whether the step's path may be that of a kustomization.
func (s Step) MayBeFolder() bool {
	return s.Action == Resource || s.Action == PluginFile
}

// Address reads the step's path as a remote one. It is empty if Kustomize would not load it.
func (s Step) Address() Address {
	switch {
	case s.isComponent:
		return FolderAddress(s.Path())
	case s.MayBeFolder():
		return ResourceAddress(s.Path())
	default:
		return FileAddress(s.Path())
	}
}

// Path returns the file or folder that the step names, or "".
func (s Step) Path() string {
	if s.Action > Values {
		return ""
	}
	if _, path, keyed := strings.Cut(s.Node.Str(), "="); keyed && s.Action == Input {
		return path
	}
	return s.Node.Str()
}

// Steps lists a kustomization's entries in the order in which Kustomize applies them.
func Steps(root *tree.Node) []Step {
	var s steps
	s.add(Schema, fields(root, "openapi"))
	s.add(Support, within(fields(root, "openapi"), "path"))
	s.add(Resource, items(root, "resources", "bases"))
	s.add(Support, items(root, "configurations", "crds"))
	for _, generator := range items(root, "configMapGenerator", "secretGenerator") {
		s.addGenerator(generator)
	}
	for _, chart := range items(root, "helmCharts", "helmChartInflationGenerator") {
		s.addChart(chart)
	}
	s.addEither(PluginFile, InlinePlugin, items(root, "generators"))
	for _, component := range items(root, "components") {
		s = append(s, Step{Action: Resource, Node: component, isComponent: true})
	}
	s.addEither(PatchFile, InlinePatch, items(root, "patchesStrategicMerge"))
	s.addPatches(items(root, "patches")...)
	s.add(Namespace, fields(root, "namespace"))
	for _, labels := range items(root, "labels") {
		action := Labels
		if labels.Get("includeSelectors").True() || labels.Get("includeTemplates").True() || labels.Get("fields").IsSet() {
			action = SharedLabels
		}
		s.add(action, fields(labels, "pairs"))
	}
	s.add(SharedLabels, fields(root, "commonLabels"))
	s.add(Annotations, fields(root, "commonAnnotations"))
	s.addPatches(items(root, "patchesJson6902")...)
	s.add(Replicas, items(root, "replicas"))
	s.add(Image, items(root, "images", "imageTags"))
	s.add(Support, within(items(root, "replacements"), "path"))
	s.addEither(PluginFile, InlinePlugin, items(root, "transformers", "validators"))
	return s
}

// PluginSteps lists the entries of a generator's or transformer's configuration.
func PluginSteps(config *tree.Node) []Step {
	var s steps
	if config.Get("apiVersion").Str() != "builtin" {
		s.add(Program, []*tree.Node{config})
		// Such as the encrypted files of KSOPS.
		s.add(Input, items(config, "files"))
		return s
	}
	switch config.Get("kind").Str() {
	case "ConfigMapGenerator", "SecretGenerator":
		s.addGenerator(config)
	case "HelmChartInflationGenerator":
		s.addChart(config)
	case "PatchTransformer", "PatchJson6902Transformer":
		s.addPatches(config)
	case "PatchStrategicMergeTransformer":
		s.addEither(PatchFile, InlinePatch, items(config, "paths"))
		s.add(InlinePatch, fields(config, "patches"))
	case "NamespaceTransformer":
		s.add(Namespace, fields(config.Get("metadata"), "namespace"))
	case "LabelTransformer":
		s.add(SharedLabels, fields(config, "labels"))
	case "AnnotationsTransformer":
		s.add(Annotations, fields(config, "annotations"))
	case "ReplicaCountTransformer":
		s.add(Replicas, fields(config, "replica"))
	case "ImageTagTransformer":
		s.add(Image, fields(config, "imageTag"))
	case "ReplacementTransformer":
		s.add(Support, within(items(config, "replacements"), "path"))
	case "ValueAddTransformer":
		s.add(Support, fields(config, "targetFilePath"))
	}
	return s
}

type steps []Step

func (s *steps) add(action Action, nodes []*tree.Node) {
	for _, node := range nodes {
		*s = append(*s, Step{Action: action, Node: node})
	}
}

// addEither adds entries that may be a path or the YAML itself.
func (s *steps) addEither(file, inline Action, nodes []*tree.Node) {
	for _, node := range nodes {
		action := file
		if text := node.Str(); !LooksRemote(text) && (strings.Contains(text, "\n") || strings.HasPrefix(text, "{")) {
			action = inline
		}
		*s = append(*s, Step{Action: action, Node: node})
	}
}

func (s *steps) addPatches(patches ...*tree.Node) {
	for _, patch := range patches {
		first := len(*s)
		s.add(PatchFile, fields(patch, "path"))
		s.add(InlinePatch, fields(patch, "patch", "jsonOp"))
		for _, target := range fields(patch, "target") {
			for i := first; i < len(*s); i++ {
				(*s)[i].Target = target
			}
		}
	}
}

func (s *steps) addGenerator(generator *tree.Node) {
	*s = append(*s, Step{Action: Generator, Node: generator})
	s.add(Input, items(generator, "files"))
	s.add(EnvFile, items(generator, "envs"))
	s.add(EnvFile, fields(generator, "env"))
}

func (s *steps) addChart(chart *tree.Node) {
	*s = append(*s, Step{Action: HelmChart, Node: chart})
	s.add(Values, fields(chart, "valuesFile"))
	s.add(Values, items(chart, "additionalValuesFiles"))
}

// fields returns the values that are set under the keys, in any case of letters, as Kustomize reads them.
func fields(node *tree.Node, keys ...string) []*tree.Node {
	var found []*tree.Node
	entries := node.Entries()
	for _, key := range keys {
		for i := range entries {
			if entry := &entries[i]; strings.EqualFold(entry.Key, key) && entry.IsSet() &&
				(entry.Kind != tree.String || entry.Text != "") {
				found = append(found, entry)
			}
		}
	}
	return found
}

func items(node *tree.Node, keys ...string) []*tree.Node {
	var found []*tree.Node
	for _, list := range fields(node, keys...) {
		for i := range list.Items() {
			found = append(found, &list.Children[i])
		}
	}
	return found
}

func within(nodes []*tree.Node, key string) []*tree.Node {
	var found []*tree.Node
	for _, node := range nodes {
		found = append(found, fields(node, key)...)
	}
	return found
}
