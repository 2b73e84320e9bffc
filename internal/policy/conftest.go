package policy

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/policy/plan"
)

// conftestName matches the names that conftest asks for results: a verb, and words joined by single underscores.
var conftestName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:deny|violation|warn)(?:_[[:alnum:]]+)*$`)
})

// conftestRule is what an Entry needs besides to give conftest's verdict.
type conftestRule struct {
	// excepted is a query that holds when the package's `exception` names the rule, and nil without one.
	excepted ast.Body
	// keyed says that it is written `deny[msg] if`, which in Rego v1 makes the messages the keys of an object.
	keyed bool
	// mayBeHelper says that a value which holds no messages is no fault: it is a constant, or another rule reads it.
	mayBeHelper bool
}

func hasConftestName(rule *ast.Rule) bool {
	return conftestName().MatchString(nameOf(rule))
}

func (d *document) hasConftestName() bool {
	return conftestName().MatchString(d.name)
}

func conftestEntries(pkg *regoPackage, used usage) ([]Entry, error) {
	var entries []Entry
	for _, doc := range pkg.documents {
		if !doc.hasConftestName() || doc.isFunction() && used.isRead(doc) {
			continue
		}
		entry := Entry{Query: doc.path, at: doc.location(), Rule: rules.Rule{
			ID:       pkg.namespace() + "/" + doc.name,
			Title:    "A conftest policy",
			Severity: finding.Error,
			Help:     "see " + doc.location().File,
		}}
		if strings.HasPrefix(doc.name, "warn") {
			entry.Rule.Severity = finding.Warning
		}
		if doc.isFunction() {
			return nil, fmt.Errorf("%s: `%s` is a function that nothing calls; a rule takes no arguments",
				entry.at, doc.name)
		}
		entry.conftest = &conftestRule{
			excepted:    exceptionQuery(doc),
			keyed:       slices.ContainsFunc(doc.definitions, isKeyed),
			mayBeHelper: used.isRead(doc) || !slices.ContainsFunc(doc.definitions, isConditional),
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func isKeyed(rule *ast.Rule) bool {
	head := rule.Head
	return head.Key != nil && !head.Assign && head.Value != nil && head.Value.Equal(ast.InternedTerm(true))
}

func isConditional(rule *ast.Rule) bool {
	always := ast.NewBody(ast.NewExpr(ast.BooleanTerm(true)))
	return rule.Head.Key != nil || !rule.Body.Equal(always)
}

// exceptionQuery asks for the rule's name without its verb, which is "" for a bare verb.
func exceptionQuery(doc *document) ast.Body {
	exception := doc.pkg.document("exception")
	if exception == nil || exception.isFunction() {
		return nil
	}
	name := ""
	if strings.Contains(doc.name, "_") {
		name = doc.name
	}
	// conftest strips each verb in turn, so that violation_deny_root goes by "root".
	for _, verb := range []string{"violation_", "deny_", "warn_"} {
		name = strings.TrimPrefix(name, verb)
	}
	names := exception.path.Append(ast.VarTerm("list")).Append(ast.VarTerm("index"))
	return ast.NewBody(ast.Equality.Expr(ast.NewTerm(names), ast.StringTerm(name)))
}

// message is one result of a conftest rule.
type message struct {
	text string
	// file and line are those of the result's `_loc`, if it has one.
	file string
	line int
}

// messages reads the value of a rule. conftest passes over whatever is not a set or an array of messages; where that
// cannot be meant, this fails rather than let the rule look satisfied.
func (c *conftestRule) messages(value plan.Value) ([]message, error) {
	var found []message
	if c.keyed && value.Is(tree.Map) {
		for _, entry := range value.Children {
			found = append(found, message{text: entry.Key})
		}
		return found, nil
	}
	if !plan.IsSet(value) && !value.Is(tree.List) {
		isVerdict := value.True() || value.Str() != "" || len(value.Entries()) > 0
		if isVerdict && !c.mayBeHelper {
			return nil, fmt.Errorf("its value is %s, which conftest ignores; write `contains MESSAGE if`", value.Kind)
		}
		return nil, nil
	}
	for _, result := range plan.Items(value) {
		switch {
		case result.Is(tree.String) || result.Get("msg").Is(tree.String):
			line, _ := result.Get("_loc", "line").Int()
			text := cmp.Or(result.Str(), result.Get("msg").Str())
			if text != "" {
				found = append(found, message{text: text, file: result.Get("_loc", "file").Str(), line: int(line)})
			}
		case result.Is(tree.Map) || !c.mayBeHelper:
			return nil, errors.New("a result is neither a message nor an object with `msg`")
		}
	}
	return found, nil
}
