package main

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ir"
)

// shortcuts are the built-ins that package plan runs without OPA.
var shortcuts = map[string]string{
	"equal": "Equals", "neq": "Differs", "lt": "Less", "lte": "AtMost", "gt": "Greater", "gte": "AtLeast",
	"internal.member_2": "Member", "count": "Count", "sprintf": "Sprintf", "upper": "Upper",
	"is_array": "IsArray", "strings.any_prefix_match": "AnyPrefixMatch", "strings.any_suffix_match": "AnySuffixMatch",
	"startswith": "StartsWith", "endswith": "EndsWith", "contains": "Contains",
	"array.concat": "ConcatArrays", "object.get": "ObjectGet", "object.union": "ObjectUnion",
}

// function translates one planned function. A statement that is undefined leaves its block, so each block
// ends in a label.
type function struct {
	*program
	body strings.Builder
	// locals numbers the plan's locals without gaps, and read holds those whose value is used.
	locals map[ir.Local]int
	read   map[ir.Local]bool
	// exits are the labels of the enclosing blocks, innermost last.
	exits  []int
	jumped []bool
	// dead says that no path leads to the next statement, which `go vet` would refuse.
	dead bool
}

func (p *program) translate(source *ir.Func) string {
	f := &function{program: p, locals: map[ir.Local]int{}, read: map[ir.Local]bool{}}
	// The first pass finds the locals that are read, so that the second can leave out unused keys.
	for range 2 {
		f.body.Reset()
		f.jumped = nil
		f.dead = false
		for _, block := range source.Blocks {
			f.block(block, "")
		}
	}
	f.line("return nil")

	var params []string
	setup := ""
	for i, param := range source.Params[2:] {
		params = append(params, fmt.Sprintf("arg%d plan.Value", i))
		setup += fmt.Sprintf("%s = arg%d\n", f.local(param), i)
	}
	return fmt.Sprintf("(%s) plan.Value {\nvar v [%d]plan.Value\n%s%s}\n\n",
		strings.Join(params, ", "), len(f.locals), setup, f.body.String())
}

func (f *function) line(format string, args ...any) {
	if !f.dead {
		fmt.Fprintf(&f.body, format+"\n", args...)
	}
}

func (f *function) local(local ir.Local) string {
	switch local {
	case ir.Input:
		return "e.input"
	case ir.Data:
		return "plan.Value(nil)"
	}
	if _, known := f.locals[local]; !known {
		f.locals[local] = len(f.locals)
	}
	return fmt.Sprintf("v[%d]", f.locals[local])
}

func (f *function) value(local ir.Local) string {
	f.read[local] = true
	return f.local(local)
}

func (f *function) operand(operand ir.Operand) string {
	switch value := operand.Value.(type) {
	case *ir.Local:
		return f.value(*value)
	case *ir.StringIndex:
		return fmt.Sprintf("&texts[%d]", int(*value))
	case *ir.Bool:
		if *value {
			return "plan.True"
		}
		return "plan.False"
	default:
		panic(fmt.Sprintf("OPA has a new kind of operand, %T", value))
	}
}

func (f *function) enter() {
	f.exits = append(f.exits, len(f.jumped))
	f.jumped = append(f.jumped, false)
}

func (f *function) leave() {
	label := f.exits[len(f.exits)-1]
	f.exits = f.exits[:len(f.exits)-1]
	if f.jumped[label] {
		f.dead = false
		f.line("end%d:\n;", label)
	}
}

// jump returns the statement that leaves the block that is `levels` above the current one.
func (f *function) jump(levels int) string {
	label := f.exits[len(f.exits)-1-levels]
	f.jumped[label] = f.jumped[label] || !f.dead
	return fmt.Sprintf("goto end%d", label)
}

func (f *function) failIf(condition string, args ...any) {
	f.line("if %s {\n%s\n}", fmt.Sprintf(condition, args...), f.jump(0))
}

func (f *function) assign(target ir.Local, expression string, args ...any) {
	f.line("%s = %s", f.local(target), fmt.Sprintf(expression, args...))
}

func (f *function) assignDefined(target ir.Local, expression string, args ...any) {
	f.assign(target, expression, args...)
	f.failIf("%s == nil", f.local(target))
}

// block writes the statements and then, if they all hold, the last one.
func (f *function) block(block *ir.Block, last string) {
	f.enter()
	for i, statement := range block.Stmts {
		f.statement(statement, block.Stmts[i+1:])
	}
	if last != "" {
		f.line("%s", last)
		f.dead = true
	}
	f.leave()
}

