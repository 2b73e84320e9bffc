// Package validation checks the sections that the configurations of all components share. Its functions expect
// defaulted values.
package validation

import (
	"fmt"
	"mime"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
)

// baseValidationRelease is the release from which Gardener validates the client connection and leader election.
const baseValidationRelease = 112

// Setting is a field that is compared with another one.
type Setting[T comparable] struct {
	Path           *field.Path
	Value, Default T
}

// String returns the value, and says so if it is the default.
func (s Setting[T]) String() string {
	if s.Value == s.Default {
		return fmt.Sprintf("%v, the default", s.Value)
	}
	return fmt.Sprint(s.Value)
}

// Conflict reports that two settings do not go together, at the first unless that has its default: the user then
// wrote the other one. The details state the relation as seen from either, such as "is above" and "is below".
func Conflict[A, B comparable](r *component.Report, class component.Class, first Setting[A], firstDetail string,
	second Setting[B], secondDetail, consequence string) {
	const detail = "(%v) %s %s (%v), so %s"
	if first.Value == first.Default {
		r.AddConflict(class, second.Path, first.Path, second.Value, detail, second, secondDetail, first.Path, first,
			consequence)
		return
	}
	r.AddConflict(class, first.Path, second.Path, first.Value, detail, first, firstDetail, second.Path, second,
		consequence)
}

// OneOf rejects a value that is not among the allowed ones.
func OneOf[T ~string](r *component.Report, path *field.Path, value T, allowed ...string) {
	if slices.Contains(allowed, string(value)) {
		return
	}
	err := field.NotSupported(path, string(value), allowed)
	err.Detail = fmt.Sprintf("must be one of %s (case matters), or %s refuses to start",
		strings.Join(allowed, ", "), r.Product)
	r.Problems = append(r.Problems, component.Problem{Class: component.Invalid, Err: err})
}

// NotNegative rejects a negative number or duration.
func NotNegative[T ~int | ~int32 | ~int64](r *component.Report, class component.Class, path *field.Path, value T) {
	if value < 0 {
		r.Add(class, path, value, "must not be negative, or %s refuses to start", r.Product)
	}
}

// AtLeast rejects a number or a duration below the least that is allowed.
func AtLeast[T ~int | ~int32 | ~int64](r *component.Report, path *field.Path, value, least T) {
	if value < least {
		r.Refuse(path, value, "must be at least %v", least)
	}
}

// ClientConnection checks the settings of an API client.
func ClientConnection(
	r *component.Report, path *field.Path, connection baseconfig.ClientConnectionConfiguration, defaults component.Rates,
) {
	// A client without throttling never reads burst.
	if class := r.InvalidSince(baseValidationRelease); connection.QPS > 0 || class == component.Invalid {
		NotNegative(r, class, path.Child("burst"), int(connection.Burst))
	}
	if connection.QPS < 0 {
		r.Add(component.Suspicious, path.Child("qps"), connection.QPS, "is negative, which turns client-side throttling off")
	}
	if connection.Burst > 0 && float32(connection.Burst) < connection.QPS {
		Conflict(r, component.Noteworthy,
			Setting[int32]{path.Child("burst"), connection.Burst, defaults.Burst}, "is below",
			Setting[float32]{path.Child("qps"), connection.QPS, defaults.QPS}, "is above",
			"spikes of requests are throttled early")
	}
	encodable := []string{"application/json", "application/yaml", "application/vnd.kubernetes.protobuf"}
	mediaType, _, _ := mime.ParseMediaType(connection.ContentType)
	if connection.ContentType != "" && !slices.Contains(encodable, mediaType) {
		r.Add(component.Harmful, path.Child("contentType"), connection.ContentType,
			"has no serialiser, so every write fails and the process idles; use one of %s",
			strings.Join(encodable, ", "))
	}
}

// Logging checks the top-level fields logLevel and logFormat.
func Logging(r *component.Report, level, format string) {
	OneOf(r, field.NewPath("logLevel"), level, "debug", "info", "error")
	OneOf(r, field.NewPath("logFormat"), format, "json", "text")
}

// Debugging checks the profiling switches, which may be missing.
func Debugging(r *component.Report, path *field.Path, debugging *baseconfig.DebuggingConfiguration) {
	switch {
	case debugging == nil:
	case debugging.EnableProfiling:
		r.Add(component.Suspicious, path.Child("enableProfiling"), true,
			"is true, so the metrics port serves pprof to anyone, without authentication")
	case debugging.EnableContentionProfiling:
		r.AddConflict(component.Suspicious, path.Child("enableContentionProfiling"), path.Child("enableProfiling"), true,
			"has no effect unless enableProfiling is true, and that is off by default")
	}
}
