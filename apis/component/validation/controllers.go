package validation

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// Workers checks a concurrentSyncs that Gardener does not validate. It may be missing.
func Workers(r *component.Report, section *field.Path, count *int) {
	if count != nil && *count <= 0 {
		r.Add(component.Suspicious, section.Child("concurrentSyncs"), *count,
			"is %d, which runs one worker and does not turn the controller off (stricter than %s, which accepts it)",
			*count, r.Product)
	}
}

// CacheSyncTimeout checks the field of that name, which may be missing.
func CacheSyncTimeout(r *component.Report, controllers *field.Path, timeout *metav1.Duration) {
	switch path := controllers.Child("cacheSyncTimeout"); {
	case timeout == nil:
	case timeout.Duration <= 0:
		r.Add(component.Suspicious, path, timeout.Duration, `is %v, which silently becomes 2m; it does not mean "no limit"`,
			timeout.Duration)
	case timeout.Duration < time.Second:
		r.Add(component.Suspicious, path, timeout.Duration,
			"is under 1s, and the process exits whenever its caches need longer")
	}
}

// NodeToleration checks the section, which may be missing.
func NodeToleration(r *component.Report, path *field.Path, toleration *component.NodeToleration) {
	if toleration == nil {
		return
	}
	if seconds := toleration.DefaultNotReadyTolerationSeconds; seconds != nil {
		NotNegative(r, component.Invalid, path.Child("defaultNotReadyTolerationSeconds"), *seconds)
	}
	if seconds := toleration.DefaultUnreachableTolerationSeconds; seconds != nil {
		NotNegative(r, component.Invalid, path.Child("defaultUnreachableTolerationSeconds"), *seconds)
	}
}
