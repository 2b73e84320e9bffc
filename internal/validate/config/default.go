package config

import (
	"encoding/json"
	"errors"

	"github.com/trellis/trellis/internal/core/tree"
)

// Default returns the configuration with the release's defaults, as JSON. It is the versioned value, since a round
// trip through the internal type would turn unset booleans into false. It fails if a field would be lost.
func Default(root *tree.Node, release int) ([]byte, error) {
	r, err := read(root, release)
	if err != nil {
		return nil, err
	}
	if wrong := r.wrongIdentity(root); len(wrong) > 0 {
		return nil, errors.New(wrong[0].Message)
	}
	if len(r.dropped.Errors) > 0 {
		return nil, &r.dropped
	}
	return json.Marshal(r.config)
}
