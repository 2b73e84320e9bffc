package trellis.rules.security.secret_in_env_test

import data.trellis.fixture
import data.trellis.rules.security.secret_in_env

test_password if {
	given := fixture.container({"env": [{"name": "SMTP_PASSWORD", "value": "made-up"}]})
	found := secret_in_env.findings with input as given

	fixture.paths(found) == ["spec.containers.0.env.0.value"]
}

test_value_is_not_told if {
	given := fixture.container({"env": [{"name": "api_key", "value": "made-up"}]})
	found := secret_in_env.findings with input as given

	[contains(finding.message, "made-up") | some finding in found] == [false]
}

test_in_a_url if {
	given := fixture.container({"env": [{"name": "DB", "value": "postgres://app:made-up@db/shop"}]})
	found := secret_in_env.findings with input as given

	fixture.paths(found) == ["spec.containers.0.env.0.value"]
}

test_client_secret if {
	given := fixture.container({"env": [{"name": "CLIENT_SECRET", "value": "made-up-secret"}]})
	found := secret_in_env.findings with input as given

	fixture.paths(found) == ["spec.containers.0.env.0.value"]
}

test_reference if {
	given := fixture.container({"env": [{"name": "DB_PASSWORD", "value": "$(OTHER)"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}

test_reference_in_a_url if {
	given := fixture.container({"env": [{"name": "DB", "value": "postgres://app:$(PASSWORD)@db/shop"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}

test_path if {
	given := fixture.container({"env": [{"name": "GOOGLE_APPLICATION_CREDENTIALS", "value": "/run/key"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}

test_flag if {
	given := fixture.container({"env": [{"name": "RANDOM_ROOT_PASSWORD", "value": "yes"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}

test_about_a_credential if {
	given := fixture.container({"env": [{"name": "TOKEN_TTL", "value": "1h"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}

test_name_of_a_secret if {
	given := fixture.container({"env": [{"name": "WEBHOOK_TLS_SECRET", "value": "webhook"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}

test_one_of_several if {
	given := fixture.container({"env": [{"name": "DB_PASSWORD_2", "value": "made-up"}]})
	found := secret_in_env.findings with input as given

	count(found) == 1
}

test_connection_string if {
	given := fixture.container({"env": [{"name": "DB", "value": "Server=db;Password=made-up;"}]})
	found := secret_in_env.findings with input as given

	count(found) == 1
}

test_dsn if {
	given := fixture.container({"env": [{"name": "DB", "value": "app:made-up@tcp(db)/shop"}]})
	found := secret_in_env.findings with input as given

	count(found) == 1
}

test_known_token if {
	given := fixture.container({"env": [{"name": "STRIPE", "value": "sk_live_madeup"}]})
	found := secret_in_env.findings with input as given

	count(found) == 1
}

test_base64_with_a_slash if {
	given := fixture.container({"env": [{"name": "SECRET_KEY", "value": "/madeUp12madeUp12madeUp12madeUp12madeUp12"}]})
	found := secret_in_env.findings with input as given

	count(found) == 1
}

test_reference_in_a_connection_string if {
	given := fixture.container({"env": [{"name": "DB", "value": "Server=db;Password=$(PASSWORD);"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}

test_key_within_a_secret if {
	given := fixture.container({"env": [{"name": "PASSWORD_SECRET_KEY", "value": "password"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}

test_vault_entry if {
	given := fixture.container({"env": [{"name": "DB_PASSWORD", "value": "db@azurekeyvault"}]})
	found := secret_in_env.findings with input as given

	count(found) == 0
}
