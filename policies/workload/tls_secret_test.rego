package trellis.rules.workload.tls_secret_test

import data.trellis.fixture
import data.trellis.rules.workload.tls_secret

test_swapped if {
	given := fixture.of_kind("Secret", {
		"apiVersion": "v1",
		"stringData": {"tls.crt": "-----BEGIN PRIVATE KEY-----", "tls.key": "-----BEGIN CERTIFICATE-----"},
		"type": "kubernetes.io/tls",
	})
	found := tls_secret.findings with input as given

	fixture.paths(found) == ["stringData.tls.crt", "stringData.tls.key"]
}

test_encoded_twice if {
	given := fixture.of_kind("Secret", {
		"apiVersion": "v1",
		"data": {
			"tls.crt": "TFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0",
			"tls.key": "LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0t",
		},
		"type": "kubernetes.io/tls",
	})
	found := tls_secret.findings with input as given

	fixture.paths(found) == ["data.tls.crt"]
}

test_both_in_one_text if {
	given := fixture.of_kind("Secret", {
		"apiVersion": "v1",
		"stringData": {
			"tls.crt": "-----BEGIN PRIVATE KEY-----\n-----BEGIN CERTIFICATE-----",
			"tls.key": "-----BEGIN PRIVATE KEY-----\n-----BEGIN CERTIFICATE-----",
		},
		"type": "kubernetes.io/tls",
	})
	found := tls_secret.findings with input as given

	count(found) == 0
}

test_placeholders if {
	given := fixture.of_kind("Secret", {
		"apiVersion": "v1",
		"data": {"tls.crt": "", "tls.key": "bGF0ZXI="},
		"type": "kubernetes.io/tls",
	})
	found := tls_secret.findings with input as given

	count(found) == 0
}

test_other_type if {
	given := fixture.of_kind("Secret", {
		"apiVersion": "v1",
		"stringData": {"tls.crt": "-----BEGIN PRIVATE KEY-----"},
	})
	found := tls_secret.findings with input as given

	count(found) == 0
}
