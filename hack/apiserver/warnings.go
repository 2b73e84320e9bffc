package main

import (
	"net/http"

	"k8s.io/apimachinery/pkg/util/net"
)

// warningRecorder keeps the warnings of the last response.
type warningRecorder struct {
	http.RoundTripper
	last []string
}

func (s *server) recordWarnings() *warningRecorder {
	recorder := &warningRecorder{RoundTripper: s.client.Transport}
	s.client.Transport = recorder
	return recorder
}

func (r *warningRecorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.last = nil
	response, err := r.RoundTripper.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	warnings, _ := net.ParseWarningHeaders(response.Header["Warning"]) // The server writes none that is malformed.
	for _, warning := range warnings {
		r.last = append(r.last, warning.Text)
	}
	return response, nil
}
