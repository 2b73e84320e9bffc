package policy

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/policy/plan"
)

const (
	// timeLimit is how long the rules may take over one object.
	timeLimit = 5 * time.Second
	// timePerFurtherObject is added for an input of several. It leaves room for comparing each pair of thousands.
	timePerFurtherObject = 100 * time.Millisecond
)

const resultVar = "result"

// Interpreter is the Engine for Rego that is only known when trellis runs.
type Interpreter struct {
	entries  []Entry
	queries  []queries
	compiler *ast.Compiler
	data     ast.Object
	options  Options
	// readsLists says that the policies may look into a List themselves.
	readsLists bool
}

// queries are those of one entry, compiled.
type queries struct {
	results, excepted ast.Body
}

// NewInterpreter compiles the sources.
func NewInterpreter(sources *Sources) (*Interpreter, error) {
	compiler, err := compile(sources.Modules)
	if err != nil {
		return nil, err
	}
	in := &Interpreter{entries: sources.Entries, compiler: compiler, data: ast.NewObject()}
	return in, in.compileQueries()
}

func (in *Interpreter) compileQueries() (err error) {
	in.queries = make([]queries, len(in.entries))
	for i, entry := range in.entries {
		results := ast.NewBody(ast.Equality.Expr(ast.VarTerm(resultVar), ast.NewTerm(entry.Query)))
		in.queries[i].results, err = in.compiler.QueryCompiler().Compile(results)
		if err != nil {
			return entry.failure(err)
		}
		if entry.conftest == nil || entry.conftest.excepted == nil {
			continue
		}
		in.queries[i].excepted, err = in.compiler.QueryCompiler().Compile(entry.conftest.excepted)
		if err != nil {
			return entry.failure(fmt.Errorf("its package's `exception` must be a set of lists of names: %w", err))
		}
	}
	return nil
}

func (e *Entry) failure(err error) error {
	return fmt.Errorf("%s: rule %s: %w", e.at, e.Rule.ID, err)
}

// Rules lists the rules.
func (in *Interpreter) Rules() []*rules.Rule {
	list := make([]*rules.Rule, len(in.entries))
	for i := range in.entries {
		list[i] = &in.entries[i].Rule
	}
	return list
}

// Evaluate runs the chosen rules on one object, except those that take a combined input.
func (in *Interpreter) Evaluate(ctx context.Context, input Input, chosen []int) ([]finding.Finding, error) {
	e, err := in.begin(ctx, input.File, 1)
	if err != nil {
		return nil, err
	}
	defer e.end()
	var findings []finding.Finding
	for _, index := range chosen {
		var messages []message
		switch {
		case in.entries[index].conftest == nil:
			findings, err = e.appendFindings(findings, index, input.Facts)
		case !in.options.Combine:
			messages, err = e.messages(index, input.Object)
		}
		if err != nil {
			return nil, err
		}
		for _, message := range messages {
			findings = append(findings, finding.Finding{Rule: in.entries[index].Rule.ID, Message: message.text})
		}
	}
	return findings, nil
}

// evaluation is a series of queries under one time limit, for one file.
type evaluation struct {
	*Interpreter
	ctx    context.Context
	limit  time.Duration
	cancel topdown.Cancel
	store  storage.Store
	txn    storage.Transaction
	// inputs lets the rules that take the same input share its conversion and the values of their helpers.
	inputs map[*tree.Node]convertedInput
	end    func()
}

type convertedInput struct {
	term  *ast.Term
	cache topdown.VirtualCache
}

func (in *Interpreter) begin(ctx context.Context, file string, objects int) (*evaluation, error) {
	if !filepath.IsAbs(file) {
		file = filepath.Join(in.options.Folder, file)
	}
	store := inmem.NewFromASTObject(withFile(in.data, file))
	txn, err := store.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	limit := timeLimit + time.Duration(objects-1)*timePerFurtherObject
	ctx, release := context.WithTimeout(ctx, limit)
	cancel := topdown.NewCancel()
	stop := context.AfterFunc(ctx, cancel.Cancel)
	return &evaluation{
		Interpreter: in, ctx: ctx, limit: limit, cancel: cancel, store: store, txn: txn,
		inputs: map[*tree.Node]convertedInput{},
		end: func() {
			store.Abort(ctx, txn)
			stop()
			release()
		},
	}, nil
}

func (e *evaluation) ask(query ast.Body, node *tree.Node) (topdown.QueryResultSet, error) {
	input, converted := e.inputs[node]
	if !converted {
		input = convertedInput{plan.ToOPA(node), topdown.NewVirtualCache()}
		e.inputs[node] = input
	}
	results, err := topdown.NewQuery(query).
		WithCompiler(e.compiler).WithBuiltins(ownBuiltins).WithStore(e.store).WithTransaction(e.txn).
		WithInput(input.term).WithVirtualCache(input.cache).WithCancel(e.cancel).WithMetrics(metrics.NoOp()).
		Run(e.ctx)
	if errors.Is(e.ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("evaluation passed the limit of %s for this input", e.limit)
	}
	// OPA would quote the values, which may be secrets.
	if failure := (*topdown.Error)(nil); errors.As(err, &failure) && failure.Code == topdown.ConflictErr {
		return nil, fmt.Errorf("%s: conflict: a rule, function or key has two values for one input", failure.Location)
	}
	return results, err
}

// value returns what the rule yields, which is nil when it is undefined or excepted.
func (e *evaluation) value(index int, input *tree.Node) (plan.Value, error) {
	entry := &e.entries[index]
	if entry.obstacle != nil {
		return nil, entry.obstacle
	}
	results, err := e.ask(e.queries[index].results, input)
	if err != nil {
		return nil, entry.failure(err)
	}
	if excepted := e.queries[index].excepted; excepted != nil {
		matches, err := e.ask(excepted, input)
		if err != nil {
			return nil, entry.failure(err)
		}
		if len(matches) > 0 {
			return nil, nil
		}
	}
	if len(results) == 0 {
		return nil, nil
	}
	return new(plan.Heap).FromOPA(results[0][resultVar].Value), nil
}

func (e *evaluation) appendFindings(to []finding.Finding, index int, facts *tree.Node) ([]finding.Finding, error) {
	value, err := e.value(index, facts)
	if err != nil || value == nil {
		return to, err
	}
	entry := &e.entries[index]
	to, err = AppendFindings(to, entry.Rule.ID, value)
	if err == nil {
		err = verifyFields(value)
	}
	if err != nil {
		return nil, entry.failure(err)
	}
	return to, nil
}

func (e *evaluation) messages(index int, input *tree.Node) ([]message, error) {
	value, err := e.value(index, input)
	if err != nil || value == nil {
		return nil, err
	}
	entry := &e.entries[index]
	messages, err := entry.conftest.messages(value)
	if err != nil {
		return nil, entry.failure(err)
	}
	return messages, nil
}
