package policy

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
)

func TestMessageFindsItsObject(t *testing.T) {
	member := func(file string, line int, kind, namespace, name string) *Member {
		text := fmt.Sprintf("{kind: %s, metadata: {namespace: %s, name: %s}}", kind, namespace, name)
		docs, err := tree.ParseAll([]byte(text))
		require.NoError(t, err)
		return &Member{Root: docs[0].Root, File: file, Line: line}
	}
	deployment := member("apps/a.yaml", 1, "Deployment", "shop", "cart")
	service := member("apps/a.yaml", 10, "Service", "shop", "cart")
	web := member("apps/b.yaml", 1, "Deployment", "shop", "web")
	staged := member("apps/b.yaml", 10, "Service", "stage", "cart")
	places := placesOf([]*Member{deployment, service, web, staged})

	for m, want := range map[message]*Member{
		{text: `service "cart" is open.`}:                        service,
		{text: "Deployment cart has no Service"}:                 deployment,
		{text: "Service cart misses Deployment web"}:             service,
		{text: "stage/cart is open"}:                             staged,
		{text: "apps/b.yaml: cart is open"}:                      staged,
		{text: "apps/b.yaml is too long"}:                        web,
		{text: "cartography is no name"}:                         nil,
		{text: "cart", file: "./apps/b.yaml"}:                    staged,
		{text: "no name", file: "apps/b.yaml"}:                   web,
		{text: "Deployment cart", file: "apps/a.yaml", line: 12}: service,
		{text: "web", file: "unknown.yaml", line: 12}:            web,
	} {
		assert.Same(t, want, places.find(m), m.text)
	}
}
