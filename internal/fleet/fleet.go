// Package fleet writes the large inputs of the benchmarks.
package fleet

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// maxDocument keeps dashboards and rule bundles out, so that a fleet is dense in workloads.
const maxDocument = 32 << 10

// Write puts copies of the manifests in a folder under another, each with its own namespaces and image registry.
// CRDs and long documents are left out.
func Write(from, to string, copies int) error {
	separator := regexp.MustCompile(`(?m)^---.*\n`)
	kind := regexp.MustCompile(`(?m)^kind: +["']?(\w+)`)
	namespace := regexp.MustCompile(`(?m)^(\s+namespace: +["']?[a-z0-9][a-z0-9-]*)(["']?\s*)$`)
	image := regexp.MustCompile(`(?m)^(\s+(?:- )?image: +["']?)(\w)`)
	return fs.WalkDir(os.DirFS(from), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".yaml") {
			return err
		}
		text, err := os.ReadFile(filepath.Join(from, path))
		if err != nil {
			return err
		}
		var kept []string
		for _, doc := range separator.Split(string(text), -1) {
			if match := kind.FindStringSubmatch(doc); match != nil && match[1] != "CustomResourceDefinition" &&
				len(doc) <= maxDocument {
				kept = append(kept, strings.TrimRight(doc, "\n")+"\n")
			}
		}
		const team = "\x00"
		template := image.ReplaceAllString(namespace.ReplaceAllString(strings.Join(kept, "---\n"), "${1}-"+team+"${2}"),
			"${1}"+team+".example.com/${2}")
		for i := 0; i < copies && kept != nil && err == nil; i++ {
			err = WriteFile(filepath.Join(to, fmt.Sprintf("team-%d", i), path),
				strings.ReplaceAll(template, team, fmt.Sprintf("t%d", i)))
		}
		return err
	})
}

// WriteFile writes a file and the folders above it.
func WriteFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// Stream returns workloads in one namespace, each with its budget and its Service.
func Stream(workloads int) string {
	var text strings.Builder
	for i := range workloads {
		text.WriteString(strings.ReplaceAll(application, "NAME", fmt.Sprintf("app-%d", i)))
	}
	return text.String()
}

const application = `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: NAME
  namespace: shop
spec:
  replicas: 3
  selector:
    matchLabels:
      app: NAME
      team: retail
  template:
    metadata:
      labels:
        app: NAME
        team: retail
    spec:
      containers:
      - name: main
        image: registry.example/NAME:1.4.2
        ports:
        - name: http
          containerPort: 8080
        resources:
          requests:
            cpu: 50m
            memory: 64Mi
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: NAME
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: NAME
      team: retail
---
apiVersion: v1
kind: Service
metadata:
  name: NAME
  namespace: shop
spec:
  selector:
    app: NAME
    team: retail
  ports:
  - port: 80
    targetPort: http
`