func (f *function) statement(statement ir.Stmt, following []ir.Stmt) {
	switch s := statement.(type) {
	case *ir.BlockStmt:
		for _, block := range s.Blocks {
			f.block(block, "")
		}
	case *ir.NotStmt:
		f.block(s.Block, f.jump(0))
	case *ir.ScanStmt:
		f.scan(s)
	case *ir.BreakStmt:
		f.line("%s", f.jump(int(s.Index)))
		f.dead = true
	case *ir.ReturnLocalStmt:
		f.line("return plan.Seal(%s)", f.value(s.Source))
		f.dead = true
	case *ir.CallStmt:
		f.call(s)
	case *ir.DotStmt:
		f.assignDefined(s.Target, "plan.Dot(%s, %s)", f.operand(s.Source), f.operand(s.Key))
	case *ir.LenStmt:
		f.assign(s.Target, "e.Len(%s)", f.operand(s.Source))
	case *ir.AssignVarStmt:
		f.assign(s.Target, "%s", f.operand(s.Source))
	case *ir.AssignVarOnceStmt:
		f.assign(s.Target, "plan.Once(%s, %s)", f.value(s.Target), f.operand(s.Source))
	case *ir.ResetLocalStmt:
		f.assign(s.Target, "nil")
	case *ir.AssignIntStmt:
		f.assign(s.Target, "e.Int(%d)", s.Value)
	case *ir.MakeNumberIntStmt:
		f.assign(s.Target, "e.Int(%d)", s.Value)
	case *ir.MakeNumberRefStmt:
		f.assign(s.Target, "%s", number(f.policy.Static.Strings[s.Index].Value))
	case *ir.MakeNullStmt:
		f.assign(s.Target, "plan.Null")
	case *ir.MakeArrayStmt:
		f.assign(s.Target, "e.NewArray(%d)", s.Capacity)
	case *ir.MakeObjectStmt:
		f.assign(s.Target, "e.NewObject(%d)", insertions(s.Target, following))
	case *ir.MakeSetStmt:
		f.assign(s.Target, "e.NewSet()")
	case *ir.ArrayAppendStmt:
		f.line("e.Append(%s, %s)", f.value(s.Array), f.operand(s.Value))
	case *ir.SetAddStmt:
		f.line("e.Append(%s, %s)", f.value(s.Set), f.operand(s.Value))
	case *ir.ObjectInsertStmt:
		f.line("plan.Insert(%s, %s, %s, false)", f.value(s.Object), f.operand(s.Key), f.operand(s.Value))
	case *ir.ObjectInsertOnceStmt:
		f.line("plan.Insert(%s, %s, %s, true)", f.value(s.Object), f.operand(s.Key), f.operand(s.Value))
	case *ir.EqualStmt:
		f.failIf("!plan.Equal(%s, %s)", f.operand(s.A), f.operand(s.B))
	case *ir.NotEqualStmt:
		f.failIf("plan.Equal(%s, %s)", f.operand(s.A), f.operand(s.B))
	case *ir.IsArrayStmt:
		f.failIf("!(%s).Is(tree.List)", f.operand(s.Source))
	case *ir.IsObjectStmt:
		f.failIf("!(%s).Is(tree.Map)", f.operand(s.Source))
	case *ir.IsSetStmt:
		f.failIf("!plan.IsSet(%s)", f.operand(s.Source))
	case *ir.IsDefinedStmt:
		f.failIf("%s == nil", f.value(s.Source))
	case *ir.IsUndefinedStmt:
		f.failIf("%s != nil", f.value(s.Source))
	case *ir.NopStmt:
	default:
		at := statement.GetLocation()
		f.errors = append(f.errors,
			fmt.Errorf("%s:%d: a built-in rule cannot use `with`, computed rule names or whole packages (%s)",
				f.policy.Static.Files[at.File].Value, at.Row, reflect.TypeOf(s).Elem().Name()))
	}
}

func number(text string) string {
	if _, err := strconv.Atoi(text); err == nil {
		return "e.Int(" + text + ")"
	}
	return fmt.Sprintf("e.Number(%q)", text)
}

func insertions(object ir.Local, statements []ir.Stmt) int {
	return len(slices.DeleteFunc(slices.Clone(statements), func(statement ir.Stmt) bool {
		insert, ok := statement.(*ir.ObjectInsertStmt)
		return !ok || insert.Object != object
	}))
}

// scan is two levels for a break: the first goes on with the next item, the second leaves the loop.
func (f *function) scan(s *ir.ScanStmt) {
	if f.dead {
		return
	}
	f.enter()
	f.line("for i, items := 0, plan.Items(%s); i < len(items); i++ {", f.value(s.Source))
	if f.read[s.Key] {
		f.assign(s.Key, "e.Key(%s, &items[i], i)", f.value(s.Source))
	}
	f.assign(s.Value, "&items[i]")
	f.block(s.Block, "")
	f.dead = false
	f.line("}")
	f.leave()
}

func (f *function) call(s *ir.CallStmt) {
	_, planned := f.functions[s.Func]
	var args []string
	for i, arg := range s.Args {
		// The first two arguments of a planned function are the input and the data.
		if !planned || i >= 2 {
			args = append(args, f.operand(arg))
		}
	}
	list := strings.Join(args, ", ")
	switch {
	case planned:
		f.assignDefined(s.Result, "e.%s(%s)", goName(s.Func), list)
	case shortcuts[s.Func] != "":
		f.assignDefined(s.Result, "e.%s(%s)", shortcuts[s.Func], list)
	default:
		f.assignDefined(s.Result, "e.Call(%q, %s)", s.Func, list)
	}
}

var nameBreak = regexp.MustCompile(`[^A-Za-z0-9]`)

func goName(planned string) string {
	return nameBreak.ReplaceAllString(strings.TrimPrefix(planned, "g0.data.trellis."), "_")
}
