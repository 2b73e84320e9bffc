package component

import (
	"encoding/json"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// DurationOrNumber is a duration that some releases read as text such as 30s, and others as a number of nanoseconds.
// Validation tells which form a release takes.
type DurationOrNumber struct {
	Duration time.Duration
	// IsNumber says that it is written as a number.
	IsNumber bool
}

// UnmarshalJSON takes both forms.
func (d *DurationOrNumber) UnmarshalJSON(text []byte) error {
	if d.IsNumber = json.Unmarshal(text, &d.Duration) == nil; d.IsNumber {
		return nil
	}
	var written metav1.Duration
	err := written.UnmarshalJSON(text)
	d.Duration = written.Duration
	return err
}

// MarshalJSON keeps the form that was read.
func (d DurationOrNumber) MarshalJSON() ([]byte, error) {
	if d.IsNumber {
		return json.Marshal(d.Duration)
	}
	return json.Marshal(d.Duration.String())
}
