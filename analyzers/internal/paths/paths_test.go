package paths_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
)

// build returns a function with the given body, in which mark(bits) sets marks and start() sets the first.
func build(t *testing.T, body string) *ssa.Function {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", `package p
		func mark(uint64); func start(); func unknown() bool; func try() error; func set(*bool)
		func f(a, b bool, n int) (err error) {`+body+"\nreturn }", 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, _, err := ssautil.BuildPackage(new(types.Config), fset, types.NewPackage("p", "p"), []*ast.File{file}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return pkg.Func("f")
}

func callee(instr ssa.Instruction) *ssa.Function {
	if call, ok := instr.(ssa.CallInstruction); ok {
		return call.Common().StaticCallee()
	}
	return nil
}

func calls(instr ssa.Instruction, name string) bool {
	return callee(instr) != nil && callee(instr).Name() == name
}

// walk returns the distinct marks at the exits, in order.
func walk(fn *ssa.Function) (marks []uint64, gaveUp bool) {
	var w *paths.Walker
	w = paths.NewWalker(paths.NewIndex(fn), paths.Client{
		Matters: func(instr ssa.Instruction) bool { return callee(instr) != nil },
		Decides: func(call *ssa.Defer) bool { return calls(call, "mark") },
		Step: func(instr ssa.Instruction, s paths.State) []paths.State {
			switch call := instr.(ssa.CallInstruction); {
			case calls(call, "start"):
				s.Marks |= 1
			case calls(call, "mark"):
				s.Marks |= call.Common().Args[0].(*ssa.Const).Uint64()
			case callee(call).Parent() != nil:
				after, _ := w.Enter(callee(call), call, s)
				return after
			}
			return []paths.State{s}
		},
	})
	for _, block := range fn.Blocks {
		if i := slices.IndexFunc(block.Instrs, func(instr ssa.Instruction) bool { return calls(instr, "start") }); i >= 0 {
			w.Start = block.Instrs[i]
		}
	}
	seen := map[uint64]bool{}
	for _, exit := range w.Walk(fn, 0) {
		seen[exit.After.Marks] = true
	}
	return slices.Sorted(maps.Keys(seen)), w.GaveUp()
}

func TestMarksAtExits(t *testing.T) {
	optional := strings.Repeat("if unknown() { defer func() { err = try() }() }\n", 90)
	for name, c := range map[string]struct {
		body string
		want []uint64
	}{
		"independent tests":   {"if a { mark(1) }; if b { mark(2) }", []uint64{0, 1, 2, 3}},
		"repeated test":       {"if n > 0 { mark(1) }; if n > 0 { mark(2) }", []uint64{0, 3}},
		"flag":                {"done := false; if a { mark(1); done = true }; if !done { mark(2) }", []uint64{1, 2}},
		"flag given away":     {"done := false; set(&done); if done { mark(1) }", []uint64{0, 1}},
		"loop":                {"for unknown() { if unknown() { mark(1) } else { mark(2) } }", []uint64{0, 1, 2, 3}},
		"panic":               {"if a { mark(1); panic(0) }", []uint64{0}},
		"literal's result":    {"if func() bool { if a { mark(1); return true }; return false }() { mark(2) }", []uint64{0, 3}},
		"nested literals":     {strings.Repeat("func() {", 60) + "mark(1)" + strings.Repeat("}()", 60), []uint64{1}},
		"defer sees result":   {"defer func() { if err != nil { mark(2) } }(); if err = try(); err != nil { mark(1) }", []uint64{0, 3}},
		"last defer is first": {"defer func() { if a { mark(1) } }(); defer func() { a = false }()", []uint64{0}},

		"optional defers":       {optional + "if unknown() { defer func() { mark(1) }() }\n" + optional, []uint64{0, 1}},
		"one defer or another":  {optional + "if a { defer func() { mark(1) }() } else { defer func() { mark(2) }() }\n" + optional, []uint64{1, 2}},
		"decisive defer":        {optional + "if a { defer mark(1) }\n" + optional + "if !a { mark(2) }", []uint64{1, 2}},
		"defers in a loop":      {"for unknown() {" + optional + "defer mark(1) }", []uint64{0, 1}},
		"only paths to a start": {"switch n { case 1: case 2: case 3: start(); if a { mark(4) }; case 4: }", []uint64{1, 5}},
	} {
		t.Run(name, func(t *testing.T) {
			if got, gaveUp := walk(build(t, c.body)); gaveUp || !slices.Equal(got, c.want) {
				t.Errorf("marks %v, gave up: %t; want %v", got, gaveUp, c.want)
			}
		})
	}
}

func TestTooManyMarksGiveUp(t *testing.T) {
	var body strings.Builder
	for bit := range 9 {
		if _, gaveUp := walk(build(t, body.String())); gaveUp {
			t.Errorf("gave up on %d sets of marks", 1<<bit)
		}
		fmt.Fprintf(&body, "if unknown() { mark(1 << %d) }\n", bit)
	}
	if _, gaveUp := walk(build(t, body.String())); !gaveUp {
		t.Error("did not give up on 512 sets of marks")
	}
}
