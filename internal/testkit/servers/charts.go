package servers

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"
)

// Archive returns the files as a .tgz.
func Archive(t require.TestingT, files Files) string {
	var packed bytes.Buffer
	compressor, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	require.NoError(t, err)
	archive := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text := files[name]
		header := &tar.Header{Name: name, Mode: 0o644, Size: int64(len(text))}
		if target, isLink := strings.CutPrefix(text, Link); isLink {
			header, text = &tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target}, ""
		}
		require.NoError(t, archive.WriteHeader(header))
		_, err := archive.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	require.NoError(t, compressor.Close())
	return packed.String()
}

// Chart is one version of a chart. Its Chart.yaml is written for it, unless the files have one.
type Chart struct {
	Name, Version string
	Files         Files
}

// Packed returns the chart as a .tgz.
func (c Chart) Packed(t require.TestingT) string {
	files := Files{c.Name + "/Chart.yaml": fmt.Sprintf("apiVersion: v2\nname: %s\nversion: %s\n", c.Name, c.Version)}
	for name, text := range c.Files {
		files[c.Name+"/"+name] = text
	}
	return Archive(t, files)
}

type indexEntry struct {
	APIVersion string   `json:"apiVersion"`
	Name       string   `json:"name"`
	Version    string   `json:"version"`
	URLs       []string `json:"urls"`
}

// Publish adds a chart to the chart repository, and returns that repository's URL.
func (s *Server) Publish(chart Chart) string {
	file := chart.Name + "-" + chart.Version + ".tgz"
	s.Put("/charts/"+file, chart.Packed(s.t))
	return s.List(chart, file)
}

// List adds to the repository's index a chart that is at some URL, and returns the repository's.
func (s *Server) List(chart Chart, at string) string {
	s.index[chart.Name] = append(s.index[chart.Name], indexEntry{"v2", chart.Name, chart.Version, []string{at}})
	s.Put("/charts/index.yaml", s.jsonOf(map[string]any{"apiVersion": "v1", "entries": s.index}))
	return s.URL + "/charts"
}

type descriptor struct {
	MediaType string `json:"mediaType"`
	Digest    string `json:"digest"`
	Size      int    `json:"size"`
}

// Push adds a chart to the registry, and returns the oci URL that holds it.
func (s *Server) Push(chart Chart) string {
	// A tag cannot have a plus.
	s.PushArtifact("charts/"+chart.Name, strings.ReplaceAll(chart.Version, "+", "_"), Layer{ChartLayer, chart.Packed(s.t)})
	return strings.Replace(s.URL, "http:", "oci:", 1) + "/charts"
}

// ChartLayer is the media type of a packed chart.
const ChartLayer = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"

// Layer is a part of an artifact.
type Layer struct {
	MediaType, Content string
}

// PushArtifact tags layers in a repository of the registry, and returns its oci URL and the manifest's digest.
func (s *Server) PushArtifact(name, tag string, layers ...Layer) (address, digest string) {
	repository := "/v2/" + name
	var stored []descriptor
	for _, layer := range layers {
		stored = append(stored, s.putContent(repository+"/blobs/", layer.MediaType, layer.Content))
	}
	version := strings.ReplaceAll(tag, "_", "+")
	metadata := s.jsonOf(map[string]string{"apiVersion": "v2", "name": path.Base(name), "version": version})
	const manifestType = "application/vnd.oci.image.manifest.v1+json"
	manifest := s.jsonOf(map[string]any{
		"schemaVersion": 2, "mediaType": manifestType, "layers": stored,
		"config": s.putContent(repository+"/blobs/", "application/vnd.cncf.helm.config.v1+json", metadata),
	})
	digest = s.putContent(repository+"/manifests/", manifestType, manifest, tag).Digest
	s.tags[name] = append(s.tags[name], tag)
	s.Put(repository+"/tags/list", s.jsonOf(map[string]any{"name": name, "tags": s.tags[name]}))
	s.Put("/v2/", "{}")
	return strings.Replace(s.URL, "http:", "oci:", 1) + "/" + name, digest
}

// putContent serves a blob or a manifest in a folder, under its digest and its tags.
func (s *Server) putContent(folder, mediaType, content string, tags ...string) descriptor {
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content)))
	for _, name := range append(tags, digest) {
		s.Handle(folder+name, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			w.Header().Set("Content-Length", strconv.Itoa(len(content)))
			w.Header().Set("Docker-Content-Digest", digest)
			_, _ = w.Write([]byte(content))
		})
	}
	return descriptor{mediaType, digest, len(content)}
}

func (s *Server) jsonOf(value any) string {
	text, err := json.Marshal(value)
	require.NoError(s.t, err)
	return string(text)
}
