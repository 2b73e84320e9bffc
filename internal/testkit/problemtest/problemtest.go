// Package problemtest runs the table tests of the API groups' validation packages.
package problemtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/validation"
)

// Case is a change to a sound configuration, which causes one problem at most.
type Case struct {
	// section holds the flow mapping in body. It has dots between its keys.
	section, body string
	release       int
	// class is empty for a legitimate value. The path starts at the section, and says is a part of the detail.
	class      component.Class
	path, says string
}

// Fine returns a case without a problem.
func Fine(section, body string) Case {
	return Case{section: section, body: body}
}

// Flagged returns a case with one problem.
func Flagged(section, body string, class component.Class, path, says string) Case {
	return Case{section: section, body: body, class: class, path: path, says: says}
}

// In returns the case for a release other than the newest.
func (c Case) In(release int) Case {
	c.release = release
	return c
}

// Run lays each case over a copy of the sound configuration, and compares the problems.
func Run(t *testing.T, sound component.Configuration, cases ...Case) {
	for _, c := range cases {
		t.Run(fmt.Sprint(c.section, " ", c.body, " ", c.release), func(t *testing.T) {
			text := "{" + c.body + "}"
			for _, key := range slices.Backward(strings.FieldsFunc(c.section, func(r rune) bool { return r == '.' })) {
				text = "{" + key + ": " + text + "}"
			}
			config, err := component.Copy(sound)
			require.NoError(t, err)
			require.NoError(t, yaml.UnmarshalStrict([]byte(text), config))
			problems := validation.Inspect(config, component.ForRelease(cmp.Or(c.release, component.NewestRelease)))
			assertOnly(t, problems, c.class, strings.Trim(c.section+"."+c.path, "."), c.says)
		})
	}
}

// assertOnly demands no problem at all if the class is empty.
func assertOnly(t *testing.T, problems component.Problems, class component.Class, path, says string) {
	var found []string
	for _, problem := range problems {
		found = append(found, string(problem.Class)+" "+problem.Err.Field)
	}
	if class == "" {
		assert.Empty(t, found)
		return
	}
	require.Equal(t, []string{string(class) + " " + path}, found)
	assert.Contains(t, problems[0].Err.Detail, says)
}

// RunRandom checks that the configuration, filled with the same random values on every run, gets a verdict under
// every release.
func RunRandom(t *testing.T, config component.Configuration) {
	filler := randfill.NewWithSeed(1).NilChance(0.4).NumElements(0, 2).Funcs(
		func(*metav1.FieldsV1, randfill.Continue) {},
		func(quantity *resource.Quantity, c randfill.Continue) {
			*quantity = *resource.NewQuantity(c.Int63(), resource.DecimalSI)
		},
	)
	product := config.Describe().Product
	for range 30 {
		filler.Fill(config)
		for release := product.Oldest; release <= product.Newest; release++ {
			for _, problem := range validation.Inspect(config, component.ForRelease(release)) {
				require.NotEqual(t, "<nil>", problem.Err.Field, problem.Err.Detail)
				require.NotContains(t, problem.Err.Detail, "%!")
			}
		}
	}
}
