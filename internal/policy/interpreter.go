package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/trellis/trellis/internal/finding"
	"github.com/trellis/trellis/internal/policy/plan"
	"github.com/trellis/trellis/internal/rules"
	"github.com/trellis/trellis/internal/tree"
)

// timeLimit is how long the rules may take over one object.
const timeLimit = 5 * time.Second

const resultVar = "result"

// refused are the built-ins that reach the network, files or the environment; a JSON Schema can through `$ref`.
var refused = []string{
	"http.send", "net.lookup_ip_addr", "opa.runtime", "json.match_schema", "json.verify_schema",
}

// Interpreter is the Engine for Rego that is only known when trellis runs.
type Interpreter struct {
	entries  []Entry
	queries  []ast.Body
	compiler *ast.Compiler
	store    storage.Store
}

// NewInterpreter compiles the sources.
func NewInterpreter(sources *Sources) (*Interpreter, error) {
	capabilities := ast.CapabilitiesForThisVersion()
	capabilities.AllowNet = []string{}
	capabilities.Builtins = slices.DeleteFunc(slices.Clone(capabilities.Builtins), func(b *ast.Builtin) bool { return slices.Contains(refused, b.Name) })
	compiler := ast.NewCompiler().WithCapabilities(capabilities)
	if compiler.Compile(sources.Modules); compiler.Failed() {
		for _, err := range compiler.Errors {
			if name := strings.TrimPrefix(err.Message, "undefined function "); slices.Contains(refused, name) {
				err.Message = name + " is refused, since it can reach the network, files or the environment"
			}
		}
		return nil, compiler.Errors
	}
	in := &Interpreter{entries: sources.Entries, compiler: compiler, store: inmem.New()}
	for _, entry := range in.entries {
		query, err := compiler.QueryCompiler().Compile(ast.NewBody(ast.Equality.Expr(ast.VarTerm(resultVar), ast.NewTerm(entry.Query))))
		if err != nil {
			return nil, err
		}
		in.queries = append(in.queries, query)
	}
	return in, nil
}

// Rules lists the rules.
func (in *Interpreter) Rules() []*rules.Rule {
	list := make([]*rules.Rule, len(in.entries))
	for i := range in.entries {
		list[i] = &in.entries[i].Rule
	}
	return list
}

// Evaluate runs the chosen rules on one object.
func (in *Interpreter) Evaluate(ctx context.Context, input Input, chosen []int) ([]finding.Finding, error) {
	ctx, release := context.WithTimeout(ctx, timeLimit)
	defer release()
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()
	txn, err := in.store.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	defer in.store.Abort(ctx, txn)

	// Rules that take the same input share its conversion and the values of their helpers.
	type shared struct {
		input *ast.Term
		cache topdown.VirtualCache
	}
	byInput := map[*tree.Node]shared{}
	var findings []finding.Finding
	for _, index := range chosen {
		entry, node := &in.entries[index], input.Facts
		if entry.conftest {
			node = input.Object
		}
		if _, converted := byInput[node]; !converted {
			byInput[node] = shared{plan.ToOPA(node), topdown.NewVirtualCache()}
		}
		results, err := topdown.NewQuery(in.queries[index]).WithCompiler(in.compiler).WithStore(in.store).WithTransaction(txn).
			WithInput(byInput[node].input).WithVirtualCache(byInput[node].cache).WithCancel(cancel).WithMetrics(metrics.NoOp()).Run(ctx)
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			err = fmt.Errorf("evaluation passed the limit of %s for one object", timeLimit)
		}
		if err == nil && len(results) > 0 {
			findings, err = entry.appendResults(findings, new(plan.Heap).FromOPA(results[0][resultVar].Value))
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: rule %s: %w", entry.at.File, entry.at.Row, entry.Rule.ID, err)
		}
	}
	return findings, nil
}

func (e *Entry) appendResults(findings []finding.Finding, results plan.Value) ([]finding.Finding, error) {
	if !e.conftest {
		return AppendFindings(findings, e.Rule.ID, results)
	}
	messages := plan.Items(results)
	switch {
	case results.Kind == tree.Map:
		// In Rego v1, `deny[msg] if` makes the messages keys.
		messages = slices.Clone(messages)
		for i, entry := range messages {
			messages[i] = tree.Node{Kind: tree.String, Text: entry.Key}
		}
	case results.Kind == tree.String:
		messages = []tree.Node{*results}
	case results.True():
		messages = []tree.Node{{Kind: tree.String, Text: e.Query.String() + " is true"}}
	}
	for i := range messages {
		message := cmp.Or(messages[i].Str(), messages[i].Get("msg").Str())
		if message == "" {
			return nil, errors.New("a result is neither a message nor an object with `msg`")
		}
		findings = append(findings, finding.Finding{Rule: e.Rule.ID, Message: message})
	}
	return findings, nil
}
