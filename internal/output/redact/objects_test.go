package redact

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
)

func masked(t *testing.T, text string, known ...string) (before, after string) {
	t.Helper()
	docs, err := tree.ParseAll([]byte(text))
	require.NoError(t, err, text)
	root := docs[0].Root
	return string(root.JSON()), string(NewMasker([]*tree.Node{root}).Knowing(known).Object(root).JSON())
}

func inConfigMap(text string) string {
	return "{kind: ConfigMap, data: {file: " + strconv.Quote(text) + "}}"
}

// The secret of these cases is an ordinary word, so only its surroundings betray it.
func TestWholeObjectsShowNoCredential(t *testing.T) {
	cases := []string{
		"env: [{name: DB_PASSWORD, value: sesame}]", "env: [{name: PGPASSWORD, value: sesame}]", "env: {KEY: sesame}",
		"env: [{name: AWS_SECRET_ACCESS_KEY, value: sesame}]", "env: [{name: SECRET_KEY_BASE, value: sesame}]",
		"args: [--token, sesame]", "args: [--db-password=sesame]", "args: [-Dstore.password=sesame]",
		"args: [--set, auth.password=sesame]", "httpHeaders: [{name: Authorization, value: sesame}]",
		"values: {auth: {adminPassword: sesame}}", "values: {secrets: {db: sesame}}", "apiKeys: [sesame]",
		"parameters: [{name: db.password, value: sesame}]", "password: {value: sesame}", "a: {password:sesame}",
		"{password: sesame, copy: a sesame}", "{kind: Secret, apiVersion: v1, data: {a: sesame}}",
		"patch: [{op: add, path: /spec/containers/0/env/0/value, value: sesame}]", "{name: 'https://a:sesame@b'}",
		"{kind: Secret, apiVersion: v1, stringData: {a: $(sesame)}}",
		"{kind: ConfigMap, data: {db.password: sesame}}", "annotations: {example.com/api-token: sesame}",
	}
	for _, text := range []string{
		"redis://:sesame@cache", "https://sesame@git.example.com/a", "amqp://a:se/sesame@b", "app:sesame@tcp(db)/a",
		"https://a/b?x=1&access_token=sesame", "Server=a;Password=sesame;", "host=a password=sesame", "password = a sesame",
		"curl -u admin:sesame a", "curl -H 'Authorization: Bearer sesame'", "login --password sesame",
		"export TOKEN='a sesame'", "port 1\nrequirepass sesame\n", "<password>sesame</password>", `{"token":"sesame"}`,
		"a:\n  password: |\n    sesame\n", "env:\n- name: TOKEN\n  value: sesame\n", "a:\n  password: \"\\x73esame\"\n",
		"kind: Secret\napiVersion: v1\nstringData: {a: sesame}\n", "kind: Secret\ndata:\n  a: sesame\n {{ end }}\n",
		"-----BEGIN RSA PRIVATE KEY-----\nsesame\n", "https://hooks.slack.com/services/A/B/sesame", "a:$2y$10$sesamesesame",
		"a: {{ b }}: c\npassword: >\n  sesame\n", "a: b\ntoken: 'a\n  sesame'\n", "docker login -u a -p sesame",
		"url: https://a?password=sesame", "run: OPTS=--password=sesame", "redis-cli -a sesame ping",
		"mysql -uroot -psesame",
	} {
		cases = append(cases, inConfigMap(text))
	}
	for _, text := range cases {
		_, after := masked(t, text)
		assert.NotContains(t, after, "esame", text)
	}
	_, after := masked(t, "{metadata: {name: a-sesame, labels: {sesame: c2VzYW1l}}, port: 4711}", "sesame", "4711")
	assert.NotRegexp(t, "sesame|c2VzYW1l|4711", after)
}

func TestWholeObjectsShowOrdinaryValues(t *testing.T) {
	for _, text := range []string{
		"image: 'registry.example.com:5000/a:1f3e9c7d@sha256:9f86d081884c7d659a2feaa0c55ad015'",
		"env: [{name: LOG_LEVEL, value: debug}, {name: DB_HOST, value: db.shop.svc}, {name: PORT, value: '5432'}]",
		"env: [{name: TOKEN, valueFrom: {secretKeyRef: {name: db-7h2k9d8f4g, key: password}}}]",
		"env: [{name: TOKEN_FILE, value: /run/token}, {name: PASSWORD, value: $(OTHER)}, {name: TOKEN_TTL, value: 1h}]",
		"args: [--port, '80', --tls-key=/etc/tls/tls.key, --token-file, token.txt, --api=apps/v1alpha1, --for=1h30m15s]",
		"volumes: [{name: a, secret: {secretName: a, defaultMode: 256, items: [{key: b, path: c}]}}]",
		"{automountServiceAccountToken: false, imagePullSecrets: [{name: a}], topologyKey: zone, existingSecret: a}",
		"tolerations: [{key: dedicated, value: shop}]", "{metadata: {name: db}, tlsSecret: db}",
		"openAPIV3Schema: {properties: {password: {description: what opens it, type: string}}}",
		"{secretKey: a, remoteRef: {key: b}}", "annotations: {external-secrets.io/owner: shop}",
		"{kind: ConfigMap, data: {url: 'https://shop.example.com:8443/a?b=c', mail: 'mailto:a@example.com'}}",
		inConfigMap("server:\n  port: 80\n  repo: ssh://git@example.com/a\n  oauth2proxy: true\n"),
		inConfigMap("mkdir -p /data && ssh -p 22 a"),
	} {
		before, after := masked(t, text)
		assert.Equal(t, before, after)
	}
}
