// Package policies holds the built-in rules as Rego: one folder a family, and their helpers in lib.
package policies

import "embed"

// Files has the rules, the helpers and their tests.
//
//go:embed */*.rego
var Files embed.FS
