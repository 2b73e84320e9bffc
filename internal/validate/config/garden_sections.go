package config

import (
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

// gardenSection is a part of a Garden from which gardener-operator writes a component's configuration.
type gardenSection struct {
	key  string
	kind kind
	keys []gardenKey
	// constants is what the operator writes by itself.
	constants *tree.Node
}

// gardenKey is a key of a section, whose value the operator copies.
type gardenKey struct {
	name, becomes string
	// since is the first release that has it, and before is what earlier ones write in its place.
	since  int
	before string
	// isChoice says that the Garden takes no empty text for the default.
	isChoice bool
}

const (
	gatesKey     = "featureGates"
	admissionKey = "resourceAdmissionConfiguration"
)

func gardenerPath() tree.Path {
	return tree.Keys("spec", "virtualCluster", "gardener")
}

func (s gardenSection) path() tree.Path {
	return gardenerPath().Child(s.key)
}

const (
	operatorConnection = `{qps: 100, burst: 130,
  kubeconfig: /var/run/secrets/gardener.cloud/shoot/generic-kubeconfig/kubeconfig}`

	controllerManagerConstants = `
gardenClientConnection: ` + operatorConnection + `
leaderElection: {resourceNamespace: kube-system}
controllers:
  controllerRegistration: {concurrentSyncs: 20}
  credentialsBinding: {concurrentSyncs: 20}
  event: {concurrentSyncs: 10, ttlNonShootEvents: 2h}
  project: {concurrentSyncs: 20}
  secretBinding: {concurrentSyncs: 20}
  seed: {concurrentSyncs: 20, shootMonitorPeriod: 5m}
  seedBackupBucketsCheck: {conditionThresholds: [{type: BackupBucketsReady, duration: 1m}]}
  seedExtensionsCheck: {conditionThresholds: [{type: ExtensionsReady, duration: 1m}]}
  shootMaintenance: {concurrentSyncs: 20}
  shootReference: {concurrentSyncs: 20}
`
	schedulerConstants = `
clientConnection: ` + operatorConnection + `
leaderElection: {resourceNamespace: kube-system}
`
	admissionConstants = `
gardenClientConnection: ` + operatorConnection + `
server:
  webhooks: {port: 2719, tls: {serverCertDir: /etc/gardener-admission-controller/srv}}
`
)

var gardenSections = sync.OnceValue(func() []gardenSection {
	logLevel := gardenKey{name: "logLevel", becomes: "logLevel", isChoice: true}
	gates := gardenKey{name: gatesKey, becomes: gatesKey}
	quotas := gardenKey{name: "defaultProjectQuotas", becomes: "controllers.project.quotas"}
	strategy := gardenKey{
		name: "strategy", becomes: "schedulers.shoot.candidateDeterminationStrategy", isChoice: true,
		since: 145, before: "MinimalDistance",
	}
	admission := gardenKey{name: admissionKey, becomes: "server." + admissionKey}
	section := func(key, kind, constants string, keys ...gardenKey) gardenSection {
		doc := tree.Document{Text: []byte(constants), Line: 1}
		if err := doc.Parse(); err != nil {
			panic(err)
		}
		return gardenSection{key, gardenerKind(kind), keys, doc.Root}
	}
	return []gardenSection{
		section("gardenerControllerManager", "ControllerManagerConfiguration", controllerManagerConstants,
			quotas, gates, logLevel),
		section("gardenerScheduler", "SchedulerConfiguration", schedulerConstants, gates, logLevel, strategy),
		section("gardenerAdmissionController", "AdmissionControllerConfiguration", admissionConstants, logLevel, admission),
	}
})

// configuration returns what the operator makes of the section, which may be missing, and where each key goes.
func (s gardenSection) configuration(written *tree.Node, release int) (root *tree.Node, moves []move) {
	root = s.constants
	for _, key := range s.keys {
		inner := tree.ParsePath(key.becomes)
		value := written.Get(key.name)
		if release < key.since {
			value = &tree.Node{Kind: tree.String, Text: key.before}
		}
		if value.IsSet() {
			root = root.With(inner, value)
		}
		moves = append(moves, move{inner: inner, outer: s.path().Child(key.name)})
	}
	return root, moves
}
