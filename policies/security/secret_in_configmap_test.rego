package trellis.rules.security.secret_in_configmap_test

import data.trellis.fixture
import data.trellis.rules.security.secret_in_configmap

test_password if {
	given := fixture.of_kind("ConfigMap", {
		"apiVersion": "v1",
		"data": {"DB_PASSWORD": "hunter2", "DB_USER": "shop"},
	})
	found := secret_in_configmap.findings with input as given

	fixture.paths(found) == ["data.DB_PASSWORD"]
}

test_key_in_a_file if {
	given := fixture.of_kind("ConfigMap", {
		"apiVersion": "v1",
		"data": {"app.yaml": "key: |\n  -----BEGIN PRIVATE KEY-----\n  AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"},
	})
	found := secret_in_configmap.findings with input as given

	fixture.paths(found) == ["data.app.yaml"]
}

test_about_credentials if {
	given := fixture.of_kind("ConfigMap", {
		"apiVersion": "v1",
		"data": {"PASSWORD_FILE": "/run/password", "TOKEN": "${TOKEN}", "use-token": "true"},
	})
	found := secret_in_configmap.findings with input as given

	count(found) == 0
}

test_script if {
	given := fixture.of_kind("ConfigMap", {
		"apiVersion": "v1",
		"data": {"run.sh": "grep 'BEGIN PRIVATE KEY-----' key\nlogin --password=$1\n"},
	})
	found := secret_in_configmap.findings with input as given

	count(found) == 0
}
